import { placed, Stats } from "../../panels/marks";
import type { Worksheet } from "../../protocol";
import { fillingOf } from "./roster";

/** The roster on paper: every profile, and then each weapon and rule explained once. */
export function Printout({ sheet: { review, blanks, lines } }: { sheet: Worksheet }) {
  const faction = blanks.filter(({ clears }) => clears);
  const facts = [
    ...faction.map((blank) => fillingOf(blank)?.label),
    ...review.totals.map(({ label, spent, limit }) => `${label} ${spent} of ${limit}`),
  ];
  const notes = lines.flatMap(({ card }) => card?.sections.flatMap(({ notes }) => notes) ?? []);
  const glossary = new Set(notes.filter((n) => n.detail).map((n) => `${n.label}: ${n.detail}`));
  return (
    <div className="printout">
      <h1>{review.name}</h1>
      <p>{facts.join(" · ")}</p>
      {review.faults.length > 0 && <p>Not legal. {review.faults.join(" ")}</p>}
      {placed(lines).map(([key, { title, summary, price, card }]) => (
        <article key={key}>
          <h2>
            {title} <small>{[summary, price].filter(Boolean).join(" · ")}</small>
          </h2>
          {card && <Stats card={card} />}
          {card?.sections.map(({ heading, notes }) => (
            <p key={heading}>
              <b>{heading}:</b> {notes.map(({ label }) => label).join(", ")}
            </p>
          ))}
        </article>
      ))}
      <footer>
        {[...glossary].sort().map((entry) => (
          <p key={entry}>{entry}</p>
        ))}
      </footer>
    </div>
  );
}
