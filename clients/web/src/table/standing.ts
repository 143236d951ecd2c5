import type { PieceView, Point } from "../protocol";
import { contains, nearestEdge } from "./measure";

/** A piece that is on the table. */
export type Standing = PieceView & { at: Point };

export const standing = (pieces: PieceView[]): Standing[] =>
  pieces.filter((piece): piece is Standing => piece.at !== null);

const POSTURE_SHARES = { standing: 1, low: 0.55, fallen: 0.3 };

/** How tall a piece is drawn. One that the rules make as flat as its base still shows a figure. */
export const stature = ({ height, radius, posture }: PieceView): number =>
  Math.max(height, radius * 2.4) * POSTURE_SHARES[posture];

/** The pieces whose bases overlap a convex outline, seen from above. */
export function under(outline: Point[], pieces: Standing[]): string[] {
  const flat = outline.map(([x, y]): [number, number] => [x, y]);
  return pieces
    .filter(({ at, radius }) => contains(flat, at) || nearestEdge(flat, at).gap <= radius)
    .map(({ id }) => id);
}
