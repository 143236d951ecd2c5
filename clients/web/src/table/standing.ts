import type { PieceView, Point } from "../protocol";

/** A piece that is on the table. */
export type Standing = PieceView & { at: Point };

export const standing = (pieces: PieceView[]): Standing[] =>
  pieces.filter((piece): piece is Standing => piece.at !== null);

const POSTURE_SHARES = { standing: 1, low: 0.55, fallen: 0.3 };

/** How tall a piece is drawn. One that the rules make as flat as its base still shows a figure. */
export const stature = ({ height, radius, posture }: PieceView): number =>
  Math.max(height, radius * 2.4) * POSTURE_SHARES[posture];
