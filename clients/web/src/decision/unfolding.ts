/** A folded piece's options are a round trip away. This keeps the player from noticing. */
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useStore } from "../browser/store";
import type { Ask } from "../match/connection";
import { useScreen } from "../match/screen";
import { pieceOf } from "../match/view";
import type { Prompt } from "../protocol";
import { type Aim, useLayer } from "../table/layers";
import type { Draft } from "./draft";
import { loneFolded, unfold } from "./questions";

/** The prompt, with the options of each folded piece that has been chosen or pointed at so far. */
export function useUnfolded(
  ask: Ask,
  sent: Prompt,
  { focus, piece }: Draft,
): { prompt: Prompt; unfolding: boolean } {
  const [prompt, setPrompt] = useState(sent);
  const asked = useRef(new Set<string>());
  const question = prompt.questions[focus];
  const ifFolded = (id: string | null) => question?.folded.find((each) => each === id);
  const awaited = ifFolded(piece) ?? loneFolded(question);
  const pointed = ifFolded(useStore(useScreen().layers.pointed));
  const wanted = awaited ?? pointed;

  const fetchOptions = useEffectEvent(async (index: number, piece: string) => {
    if (!question || asked.current.has(`${index} ${piece}`)) return;
    asked.current.add(`${index} ${piece}`);
    const reply = await ask({ type: "ask_options", prompt: prompt.id, question: index, piece });
    if (reply.type !== "offered") return;
    setPrompt((latest) => ({
      ...latest,
      questions: latest.questions.map((each, at) =>
        at === index ? unfold(each, piece, reply.options) : each,
      ),
    }));
  });
  useEffect(() => {
    if (wanted) fetchOptions(focus, wanted);
  }, [focus, wanted]);

  useEarlyClick(awaited);
  return { prompt, unfolding: awaited !== undefined };
}

/** Holds a click on the table that comes before a piece's options do, and makes it once they have. */
function useEarlyClick(awaited: string | undefined): void {
  const { view, layers } = useScreen();
  const early = useRef<Aim | null>(null);
  const click = (aim: Aim) => {
    early.current = aim;
  };
  useLayer({ ground: awaited ? { mover: pieceOf(view, awaited), click } : undefined });
  useEffect(() => {
    if (!awaited && early.current) layers.click(early.current);
    early.current = null;
  }, [awaited, layers]);
}
