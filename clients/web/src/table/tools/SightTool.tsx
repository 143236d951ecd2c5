import { useState } from "react";
import { useScreen } from "../../match/screen";
import { pieceName } from "../../match/view";
import type { Point } from "../../protocol";
import { TOOL_RANK, useLayer } from "../layers";
import type { Standing } from "../standing";
import { sightLines, useSight, watcherIds } from "../watchers";

/** Lights all that a piece would see from where it is, or from anywhere else. */
export function SightTool({ pieces, piece }: { pieces: Standing[]; piece: Standing | undefined }) {
  const { view, inspect } = useScreen();
  const [imagined, setImagined] = useState<Point | null>(null);
  const sight = useSight(piece, piece ? [imagined ?? piece.at] : [], true);
  const choose = (id: string) => {
    inspect(id);
    setImagined(null);
  };
  useLayer({
    rank: TOOL_RANK,
    field: sight ?? undefined,
    drawings: sightLines(view, sight, piece),
    threatened: watcherIds(sight),
    ghosts: piece && imagined ? [{ ...piece, at: imagined }] : [],
    pieces: { among: pieces.map(({ id }) => id), choose, quiet: true },
    ground: { click: ({ at }) => setImagined(at), mover: piece },
  });
  const names = watcherIds(sight).map((id) => pieceName(view, id));
  return (
    <output className="tool-note" aria-label="Sight">
      {piece && sight && `${piece.name} is seen by ${names.join(", ") || "no known enemy"}. `}
      Click a piece{piece && ", or a place to look from"}.
    </output>
  );
}
