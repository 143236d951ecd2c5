import { expect, test } from "vitest";
import type { Point, TableView } from "../protocol";
import { piece } from "../protocol/samples";
import { snapped } from "./snap";
import { standing, under } from "./standing";

const table: TableView = {
  kind: "table",
  id: "table",
  width: 9000,
  depth: 9000,
  ladders: [],
  prisms: [
    {
      polygon: [
        [1000, 1000],
        [2000, 1000],
        [2000, 1100],
        [1000, 1100],
      ],
      base: 0,
      height: 300,
      style: "wall",
      building: null,
    },
  ],
};
const others = standing([piece("other", { at: [5000, 5000, 0] })]);

test.each<[string, Point, Point]>([
  ["is drawn to a wall", [1500, 820, 0], [1500, 872, 0]],
  ["is pushed out of a wall", [1500, 950, 0], [1500, 872, 0]],
  ["lines up with a corner", [1950, 850, 0], [2000, 872, 0]],
  ["meets another base", [5300, 5000, 0], [5253, 5000, 0]],
  ["is left alone in the open", [1500, 700, 0], [1500, 700, 0]],
  ["is left alone above a wall", [1500, 820, 300], [1500, 820, 300]],
])("a base %s", (_, aimed, expected) => {
  expect(snapped(table, others, piece("mover"), aimed)).toEqual(expected);
});

test("an outline touches a base that it only grazes", () => {
  const square = (x: number): Point[] => [
    [x, 4000, 0],
    [6000, 4000, 0],
    [6000, 6000, 0],
    [x, 6000, 0],
  ];
  expect([4000, 5120, 5130].map((x) => under(square(x), others))).toEqual([
    ["other"],
    ["other"],
    [],
  ]);
});
