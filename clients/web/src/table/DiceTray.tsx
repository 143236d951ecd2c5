import { useEffect, useState } from "react";
import { tint } from "../match/colours";
import { Dice } from "../panels/Dice";
import type { Roll } from "../protocol";
import { type Happenings, NOTHING } from "./happenings";

const SHOWN_MS = 6000;
const MOST_ROLLS = 4;

/** The latest rolls by pieces, side by side over the table. The log has them all for good. */
export function DiceTray({ happenings, skip }: { happenings: Happenings; skip: () => void }) {
  const [rolls, setRolls] = useState<Roll[]>([]);
  useEffect(() => {
    const thrown = happenings.events.filter((event) => event.kind === "roll");
    const byPieces = thrown.filter(({ piece }) => piece !== null);
    // Rolls that follow from an attack, such as saves, join its dice rather than sweep them away.
    const fresh = happenings === NOTHING || happenings.events.some(({ kind }) => kind === "strike");
    if (fresh || byPieces.length) {
      setRolls((shown) =>
        [...new Set([...(fresh || shown.length >= MOST_ROLLS ? [] : shown), ...byPieces])].slice(
          0,
          MOST_ROLLS,
        ),
      );
    }
  }, [happenings]);
  useEffect(() => {
    const timer = rolls.length ? setTimeout(() => setRolls([]), SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [rolls]);

  if (rolls.length === 0) return null;
  return (
    <section className="tray" aria-label="Latest rolls">
      {rolls.map((roll) => (
        <div key={`${roll.seat}.${roll.draw}`} className="line roll" style={tint(roll.seat)}>
          <span>{roll.text}</span>
          <b className="goal">{roll.goal}</b>
          <Dice roll={roll} />
        </div>
      ))}
      <button type="button" className="quiet" onClick={skip}>
        Skip <kbd>S</kbd>
      </button>
    </section>
  );
}
