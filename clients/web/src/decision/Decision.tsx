import { useEffect, useState } from "react";
import { useKeys } from "../browser/keys";
import { recall, remember } from "../browser/stored";
import { Fault } from "../forms/Fault";
import type { Ask } from "../match/connection";
import { recordNonce } from "../match/receipt";
import { useScreen } from "../match/screen";
import { sole } from "../match/view";
import { placed } from "../panels/marks";
import type { Pick, Prompt } from "../protocol";
import { randomToken } from "../protocol/token";
import { answerOf, type Draft, optionOf, setValue, startDraft, suggestOnceUnfolded } from "./draft";
import { Editor } from "./Editor";
import { familyOf } from "./Options";
import { PreviewSheet, usePreview } from "./preview";
import { QuestionBlock } from "./QuestionBlock";
import { passOf } from "./questions";
import { useUnfolded } from "./unfolding";

/** The draft, kept in storage so that a reload finds it again. */
function useDraft(prompt: Prompt) {
  const { match, view } = useScreen();
  const key = `draft.${match}.${prompt.seat}`;
  const [draft, setDraft] = useState(() => {
    const kept = recall<Draft>(key);
    return kept?.prompt === prompt.id ? kept : startDraft(prompt, sole(view, "turn")?.pieces);
  });
  useEffect(() => void remember(key, draft), [key, draft]);
  return [draft, setDraft] as const;
}

export function Decision({ prompt: sent, ask }: { prompt: Prompt; ask: Ask }) {
  const { match } = useScreen();
  const [draft, setDraft] = useDraft(sent);
  const { prompt, unfolding } = useUnfolded(ask, sent, draft);
  const completed = suggestOnceUnfolded(draft, sent, prompt);
  if (completed !== draft) setDraft(completed);
  const [awaited, setAwaited] = useState(0);
  const [refused, setRefused] = useState<{ draft: Draft; reason: string } | null>(null);
  const { preview, current } = usePreview(ask, prompt, draft);

  /** A request that Confirm must wait for. */
  const askAndWait: Ask = async (request) => {
    setAwaited((count) => count + 1);
    const reply = await ask(request);
    setAwaited((count) => count - 1);
    return reply;
  };
  const submit = async (picks: Pick[] | null) => {
    if (!picks || awaited > 0) return;
    const nonce = randomToken();
    const reply = await askAndWait({ type: "answer", prompt: prompt.id, picks, nonce });
    if (reply.type === "refused") setRefused({ draft, reason: reply.reason });
    else recordNonce(match, prompt.seat, nonce);
  };

  const answer = current && preview?.refusal ? null : answerOf(prompt, draft);
  const pass = passOf(prompt);
  useKeys({
    Enter: () => submit(answer),
    p: () => submit(pass),
    Escape: () => setDraft(startDraft(prompt)),
  });

  const { questions } = prompt;
  const pick = draft.picks[draft.focus];
  const option = optionOf(questions[draft.focus], pick);
  const about = { prompt: prompt.id, question: draft.focus };
  const editor = pick && option && (
    <Editor
      key={option.id}
      option={option}
      pick={pick}
      onChange={(name, value) =>
        setDraft((latest) => setValue(latest, draft.focus, option.id, name, value))
      }
      counsel={{
        route: (parameter, waypoints, binding) =>
          (binding ? askAndWait : ask)({
            type: "ask_route",
            ...about,
            option: option.id,
            parameter,
            waypoints,
          }),
        objection: async (parameter, path) => {
          const tried = { ...pick, values: { ...pick.values, [parameter]: path } };
          const reply = await ask({ type: "ask_preview", ...about, pick: tried });
          return reply.type === "previewed" ? reply.preview.refusal : null;
        },
      }}
    />
  );

  return (
    <section
      className="panel decision"
      aria-label="Decision"
      aria-busy={awaited > 0 || unfolding}
      data-prompt={prompt.id}
    >
      <h2>{prompt.title}</h2>
      <div className="body">
        {questions.length === 0 && (
          <p className="hint">
            Nothing of yours can react. You are asked all the same, so that the pause gives nothing
            away.
          </p>
        )}
        {placed(questions).map(([index, question]) => (
          <QuestionBlock
            key={index}
            prompt={prompt}
            question={question}
            index={index}
            draft={draft}
            onChange={setDraft}
          >
            {index === draft.focus && editor}
          </QuestionBlock>
        ))}
      </div>
      <footer>
        {preview && <PreviewSheet preview={preview} current={current} />}
        <Fault>{refused?.draft === draft && refused.reason}</Fault>
        <div className="row">
          {pass && pass.length > 0 && (
            <button type="button" disabled={awaited > 0} onClick={() => submit(pass)}>
              Pass <kbd>P</kbd>
            </button>
          )}
          <button
            type="button"
            className="primary grow"
            disabled={!answer || awaited > 0}
            onClick={() => submit(answer)}
          >
            {questions.length === 0 ? "Continue" : "Confirm"}
            {questions.length === 1 && option && `: ${familyOf(option)}`} <kbd>↵</kbd>
          </button>
        </div>
      </footer>
    </section>
  );
}
