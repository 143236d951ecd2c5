import { STOCK } from "../building/tables/features";
import type { Feature, TableMap } from "../protocol";
import { INCH } from "../table/measure";

const [WIDTH, DEPTH] = [24 * INCH, 32 * INCH];

/** A piece so many inches from the south-west corner, and its twin for the other side. */
function pair(feature: Feature, across: number, along: number): Feature[] {
  const [x, y] = [Math.round(across * INCH), Math.round(along * INCH)];
  return [
    { ...feature, x, y },
    { ...feature, x: WIDTH - x, y: DEPTH - y },
  ];
}

/** Its middle screens each side from the other, so that a learner lives to give a first Order. */
export const DRILL_YARD: TableMap = {
  version: 1,
  name: "Drill yard",
  width: WIDTH,
  depth: DEPTH,
  deployment: null,
  features: [
    { ...STOCK.Building, x: WIDTH / 2, y: DEPTH / 2, doors: ["front"] },
    ...pair(STOCK.Container, 5.9, 15),
    ...pair(STOCK.Barrier, 3, 10.5),
    ...pair(STOCK.Barrier, 21, 10.5),
    ...pair(STOCK.Crate, 8, 9),
    ...pair(STOCK.Crate, 16, 10),
  ],
};
