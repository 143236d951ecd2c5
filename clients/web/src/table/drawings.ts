import { DANGER, seatColour } from "../match/colours";
import type { Mark, Ring, TableView, ZoneView } from "../protocol";
import type { Drawing } from "./layers";
import { atHeight, centre, circle } from "./measure";
import type { Standing } from "./standing";

const MARK_SHAPES = { path: "line", fire: "fire", sight: "dashes", area: "area" } as const;

export const markDrawing = ({ style, points, seat, label }: Mark): Drawing => ({
  shape: MARK_SHAPES[style],
  points,
  colour: style === "area" ? DANGER : seatColour(seat),
  label,
});

/** A flat zone's name is stencilled on the ground instead. */
export const zoneDrawing = ({ polygon, base, height, seat, label }: ZoneView): Drawing => ({
  shape: "outline",
  points: atHeight(polygon, base),
  colour: seatColour(seat),
  label: height > 0 ? label : "",
});

export function ringDrawing({ at, radius }: Standing, { label, reach }: Ring): Drawing {
  const points = circle(at, radius + reach);
  return { shape: "area", points, colour: "#c3a6ff", label, labelAt: points[12] };
}

/** The bearing of the table's edge that is nearest to a seat's zone, or else to its pieces. */
export function sideOf(
  table: TableView,
  seat: number | null,
  zones: ZoneView[],
  pieces: Standing[],
): number | null {
  if (seat === null) return null;
  const zone = zones.find((each) => each.seat === seat && each.height === 0);
  const points = zone
    ? atHeight(zone.polygon, 0)
    : pieces.filter((each) => each.seat === seat).map(({ at }) => at);
  if (points.length === 0) return null;
  const [x, y] = centre(points);
  const [across, along] = [x / table.width - 0.5, y / table.depth - 0.5];
  if (Math.abs(across) > Math.abs(along)) return across > 0 ? 0 : 180;
  return along > 0 ? 90 : 270;
}
