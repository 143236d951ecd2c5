import { Fragment, useState } from "react";
import { Stats } from "../../panels/marks";
import type { CatalogueUnit } from "../../protocol";
import { Kit } from "./Kit";
import type { Entries } from "./roster";

interface Props {
  units: CatalogueUnit[];
  onAdd: (line: Entries) => void;
}

/** With more offers than this in sight, each unit is folded to its name. */
const MOST_UNFOLDED = 100;

function words({ heading, card, enlistments }: CatalogueUnit): string {
  const rules = card.sections.flatMap(({ notes }) => notes.map(({ label }) => label));
  const options = enlistments.flatMap(({ label, detail }) => [label, detail]);
  return [heading, card.title, ...rules, ...options].join(" ").toLowerCase();
}

export function Catalogue({ units, onAdd }: Props) {
  const [sought, setSought] = useState("");
  const terms = sought.toLowerCase().split(/\s+/);
  const found = units.filter((unit) => terms.every((term) => words(unit).includes(term)));
  const unfolded = found.flatMap(({ enlistments }) => enlistments).length <= MOST_UNFOLDED;
  return (
    <section className="stack catalogue" aria-label="Catalogue">
      <input
        type="search"
        aria-label="Find a unit"
        placeholder="Find a unit, weapon or rule"
        value={sought}
        onChange={(event) => setSought(event.target.value)}
      />
      {found.length === 0 && <p className="hint">No unit matches.</p>}
      {found.map(({ heading, card, enlistments }, index) => (
        <Fragment key={card.title}>
          {heading !== found[index - 1]?.heading && <h2>{heading}</h2>}
          <details className="unit" open={unfolded}>
            <summary>
              <strong>{card.title}</strong> <span className="hint">{card.subtitle}</span>
              <span className="figure hint">
                {enlistments.find(({ barred }) => !barred)?.price ?? "Not playable"}
              </span>
            </summary>
            <Stats card={card} />
            <Kit card={card} />
            <div className="enlistments">
              {enlistments.map(({ label, detail, price, line, barred }) => (
                <button
                  key={label}
                  type="button"
                  disabled={barred !== ""}
                  onClick={() => onAdd(line)}
                >
                  <b role="img" aria-label={`Add ${card.title}:`}>
                    +
                  </b>
                  <span className="grow">
                    {label} <small className="hint">{barred || detail}</small>
                  </span>
                  <span className="figure hint">{price}</span>
                </button>
              ))}
            </div>
          </details>
        </Fragment>
      ))}
    </section>
  );
}
