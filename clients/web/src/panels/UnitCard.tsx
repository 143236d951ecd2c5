import { livery, tint } from "../match/colours";
import { useScreen } from "../match/screen";
import { every, pieceOf, seatName, sole } from "../match/view";
import { Icon } from "./Icon";
import { Notes, Pips, Stats } from "./marks";
import { Preference } from "./Preferences";

/** The profile of the piece last clicked, or else of the one that is acting. */
export function UnitCard() {
  const { view, ask, inspected, inspect } = useScreen();
  const piece = pieceOf(view, inspected) ?? pieceOf(view, sole(view, "turn")?.pieces[0] ?? null);
  if (!piece) return null;
  const card = every(view, "card").find((each) => each.piece === piece.id);
  const owner = seatName(view, piece.seat);
  return (
    <section
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
      tabIndex={0}
      className="panel unit-card"
      aria-label="Unit card"
      style={tint(livery(piece))}
    >
      <header className="row">
        <h2 className="grow">{card?.title ?? piece.name}</h2>
        {piece.id === inspected && (
          <button
            type="button"
            className="quiet"
            aria-label="Close the card"
            onClick={() => inspect(null)}
          >
            <Icon name="close" />
          </button>
        )}
      </header>
      <p className="hint">
        {[
          piece.neutral ? `Neutral, deployed by ${owner}` : owner,
          card?.subtitle,
          !piece.at && "Off the table",
        ]
          .filter(Boolean)
          .join(" · ")}
      </p>
      {piece.health && <Pips counter={piece.health} />}
      {card && <Stats card={card} />}
      {[{ heading: "State", notes: piece.badges }, ...(card?.sections ?? [])]
        .filter(({ notes }) => notes.length > 0)
        .map(({ heading, notes }) => (
          <div key={heading}>
            <h3>{heading}</h3>
            <Notes notes={notes} />
          </div>
        ))}
      {ask &&
        every(view, "preference")
          .filter((each) => each.piece === piece.id)
          .map((each) => <Preference key={each.id} preference={each} label={each.label} />)}
    </section>
  );
}
