import { Notes } from "../../panels/marks";
import type { CardView } from "../../protocol";

/** A card's weapons and rules, each of which opens its explanation. */
export function Kit({ card }: { card: CardView }) {
  return card.sections.map(({ heading, notes }) => (
    <div key={heading} className="kit">
      <span className="hint">{heading}</span>
      <Notes notes={notes} />
    </div>
  ));
}
