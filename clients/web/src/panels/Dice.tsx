import type { CSSProperties } from "react";
import type { Die, Roll } from "../protocol";
import { placed } from "./marks";

function describe({ face, verdict, cancelled_by }: Die): string {
  if (cancelled_by !== null) return `${face}: cancelled by the ${cancelled_by}`;
  return verdict === "plain" ? `${face}` : `${face}: ${verdict}`;
}

/** A roll's dice and its outcome. A cancelled die has the one that beat it on its shoulder. */
export function Dice({ roll }: { roll: Roll }) {
  return (
    <p className="dice">
      {placed(roll.dice).map(([place, die]) => (
        <span
          key={place}
          className="thrown"
          role="img"
          aria-label={describe(die)}
          title={describe(die)}
          style={{ "--place": place } as CSSProperties}
        >
          <span className="die" data-verdict={die.verdict} data-round={roll.sides > 6}>
            {die.face}
          </span>
          {die.cancelled_by !== null && <small>by {die.cancelled_by}</small>}
        </span>
      ))}
      <strong>{roll.outcome}</strong>
    </p>
  );
}
