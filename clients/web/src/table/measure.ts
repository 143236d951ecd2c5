/** Plain geometry for drawing and pointing. What is legal is for the server to say. */
import type { Point, Polygon, TableView } from "../protocol";

export const INCH = 254;

export const inches = (length: number): string => `${(length / INCH).toFixed(1)}″`;

export const distance = (a: Point, b: Point): number =>
  Math.hypot(b[0] - a[0], b[1] - a[1], b[2] - a[2]);

export const raised = ([x, y, z]: Point, by: number): Point => [x, y, z + by];

export const atHeight = (polygon: Polygon, z: number): Point[] =>
  polygon.map(([x, y]) => [x, y, z]);

export const rounded = ([x, y, z]: Point): Point => [Math.round(x), Math.round(y), Math.round(z)];

const between = (a: Point, b: Point, share: number): Point => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
  a[2] + (b[2] - a[2]) * share,
];

const legs = (path: Point[]): [Point, Point][] =>
  path.slice(1).map((to, index) => [path[index] ?? to, to]);

export const pathLength = (path: Point[]): number =>
  legs(path).reduce((sum, [a, b]) => sum + distance(a, b), 0);

/** Whole degrees from one point to another; null if one is straight above the other. */
export function bearing(from: Point, to: Point): number | null {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  return dx === 0 && dy === 0
    ? null
    : (Math.round((Math.atan2(dy, dx) * 180) / Math.PI) + 360) % 360;
}

/** The direction of a path's last level stretch. */
export const travel = (path: Point[]): number | null =>
  legs(path)
    .map(([a, b]) => bearing(a, b))
    .findLast((each) => each !== null) ?? null;

/** The point at a distance from a path's start, or its end if the path is shorter. */
export function pointAlong(path: Point[], length: number): Point | undefined {
  let left = length;
  for (const [a, b] of legs(path)) {
    const leg = distance(a, b);
    if (left < leg) return between(a, b, left / leg);
    left -= leg;
  }
  return path.at(-1);
}

/** How far along a path its nearest point to `point` lies. */
export function nearestAlong(path: Point[], point: Point): number {
  let [best, least, passed] = [0, Infinity, 0];
  for (const [a, b] of legs(path)) {
    const leg = distance(a, b);
    const foot = leg && (leg ** 2 + distance(a, point) ** 2 - distance(b, point) ** 2) / (2 * leg);
    const along = Math.min(Math.max(foot, 0), leg);
    const gap = distance(point, between(a, b, leg && along / leg));
    if (gap < least) [best, least] = [passed + along, gap];
    passed += leg;
  }
  return best;
}

/** An outline turned to a bearing, with its zero at a point. */
export function laidAt(outline: Polygon, [x, y, z]: Point, degrees: number): Point[] {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return outline.map(([u, v]) => [x + u * cos - v * sin, y + u * sin + v * cos, z]);
}

export function circle([x, y, z]: Point, radius: number): Point[] {
  return Array.from({ length: 48 }, (_, step) => {
    const angle = (step * Math.PI) / 24;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle), z];
  });
}

export function centre(points: Point[]): Point {
  const mean = (axis: 0 | 1 | 2) =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1), mean(2)];
}

export const contains = (polygon: Polygon, [x, y]: Point): boolean =>
  polygon.every(([ax, ay], index) => {
    const [bx, by] = polygon[(index + 1) % polygon.length] ?? [ax, ay];
    return (bx - ax) * (y - ay) - (by - ay) * (x - ax) >= 0;
  });

/** The point let down on to the highest surface at or under it. */
export function settled(table: TableView, point: Point): Point {
  const tops = table.prisms
    .filter(({ polygon }) => contains(polygon, point))
    .map(({ base, height }) => base + height);
  return [point[0], point[1], Math.max(0, ...tops.filter((top) => top <= point[2] + 1))];
}

/** The nearest point of an outline, seen from above, and the bearing of the edge that it is on. */
export function nearestEdge(polygon: Polygon, [x, y, z]: Point) {
  const corners = atHeight([...polygon, ...polygon.slice(0, 1)], z);
  const edges = legs(corners).map((edge) => {
    const at = pointAlong(edge, nearestAlong(edge, [x, y, z])) ?? edge[0];
    return { at, gap: distance(at, [x, y, z]), along: bearing(...edge) ?? 0 };
  });
  return edges.reduce((best, edge) => (edge.gap < best.gap ? edge : best));
}
