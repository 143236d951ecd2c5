import { useScreen } from "../../match/screen";
import type { Point } from "../../protocol";
import { TOOL_RANK, useLayer } from "../layers";
import { rounded } from "../measure";
import type { Standing } from "../standing";

/** Points at one place, for the others to see. */
export function Ping({ pieces, putDown }: { pieces: Standing[]; putDown: () => void }) {
  const { gesture } = useScreen();
  const ping = (at: Point | undefined) => {
    if (at) gesture?.([rounded(at)]);
    putDown();
  };
  useLayer({
    rank: TOOL_RANK,
    pieces: {
      among: pieces.map(({ id }) => id),
      choose: (piece) => ping(pieces.find(({ id }) => id === piece)?.at),
      quiet: true,
    },
    ground: { click: ({ at }) => ping(at) },
  });
  return <p className="tool-note">Click a place to point it out.</p>;
}
