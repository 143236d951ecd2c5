import type { PieceView } from "../protocol";
import { every, pieceOf, type View } from "./view";

export interface Change {
  kind: "revealed" | "hurt" | "fell";
  piece: PieceView;
}

const isUp = (piece: PieceView | undefined): boolean =>
  piece !== undefined && piece.at !== null && piece.posture !== "fallen";

/** What became of the pieces between two views, as far as it is worth a flash or a bookmark. */
export function changesBetween(before: View, after: View): Change[] {
  return every(before, "piece")
    .filter(isUp)
    .flatMap((was): Change[] => {
      const now = pieceOf(after, was.id);
      if (now === was) return [];
      if (!now || !isUp(now)) {
        // A piece may also leave the table unharmed.
        return now?.health?.value ? [] : [{ kind: "fell", piece: now?.at ? now : was }];
      }
      if (was.concealed && !now.concealed) return [{ kind: "revealed", piece: now }];
      const lost = was.health && now.health && now.health.value < was.health.value;
      return lost ? [{ kind: "hurt", piece: now }] : [];
    });
}
