import { Fault } from "../lobby/Page";
import type { Ask } from "../match/connection";
import { placed, Terms } from "../panels/marks";
import type { Preview, Prompt } from "../protocol";
import { markDrawing } from "../table/drawings";
import { useLayer } from "../table/layers";
import { type Draft, finished, optionOf } from "./draft";
import { useLatest } from "./latest";

/** What the server says that the open pick would do. */
export function usePreview(ask: Ask, prompt: Prompt, { picks, focus: question }: Draft) {
  const pick = picks[question];
  const option = optionOf(prompt.questions[question], pick);
  const subject = pick && option ? { question, pick: finished(option, pick) } : null;
  const { reply, current } = useLatest(subject, (about) =>
    ask({ type: "ask_preview", prompt: prompt.id, ...about }),
  );
  const refusal = reply?.type === "refused" && reply.code !== "stale" ? reply.reason : null;
  const preview: Preview | null =
    reply?.type === "previewed"
      ? reply.preview
      : refusal
        ? { refusal, forecasts: [], notes: [], marks: [] }
        : null;
  return { preview, current };
}

export function PreviewSheet({ preview, current }: { preview: Preview; current: boolean }) {
  useLayer({ drawings: preview.marks.map(markDrawing) });
  return (
    <div className="preview" aria-live="polite" aria-busy={!current}>
      {placed(preview.forecasts).map(([key, { label, terms, goal }]) => (
        <div key={key} className="forecast">
          <p className="row">
            <span className="grow">{label}</span>
            <b className="goal">{goal}</b>
          </p>
          <Terms terms={terms} />
        </div>
      ))}
      {placed(preview.notes).map(([key, note]) => (
        <p key={key} className="hint">
          {note}
        </p>
      ))}
      <Fault>{preview.refusal}</Fault>
    </div>
  );
}
