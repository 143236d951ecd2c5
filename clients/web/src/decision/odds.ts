import type { Odds } from "../protocol";

/** How many of the good chances, and of the bad, come before the rolls. */
const LEADING_ODDS = 2;

/** To a tenth, and never rounded to a certainty. */
export function percent(chance: number): string {
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  return `${Math.min(Math.max(chance * 100, 0.1), 99.9).toFixed(1)}%`;
}

const isCost = ({ chance, wanted, stake }: Odds) => chance === 1 && !wanted && stake === "action";

/** What a pick is sure to cost, the chances to show first, and those to fold away. */
export function arranged(odds: Odds[]) {
  const chances = odds.filter((each) => !isCost(each));
  // Where every wound is fatal, the chance of one says nothing more.
  const isImplied = ({ stake, piece, wanted, chance }: Odds) =>
    stake === "health" &&
    chances.some(
      (other) =>
        other.stake === "life" &&
        other.piece === piece &&
        other.wanted === wanted &&
        percent(other.chance) === percent(chance),
    );
  const leading = [true, false].flatMap((side) =>
    chances.filter((each) => each.wanted === side && !isImplied(each)).slice(0, LEADING_ODDS),
  );
  const further = chances.filter((each) => !leading.includes(each));
  return { costs: odds.filter(isCost), leading, further };
}
