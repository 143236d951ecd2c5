/** The scenery on offer, and the ways to change a piece of it. The server says what is legal. */
import type { Feature, TableMap } from "../../protocol";
import { INCH } from "../../table/measure";

export type Kind = Feature["kind"];
export type Side = Feature["doors"][number];

/** Counter-clockwise, a quarter turn apart. */
export const SIDES: Side[] = ["front", "right", "back", "left"];

/** The bounds of the map format. */
export const MOST_FEATURES = 120;
export const SPANS = [24 * INCH, 72 * INCH] as const;
export const EXTENTS = [40, 24 * INCH] as const;
export const HEIGHTS = [30, 8 * INCH] as const;
export const DEPLOYMENTS = [3 * INCH, 24 * INCH] as const;

export const within = (value: number, [least, most]: readonly [number, number]) =>
  Math.round(Math.min(Math.max(value, least), most));

export const inInches = (length: number) => Math.round((100 * length) / INCH) / 100;

export const sizeOf = ({ width, depth }: TableMap) => `${inInches(width)}″ × ${inInches(depth)}″`;

export const isArea = (kind: Kind) => kind === "rubble" || kind === "woods";

/** As the server calls it in a fault. */
export const nameOf = ({ kind }: Feature, index: number) =>
  `${kind.charAt(0).toUpperCase()}${kind.slice(1)} ${index + 1}`;

function stock(kind: Kind, size: [number, number, number], more?: Partial<Feature>): Feature {
  const [width = 0, depth = 0, height = 0] = size.map((each) => Math.round(each * INCH));
  const plain = { x: 0, y: 0, turn: 0, stacks: true, doors: [], windows: [], ladders: [] };
  return { kind, width, depth, height, ...plain, ...more };
}

export const STOCK = {
  Building: stock("building", [7, 6, 3], {
    doors: ["front", "back"],
    windows: ["left", "right"],
    ladders: ["front"],
  }),
  Container: stock("crate", [5, 2.2, 2.3]),
  Crate: stock("crate", [1.5, 1.5, 0.95]),
  Wall: stock("wall", [5, 0.3, 2.8], { stacks: false }),
  Barrier: stock("barrier", [3.5, 0.3, 0.85]),
  Pillar: stock("pillar", [2.5, 2.5, 4]),
  Walkway: stock("walkway", [8, 2.2, 0.2]),
  Rubble: stock("rubble", [4, 3, 0.12]),
  Woods: stock("woods", [7, 6, 3.5]),
};

/** With their indexes, lowest first, in the order in which the server stacks them. */
export function bottomUp(features: Feature[]): [number, Feature][] {
  const layer = ({ kind }: Feature) => (isArea(kind) ? 0 : kind === "walkway" ? 2 : 1);
  return [...features.entries()].sort(
    ([, a], [, b]) => layer(a) - layer(b) || b.width * b.depth - a.width * a.depth,
  );
}

export const movedTo = (map: TableMap, x: number, y: number) => ({
  x: within(x, [0, map.width]),
  y: within(y, [0, map.depth]),
});

export const turnedTo = (degrees: number) => ({ turn: ((Math.round(degrees) % 360) + 360) % 360 });

/** The same piece, as the player across the table would have placed it. */
export const opposite = (map: TableMap, feature: Feature): Feature => ({
  ...feature,
  ...movedTo(map, map.width - feature.x, map.depth - feature.y),
  ...turnedTo(feature.turn + 180),
});

/** The feature at the clear spot nearest to `x` and `y`, or there if the table has none. */
export function setDown(map: TableMap, feature: Feature, x: number, y: number): Feature {
  const reach = ({ width, depth }: Feature) => Math.hypot(width, depth) / 2;
  const room = reach(feature);
  const along = (span: number) =>
    Array.from({ length: span / INCH }, (_, step) => step * INCH).filter(
      (each) => each >= room && each <= span - room,
    );
  const [nearest = { x, y }] = along(map.width)
    .flatMap((x) => along(map.depth).map((y) => ({ x, y })))
    .filter(({ x, y }) => map.features.every((f) => Math.hypot(f.x - x, f.y - y) > reach(f) + room))
    .sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));
  return { ...feature, ...movedTo(map, nearest.x, nearest.y) };
}

/** A table of another size, with its scenery still around its middle. */
export function resized(map: TableMap, width: number, depth: number): TableMap {
  const [dx, dy] = [Math.trunc((width - map.width) / 2), Math.trunc((depth - map.depth) / 2)];
  const features = map.features.map((each) => ({ ...each, x: each.x + dx, y: each.y + dy }));
  return { ...map, width, depth, features };
}
