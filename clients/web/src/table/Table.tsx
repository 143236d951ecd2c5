import { Canvas } from "@react-three/fiber";
import { useEffect, useMemo, useState } from "react";
import { useKeys } from "../browser/keys";
import { useStore } from "../browser/store";
import { usePreference } from "../browser/stored";
import { useScreen } from "../match/screen";
import { every, sole } from "../match/view";
import { placed } from "../panels/marks";
import type { Narration, TableView } from "../protocol";
import { markDrawing, sideOf, zoneDrawing } from "./drawings";
import { Anchors, Projector } from "./scene/anchors";
import { Camera } from "./scene/Camera";
import { Ground } from "./scene/Ground";
import { Piece, Token } from "./scene/Piece";
import { Pointer } from "./scene/Pointer";
import { Sketch, Tracer, Volume } from "./scene/Sketch";
import { type Roofs, Terrain } from "./scene/Terrain";
import { standing } from "./standing";
import { CornerTags, DrawingTag, PieceTag, TokenTag } from "./Tags";

/** More events than this at once are a jump in time, and are not animated. */
const MOST_ANIMATED = 40;
const NEXT_ROOFS: Record<Roofs, Roofs> = { auto: "hidden", hidden: "solid", solid: "auto" };

export default function Table({ side }: { side: number | null }) {
  const table = sole(useScreen().view, "table");
  return table ? <LaidTable table={table} side={side} /> : null;
}

/** The events that the log last grew by, each with its place in it. */
function useLatestEvents(log: readonly Narration[]): [number, Narration][] {
  const [seen, setSeen] = useState({ from: log.length, to: log.length });
  if (seen.to !== log.length) setSeen({ from: seen.to, to: log.length });
  return seen.to - seen.from > MOST_ANIMATED ? [] : placed(log).slice(seen.from);
}

function LaidTable({ table, side }: { table: TableView; side: number | null }) {
  const { view, layers, inspected } = useScreen();
  const all = useStore(layers);
  const pointed = useStore(layers.pointed);
  const [plain, setPlain] = usePreference("plain-graphics", false);
  const [roofs, setRoofs] = useState<Roofs>("auto");
  const [shot, setShot] = useState({ overhead: false });
  const anchors = useMemo(() => new Anchors(), []);
  useKeys({ t: () => setShot({ overhead: !shot.overhead }), r: () => setRoofs(NEXT_ROOFS[roofs]) });

  const poses = new Map(all.flatMap((layer) => layer.poses ?? []).map((pose) => [pose.id, pose]));
  const pieces = standing(every(view, "piece").map((piece) => poses.get(piece.id) ?? piece));
  const ghosts = standing(all.flatMap((layer) => layer.ghosts ?? []));
  const zones = every(view, "zone");
  const tokens = every(view, "token");
  const drawings = placed([
    ...zones.map(zoneDrawing),
    ...(sole(view, "marks")?.marks.map(markDrawing) ?? []),
    ...all.flatMap((layer) => layer.drawings ?? []),
  ]);
  const chosen = new Set([
    ...all.flatMap((layer) => layer.chosen ?? []),
    ...(sole(view, "turn")?.pieces ?? []),
  ]);
  const lit = (id: string) => chosen.has(id) || id === pointed || id === inspected;

  const latest = useLatestEvents(view.log);
  const events = plain || matchMedia("(prefers-reduced-motion: reduce)").matches ? [] : latest;
  const moves = events.map(([, event]) => event).filter((event) => event.kind === "movement");

  // The camera goes to a side once, when it is first known; pieces that advance do not drag it on.
  const found = sideOf(table, side, zones, pieces);
  const [home, setHome] = useState({ side, bearing: found });
  useEffect(() => {
    if (home.side !== side || (home.bearing === null && found !== null))
      setHome({ side, bearing: found });
  }, [home, side, found]);

  return (
    <>
      <Canvas
        key={String(plain)}
        frameloop="demand"
        flat
        dpr={plain ? 1 : [1, 2]}
        gl={{ antialias: !plain }}
        camera={{ fov: 34, near: 1, far: 600, up: [0, 0, 1] }}
        role="img"
        aria-label="The table"
      >
        <hemisphereLight args={["#dcebff", "#39424f", 1.7]} position={[0, 0, 1]} />
        <directionalLight color="#fff1de" intensity={1.9} position={[-0.55, -0.35, 0.8]} />
        <Camera table={table} bearing={home.bearing ?? 270} shot={shot} />
        <Ground table={table} plain={plain} />
        <Terrain table={table} roofs={roofs} pieces={[...pieces, ...ghosts]} />
        {zones.map((zone) => zone.height > 0 && <Volume key={zone.id} zone={zone} />)}
        {tokens.map((token) => (
          <Token key={token.id} token={token} />
        ))}
        {pieces.map((piece) => (
          <Piece
            key={piece.id}
            piece={piece}
            halo={lit(piece.id) ? "bright" : layers.choosing(piece.id) ? "faint" : null}
            path={moves.findLast((move) => move.piece === piece.id)?.path}
          />
        ))}
        {placed(ghosts).map(([key, piece]) => (
          <Piece key={key} piece={{ ...piece, concealed: true }} halo="bright" />
        ))}
        {drawings.map(([key, drawing]) => (
          <Sketch key={key} drawing={drawing} />
        ))}
        {events.map(
          ([key, event]) => event.kind === "strike" && <Tracer key={key} strike={event} />,
        )}
        <Pointer table={table} pieces={pieces} />
        <Projector anchors={anchors} />
      </Canvas>
      <div className="tags" aria-hidden="true">
        <CornerTags anchors={anchors} table={table} />
        {tokens.map((token) => (
          <TokenTag key={token.id} anchors={anchors} token={token} />
        ))}
        {pieces.map((piece) => (
          <PieceTag
            key={piece.id}
            anchors={anchors}
            piece={piece}
            named={lit(piece.id)}
            numbered={every(view, "seat").length > 2}
          />
        ))}
        {drawings.map(
          ([key, drawing]) =>
            drawing.label && <DrawingTag key={key} anchors={anchors} drawing={drawing} />,
        )}
      </div>
      <div className="table-tools">
        <button type="button" onClick={() => setShot({ overhead: false })}>
          My side
        </button>
        <button type="button" title="Key: T" onClick={() => setShot({ overhead: true })}>
          Top-down
        </button>
        <button
          type="button"
          title="Key: R. A solid roof can be clicked to stand on."
          onClick={() => setRoofs(NEXT_ROOFS[roofs])}
        >
          Roofs: {roofs}
        </button>
        <button type="button" onClick={() => setPlain(!plain)}>
          Quality: {plain ? "low" : "high"}
        </button>
      </div>
    </>
  );
}
