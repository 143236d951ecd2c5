import { expect, test } from "vitest";
import { type Entries, formerPlace } from "./roster";

const [medic, scout, sniper] = [{ unit: "Medic" }, { unit: "Scout" }, { unit: "Sniper" }];
const places = (...lines: Entries[]) =>
  lines.map((_, index) => formerPlace(index, lines, [medic, scout, sniper]));

test("the lines after one that was removed keep their own descriptions", () => {
  expect(places(scout, sniper)).toEqual([1, 2]);
});

test("a line that was edited keeps its place", () => {
  expect(places(medic, { ...scout, count: 2 }, sniper)).toEqual([0, 1, 2]);
});
