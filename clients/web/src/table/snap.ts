/** Puts a base that is near to cover, a corner or another base exactly against it. */
import type { PieceView, Point, PrismView, TableView } from "../protocol";
import { contains, distance, INCH, nearestEdge, rounded } from "./measure";
import type { Standing } from "./standing";

const PULL = INCH / 3;
/** Near enough to count as touching, and far enough that rounding cannot make an overlap. */
const HAIR = 3;

/** The point at a distance from `from`, in the direction of `towards`, seen from above. */
function outFrom([x, y]: Point, towards: Point, length: number): Point {
  const share = length / (Math.hypot(towards[0] - x, towards[1] - y) || 1);
  return [x + (towards[0] - x) * share, y + (towards[1] - y) * share, towards[2]];
}

function against({ polygon }: PrismView, at: Point, radius: number): Point {
  const foot = nearestEdge(polygon, at);
  if (foot.gap > radius + PULL || contains(polygon, at)) return at;
  const flush = outFrom(foot.at, at, radius + HAIR);
  const corner = polygon.find(([x, y]) => distance([x, y, at[2]], foot.at) < PULL);
  if (!corner) return flush;
  return [flush[0] + corner[0] - foot.at[0], flush[1] + corner[1] - foot.at[1], at[2]];
}

export function snapped(table: TableView, others: Standing[], piece: PieceView, at: Point): Point {
  const { id, radius, height } = piece;
  const neighbour = others.find(
    (other) => other.id !== id && distance(other.at, at) < other.radius + radius + PULL,
  );
  if (neighbour) return rounded(outFrom(neighbour.at, at, neighbour.radius + radius + HAIR));
  const walls = table.prisms
    .filter((prism) => prism.base < at[2] + height && prism.base + prism.height > at[2] + HAIR)
    .map((prism) => ({ prism, gap: nearestEdge(prism.polygon, at).gap }))
    .filter(({ gap }) => gap <= radius + PULL)
    .sort((a, b) => b.gap - a.gap);
  return rounded(walls.reduce((place, { prism }) => against(prism, place, radius), at));
}
