import { useState } from "react";
import { useStore } from "../../browser/store";
import { useScreen } from "../../match/screen";
import type { Point } from "../../protocol";
import { type Drawing, TOOL_RANK, useLayer } from "../layers";
import { distance, inches, pointAlong, rounded } from "../measure";
import type { Standing } from "../standing";

interface End {
  at: Point;
  radius: number;
}

function stretched(from: End, to: End): Drawing {
  const far = Math.max(distance(from.at, to.at) - to.radius, from.radius);
  const points = [from.radius, far].map((along) => pointAlong([from.at, to.at], along) ?? to.at);
  return { shape: "line", points, colour: "#ffffff", label: inches(far - from.radius) };
}

/** Measures between two places. From a piece, it measures from the edge of the base. */
export function Ruler({ pieces }: { pieces: Standing[] }) {
  const { layers, gesture } = useScreen();
  const pointed = useStore(layers.pointed);
  const [ends, setEnds] = useState<End[]>([]);
  const [hovered, setHovered] = useState<End | null>(null);
  const find = (piece: string | null) => pieces.find(({ id }) => id === piece);
  const add = (end: End | undefined) => end && setEnds(ends.length === 1 ? [...ends, end] : [end]);

  const [from, to = find(pointed) ?? hovered] = ends;
  const tape = from && to ? stretched(from, to) : null;
  useLayer({
    rank: TOOL_RANK,
    drawings: tape ? [tape] : [],
    pieces: { among: pieces.map(({ id }) => id), choose: (piece) => add(find(piece)), quiet: true },
    ground: {
      click: ({ at }) => add({ at, radius: 0 }),
      hover: (aim) => setHovered(aim && { at: aim.at, radius: 0 }),
    },
  });
  return (
    <div className="row">
      <output className="tool-note" aria-label="Ruler">
        {tape?.label ?? (from ? "Now the other end." : "Click two places, or two pieces.")}
      </output>
      {gesture && tape && ends.length === 2 && (
        <button type="button" onClick={() => gesture(tape.points.map(rounded))}>
          Show the others
        </button>
      )}
    </div>
  );
}
