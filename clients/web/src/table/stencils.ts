/** Where each flat zone's name is painted on the ground: in the zone, and under nothing. */
import type { Point, Polygon, TableView, TokenView, ZoneView } from "../protocol";
import { type Box, boxOf, overlap } from "./boxes";
import { atHeight, centre, circle, contains, INCH, laidAt } from "./measure";

export interface Stencil {
  zone: ZoneView;
  at: Point;
  /** Degrees from reading along x. */
  turn: number;
  width: number;
  height: number;
}

/** A letter's height as a share of the table's width, and its width as a share of that. */
const LETTER = { height: 1 / 48, width: 0.8 };
const SHRINKINGS = [1, 0.75, 0.55];
/** How much ground scenery hides behind it, for each unit of its height. */
const HIDES = 0.7;
/** The room that a token's own label needs around it. */
const TOKEN_ROOM = 2.5 * INCH;
const STEP = INCH / 2;

const flat = (points: Point[]): Polygon => points.map(([x, y]) => [x, y]);

const turned = (polygon: Polygon, degrees: number) => flat(laidAt(polygon, [0, 0, 0], degrees));

/** The first clear place for a box, from the near edge outwards and the middle sideways. */
function clearing(zone: Polygon, width: number, depth: number, taken: Box[]): Box | undefined {
  const room = boxOf(zone);
  const near = taken.filter((box) => overlap(box, room));
  const middle = (room.left + room.right - width) / 2;
  for (let top = room.top + STEP / 2; top + depth < room.bottom; top += STEP) {
    for (let aside = 0; middle - aside > room.left; aside += STEP) {
      for (const left of [middle - aside, middle + aside]) {
        const box = { left, top, right: left + width, bottom: top + depth };
        if (near.some((other) => overlap(box, other))) continue;
        const corners = [left, box.right].flatMap((x) => [top, box.bottom].map((y) => [x, y, 0]));
        if (corners.every((corner) => contains(zone, corner as Point))) return box;
      }
    }
  }
  return undefined;
}

/** The names read from the edge at `bearing`. A zone with no room for its name goes without. */
export function stencilled(
  table: TableView,
  zones: ZoneView[],
  tokens: TokenView[],
  bearing: number,
): Stencil[] {
  // All is worked out on the table turned so that the reader sits in the south.
  const turn = bearing - 270;
  const seen = (polygon: Polygon) => turned(polygon, -turn);
  const taken = [
    ...table.prisms.map(({ polygon, base, height }) => {
      const box = boxOf(seen(polygon));
      return { ...box, bottom: box.bottom + HIDES * (base + height) };
    }),
    ...tokens
      .filter(({ scenery }) => !scenery)
      .map(({ at }) => boxOf(seen(flat(circle(at, TOKEN_ROOM))))),
  ];
  return zones.flatMap((zone): Stencil[] => {
    for (const share of SHRINKINGS) {
      const height = share * LETTER.height * table.width;
      const width = height * LETTER.width * zone.label.length;
      for (const quarter of [0, 90]) {
        const [across, along] = quarter ? [height, width] : [width, height];
        const box = clearing(seen(zone.polygon), across, along, taken);
        if (!box) continue;
        taken.push(box);
        const ends: Polygon = [
          [box.left, box.top],
          [box.right, box.bottom],
        ];
        const at = centre(atHeight(turned(ends, turn), zone.base));
        return [{ zone, at, turn: turn + quarter, width, height }];
      }
    }
    return [];
  });
}
