import { useEffect, useEffectEvent, useState } from "react";
import type { Ask } from "../match/connection";
import type { Prompt, Question } from "../protocol";
import { type Draft, loneFolded, unfold } from "./draft";

/**
 * The prompt, with the options of each folded piece that the player has chosen so far.
 * `onUnfolded` is given the focused question once the chosen piece's options are in it.
 */
export function useUnfolded(
  ask: Ask,
  sent: Prompt,
  draft: Draft,
  onUnfolded: (question: Question, piece: string) => void,
): { prompt: Prompt; unfolding: boolean } {
  const [prompt, setPrompt] = useState(sent);
  const { focus } = draft;
  const piece = draft.piece ?? loneFolded(prompt.questions[focus]) ?? null;
  const unfolding = piece !== null && Boolean(prompt.questions[focus]?.folded.includes(piece));

  const fetchOptions = useEffectEvent(async (index: number, piece: string) => {
    const reply = await ask({ type: "ask_options", prompt: prompt.id, question: index, piece });
    const question = prompt.questions[index];
    if (reply.type !== "offered" || !question) return;
    setPrompt((latest) => ({
      ...latest,
      questions: latest.questions.map((each, at) =>
        at === index ? unfold(each, piece, reply.options) : each,
      ),
    }));
    onUnfolded(unfold(question, piece, reply.options), piece);
  });
  useEffect(() => {
    if (unfolding && piece !== null) fetchOptions(focus, piece);
  }, [unfolding, focus, piece]);

  return { prompt, unfolding };
}
