import { useLatest } from "../browser/latest";
import { DANGER } from "../match/colours";
import { useScreen } from "../match/screen";
import { pieceOf, type View } from "../match/view";
import type { PieceView, Point, Sight } from "../protocol";
import type { Drawing } from "./layers";
import { circle, INCH, raised } from "./measure";

/** Who would see a piece along a path, as the server judges it. Only a seat may ask. */
export function useSight(piece: PieceView | undefined, path: Point[], field = false): Sight | null {
  const { ask, view } = useScreen();
  const about = ask && piece && path.length ? { piece: piece.id, path, field, n: view.n } : null;
  const { reply } = useLatest(about, async ({ n, ...survey }) =>
    ask?.({ type: "ask_sight", survey: { ...survey, prospects: false } }),
  );
  return reply?.type === "sighted" ? reply.sight : null;
}

/** A line from each watcher to the place where it first sees the piece. */
export function sightLines(
  view: View,
  sight: Sight | null,
  seen: PieceView | undefined,
): Drawing[] {
  return (sight?.watchers ?? []).flatMap(({ piece, first }): Drawing[] => {
    const watcher = pieceOf(view, piece);
    if (!watcher?.at || !seen) return [];
    const line = [raised(watcher.at, watcher.height * 0.8), raised(first, seen.height / 2), first];
    return [{ shape: "dashes", points: [...line, ...circle(first, INCH / 8)], colour: DANGER }];
  });
}

export const watcherIds = (sight: Sight | null): string[] =>
  sight?.watchers.map(({ piece }) => piece) ?? [];
