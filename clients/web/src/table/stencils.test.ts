import { expect, test } from "vitest";
import type { Polygon, TableView, TokenView, ZoneView } from "../protocol";
import { lifted, overlap } from "./boxes";
import { distance, INCH } from "./measure";
import { stencilled } from "./stencils";

const oblong = (x: number, y: number, width: number, depth: number): Polygon => [
  [x * INCH, y * INCH],
  [(x + width) * INCH, y * INCH],
  [(x + width) * INCH, (y + depth) * INCH],
  [x * INCH, (y + depth) * INCH],
];
const zone = (polygon: Polygon) => ({ label: "Quadrant 1", polygon, base: 0 }) as ZoneView;
const BARE = { width: 48 * INCH, depth: 48 * INCH, prisms: [] as unknown } as TableView;
const QUADRANT = zone(oblong(0, 0, 24, 12));

test("a zone's name keeps off a token that stands where it would go", () => {
  const at = stencilled(BARE, [QUADRANT], [], 270)[0]?.at ?? [0, 0, 0];
  const [moved] = stencilled(BARE, [QUADRANT], [{ at, scenery: false } as TokenView], 270);
  expect(distance(moved?.at ?? at, at)).toBeGreaterThan(6 * INCH);
});

test("a name reads from the viewer's edge, and runs along a narrow zone", () => {
  const [wide, narrow] = stencilled(BARE, [QUADRANT, zone(oblong(45, 0, 3, 48))], [], 90);
  expect([wide?.turn, narrow?.turn]).toEqual([-180, -90]);
  expect(wide?.at[1]).toBeGreaterThan(11 * INCH);
});

test("a tag is lifted over those that it would cover, and kept in the frame", () => {
  const row = (top: number) => ({ left: 0, right: 50, top, bottom: top + 10 });
  const others = [row(85), row(100)];
  const moved = lifted({ ...row(95), left: -20, right: 30 }, others, { ...row(0), right: 400 });
  expect(moved).toEqual(row(75));
  expect(others.some((other) => overlap(other, moved))).toBe(false);
});
