import { Notes } from "../../panels/marks";
import type { CardView } from "../../protocol";

export function Stats({ card }: { card: CardView }) {
  return (
    <dl className="stats">
      {card.stats.map(({ label, value }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A card's weapons and rules, each of which opens its explanation. */
export function Sections({ card }: { card: CardView }) {
  return card.sections.map(({ heading, notes }) => (
    <div key={heading} className="kit">
      <span className="hint">{heading}</span>
      <Notes notes={notes} />
    </div>
  ));
}
