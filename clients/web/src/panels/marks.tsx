/** The small signs that every panel uses. */
import { livery, tint } from "../match/colours";
import type { CardView, Counter, Modifier, Note, PieceView } from "../protocol";
import { RuleName } from "./RuleName";

const MOST_PIPS = 20;

/** A list whose items have no identity but their place, paired with keys. */
export const placed = <T,>(items: readonly T[]): [number, T][] => [...items.entries()];

/** A seat's number on its colour, so that colour is never the only sign. */
export function SeatBadge({ seat }: { seat: number }) {
  return (
    <span className="seat-badge" style={tint(seat)}>
      {seat + 1}
    </span>
  );
}

export function Pips({ counter: { label, value, of } }: { counter: Counter }) {
  if (of === null || of === 0) return <b className="figure">{value}</b>;
  if (of > MOST_PIPS)
    return (
      <b className="figure">
        {value} / {of}
      </b>
    );
  const lit = Array.from({ length: Math.max(of, value) }, (_, index) => index < value);
  const text = `${label}: ${value} of ${of}`;
  return (
    <span className="pips" role="img" aria-label={text} title={text}>
      {placed(lit).map(([key, on]) => (
        <i key={key} data-lit={on} />
      ))}
    </span>
  );
}

export function Chips({ notes }: { notes: Note[] }) {
  return placed(notes).map(([key, { label, detail, tone }]) => (
    <span key={key} className="chip" data-tone={tone} title={detail}>
      {label}
    </span>
  ));
}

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

/** Names that open their explanations. */
export function Notes({ notes }: { notes: Note[] }) {
  return placed(notes).map(([key, { label, detail, tone }]) =>
    detail ? (
      <details key={key} className="note" data-tone={tone}>
        <summary>{label}</summary>
        <p>{detail}</p>
      </details>
    ) : (
      <p key={key} className="note" data-tone={tone}>
        {label}
      </p>
    ),
  );
}

export const signed = (value: number): string => (value < 0 ? `−${-value}` : `+${value}`);

/** The arithmetic of a roll. */
export function Terms({ terms }: { terms: Modifier[] }) {
  if (terms.length === 0) return null;
  return (
    <ul className="terms">
      {placed(terms).map(([place, { label, value }]) => (
        <li key={place}>
          <RuleName name={label} />{" "}
          <b data-tone={value < 0 ? "bad" : undefined}>
            {place > 0 || value < 0 ? signed(value) : value}
          </b>
        </li>
      ))}
    </ul>
  );
}

/** A piece in a list: its name, states and health. */
export function PieceLine({ piece }: { piece: PieceView }) {
  return (
    <span
      className="piece-line"
      style={tint(livery(piece))}
      data-spent={piece.spent || piece.posture === "fallen"}
    >
      <span className="name">{piece.name}</span>
      <Chips notes={piece.badges} />
      {piece.health && <Pips counter={piece.health} />}
    </span>
  );
}
