/** Upright rectangles, for keeping words clear of each other. */
import type { Polygon } from "../protocol";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function boxOf(polygon: Polygon): Box {
  const [xs, ys] = [polygon.map(([x]) => x), polygon.map(([, y]) => y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  return { left, right, top: Math.min(...ys), bottom: Math.max(...ys) };
}

export const overlap = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

const shifted = ({ left, top, right, bottom }: Box, x: number, y: number): Box => ({
  left: left + x,
  top: top + y,
  right: right + x,
  bottom: bottom + y,
});

/** The box moved sideways into the frame, and then up until it covers none of the others. */
export function lifted(box: Box, others: Box[], frame: Box): Box {
  const inside = shifted(
    box,
    Math.max(frame.left - box.left, 0) + Math.min(frame.right - box.right, 0),
    0,
  );
  return others
    .toSorted((a, b) => b.top - a.top)
    .reduce(
      (now, other) => (overlap(now, other) ? shifted(now, 0, other.top - now.bottom) : now),
      inside,
    );
}
