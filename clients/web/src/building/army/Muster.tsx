import { useState } from "react";
import { placed } from "../../panels/marks";
import type { Blank, RosterReview, Worksheet } from "../../protocol";
import type { Bench } from "../bench";
import { BlankField } from "./BlankField";
import { Catalogue } from "./Catalogue";
import { Line } from "./Line";
import {
  type Chosen,
  chosenIn,
  type Entries,
  filled,
  fillingOf,
  formerPlace,
  linesOf,
  type Roster,
} from "./roster";

interface Props {
  bench: Bench<Roster>;
  sheet: Worksheet;
  /** The roster that the sheet describes. */
  asked: Roster;
}

/** The catalogue beside the roster or, on a narrow screen, one of them at a time. */
export function Muster({ bench: { document: roster, change }, sheet, asked }: Props) {
  const key = sheet.lines_key;
  const lines = linesOf(roster, key);
  const askedLines = linesOf(asked, key);
  const [opened, setOpened] = useState<number | null>(null);
  const [tab, setTab] = useState(lines.length > 0 ? "roster" : "catalogue");

  const edit = (rewrite: (lines: Entries[]) => Entries[]) =>
    change((now) => ({ ...now, [key]: rewrite(linesOf(now, key)) }));
  const add = (line: Entries) => {
    edit((all) => [...all, line]);
    setOpened(lines.length);
  };
  const remove = (index: number) => {
    edit((all) => all.toSpliced(index, 1));
    setOpened(null);
  };
  const fill = (blank: Blank, chosen: Chosen) =>
    change((now) => ({ ...filled(now, blank, chosen), ...(blank.clears && { [key]: [] }) }));

  return (
    <div className="muster" data-tab={tab} aria-busy={roster !== asked}>
      <div className="blanks terms-of-roster">
        {sheet.blanks.map((blank) => (
          <BlankField
            key={blank.key}
            blank={blank}
            chosen={chosenIn(blank, roster, asked)}
            onChange={(chosen) => fill(blank, chosen)}
            terse
          />
        ))}
        <p className="hint">{sheet.blanks.map((blank) => fillingOf(blank)?.detail).join(" ")}</p>
      </div>
      <div className="framed muster-side">
        <div className="reckoning">
          <Totals review={sheet.review} />
          <div className="row muster-tabs">
            {Object.entries({ catalogue: "Catalogue", roster: `Roster (${lines.length})` }).map(
              ([id, label]) => (
                <button key={id} type="button" aria-pressed={tab === id} onClick={() => setTab(id)}>
                  {label}
                </button>
              ),
            )}
          </div>
        </div>
        <section className="stack roster" aria-label="Roster">
          <div className="stack" role="status">
            {sheet.review.faults.length === 0 && <p data-tone="good">✓ This roster is legal.</p>}
            {lines.length === 0 ? (
              <p className="hint">Add units from the catalogue, or open a ready-made roster.</p>
            ) : (
              placed(sheet.review.faults).map(([place, fault]) => (
                <p key={place} className="fault">
                  {fault}
                </p>
              ))
            )}
            {sheet.review.warnings.map((warning) => (
              <p key={warning} data-tone="warning">
                {warning}
              </p>
            ))}
          </div>
          <ol>
            {placed(lines).map(([index, now]) => {
              const was = formerPlace(index, lines, askedLines);
              const enlisted = sheet.lines[was];
              return (
                enlisted && (
                  <Line
                    key={index}
                    enlisted={enlisted}
                    now={now}
                    asked={askedLines[was]}
                    open={opened === index}
                    onToggle={() => setOpened(opened === index ? null : index)}
                    onChange={(line) => edit((all) => all.with(index, line))}
                    onCopy={() => add(now)}
                    onRemove={() => remove(index)}
                  />
                )
              );
            })}
          </ol>
        </section>
      </div>
      <Catalogue units={sheet.catalogue} onAdd={add} />
    </div>
  );
}

function Totals({ review }: { review: RosterReview }) {
  return (
    <section className="totals" aria-label="Totals">
      {review.totals.map(({ label, spent, limit }) => (
        <div key={label} data-tone={spent > limit ? "bad" : undefined}>
          <span>{label}</span>{" "}
          <b className="figure">
            {spent} / {limit}
          </b>
          <progress aria-label={label} value={spent} max={limit || 1} />
        </div>
      ))}
    </section>
  );
}
