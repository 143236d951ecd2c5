import { useLatest } from "../browser/latest";
import { Fault } from "../forms/Fault";
import type { Ask } from "../match/connection";
import { useScreen } from "../match/screen";
import { aidsOf, every } from "../match/view";
import { placed, signed, Terms } from "../panels/marks";
import type { Odds, Preview, Prompt, Ranging } from "../protocol";
import { markDrawing } from "../table/drawings";
import { useLayer } from "../table/layers";
import { INCH, inches } from "../table/measure";
import { standing, under } from "../table/standing";
import { type Draft, finished, optionOf } from "./draft";
import { arranged, percent } from "./odds";

const BLANK = { forecasts: [], odds: [], notes: [], marks: [], ranges: [], touched: [] };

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
    reply?.type === "previewed" ? reply.preview : refusal ? { ...BLANK, refusal } : null;
  return { preview, current };
}

export function PreviewSheet({ preview, current }: { preview: Preview; current: boolean }) {
  const { view } = useScreen();
  const areas = preview.marks.filter(({ style }) => style === "area");
  const covered = areas.flatMap(({ points }) => under(points, standing(every(view, "piece"))));
  const { costs, leading, further } = arranged(preview.odds);
  useLayer({
    drawings: preview.marks.map((mark) => markDrawing({ ...mark, label: "" })),
    threatened: preview.touched.length ? preview.touched : aidsOf(view).measuring ? covered : [],
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section className="preview" aria-label="Preview" aria-busy={!current} tabIndex={0}>
      <Fault>{preview.refusal}</Fault>
      {placed(preview.notes).map(([key, note]) => (
        <p key={key} className="hint">
          {note}
        </p>
      ))}
      <Chances odds={leading} />
      {placed(costs).map(([key, { label }]) => (
        <p key={key} className="hint">
          <b data-tone="warning">Cost:</b> {label}.
        </p>
      ))}
      {placed(preview.ranges).map(([key, ranging]) => (
        <RangeBands key={key} ranging={ranging} />
      ))}
      {placed(preview.forecasts).map(([key, { label, terms, goal }]) => (
        <div key={key} className="forecast">
          <p className="row">
            <span className="grow">{label}</span>
            <b className="goal">{goal}</b>
          </p>
          <Terms terms={terms} />
        </div>
      ))}
      {further.length > 0 && (
        <details className="note">
          <summary>More odds</summary>
          <Chances odds={further} />
        </details>
      )}
    </section>
  );
}

function Chances({ odds }: { odds: Odds[] }) {
  return placed(odds).map(([key, { label, chance, wanted }]) => (
    <p key={key} className="row chance" data-tone={wanted ? "good" : "bad"}>
      <i style={{ width: `${chance * 100}%` }} />
      <span className="grow">{label}</span>
      <b className="figure">{percent(chance)}</b>
    </p>
  ));
}

function RangeBands({ ranging: { label, distance, bands } }: { ranging: Ranging }) {
  const reached = bands.findIndex(({ reach }) => distance <= reach);
  return (
    <div>
      <p className="row hint">
        <span className="grow">{label}</span>
        <b className="figure">
          {inches(distance)}
          {reached < 0 && ": out of range"}
        </b>
      </p>
      <ol className="bands">
        {placed(bands).map(([index, { reach, modifier }]) => (
          <li
            key={reach}
            aria-current={index === reached}
            data-tone={modifier > 0 ? "good" : modifier < 0 ? "bad" : "plain"}
          >
            <b>{signed(modifier)}</b> to {Math.round(reach / INCH)}″
          </li>
        ))}
      </ol>
    </div>
  );
}
