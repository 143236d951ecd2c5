import { memo } from "react";
import type { Standing } from "../standing";
import { Ping } from "./Ping";
import { Ruler } from "./Ruler";
import { SightTool } from "./SightTool";

export type Held = "ruler" | "sight" | "ping" | null;

interface Props {
  held: Held;
  pieces: Standing[];
  subject: Standing | undefined;
  hold: (tool: Held) => void;
}

/** A tool's layer redraws the table, so the table's redrawing must not redraw the tool in turn. */
export const InHand = memo(function InHand({ held, pieces, subject, hold }: Props) {
  if (held === "ping") return <Ping pieces={pieces} putDown={() => hold(null)} />;
  if (held === "ruler") return <Ruler pieces={pieces} />;
  return held && <SightTool pieces={pieces} piece={subject} />;
});
