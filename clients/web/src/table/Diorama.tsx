import { Canvas } from "@react-three/fiber";
import { useMemo } from "react";
import { useSteady } from "../browser/steady";
import { useScreen } from "../match/screen";
import { every } from "../match/view";
import { placed } from "../panels/marks";
import type { TableView } from "../protocol";
import type { Happenings } from "./happenings";
import type { Layout } from "./layout";
import { Anchors, Projector } from "./scene/anchors";
import { Camera, type Shot } from "./scene/Camera";
import { Flash, Tracer } from "./scene/Effects";
import { Ground } from "./scene/Ground";
import { FieldOfView, Halos } from "./scene/Highlights";
import { Lights } from "./scene/Lights";
import { Piece } from "./scene/Piece";
import { Pointer } from "./scene/Pointer";
import { Sketch } from "./scene/Sketch";
import { Stencils } from "./scene/Stencils";
import { type Roofs, Terrain } from "./scene/Terrain";
import { Tokens } from "./scene/Tokens";
import { Volume } from "./scene/Volume";
import { CornerTags, DrawingTag, PieceTag, TokenTag, usualStates } from "./Tags";

interface Props {
  table: TableView;
  layout: Layout;
  happenings: Happenings;
  plain: boolean;
  roofs: Roofs;
  bearing: number;
  shot: Shot;
}

/** The table in three dimensions, drawn only when something changes, and the words pinned to it. */
export function Diorama({ table, layout, happenings, plain, roofs, bearing, shot }: Props) {
  const { view } = useScreen();
  const anchors = useMemo(() => new Anchors(), []);
  const inSight = ({ id }: { id: string }) => shot.of !== "eye" || shot.piece.id !== id;
  const [pieces, ghosts] = [layout.pieces.filter(inSight), layout.ghosts.filter(inSight)];
  const drawings = placed(layout.drawings);
  const tokens = useSteady(every(view, "token"));
  const zones = useSteady(every(view, "zone"));
  const usual = usualStates(pieces);
  const moves = happenings.events.filter((event) => event.kind === "movement");
  const strikes = happenings.events.filter((event) => event.kind === "strike");

  return (
    <>
      <Canvas
        key={String(plain)}
        frameloop="demand"
        flat
        dpr={plain ? 1 : [1, 2]}
        gl={{ antialias: !plain }}
        camera={{ up: [0, 0, 1], far: 600 }}
        role="img"
        aria-label="The table"
      >
        <Lights />
        <Camera table={table} bearing={bearing} shot={shot} />
        <Ground table={table} plain={plain} />
        <Terrain table={table} roofs={roofs} pieces={[...pieces, ...ghosts]} />
        {zones.map((zone) => zone.height > 0 && <Volume key={zone.id} zone={zone} />)}
        <Stencils table={table} zones={zones} tokens={tokens} bearing={bearing} />
        {layout.field && <FieldOfView field={layout.field} />}
        {tokens.length > 0 && <Tokens tokens={tokens} />}
        {pieces.map((piece) => (
          <Piece
            key={piece.id}
            piece={piece}
            anchors={anchors}
            xray={!plain && shot.of !== "eye"}
            path={moves.findLast((move) => move.piece === piece.id)?.path}
          />
        ))}
        {placed(ghosts).map(([key, piece]) => (
          <Piece key={key} piece={{ ...piece, concealed: true }} xray={!plain} />
        ))}
        <Halos pieces={pieces} ghosts={ghosts} halos={layout.halos} />
        {drawings.map(([key, drawing]) => (
          <Sketch key={key} drawing={drawing} />
        ))}
        {placed(strikes).map(([key, strike]) => (
          <Tracer key={key} strike={strike} />
        ))}
        {happenings.changes.map((change) => (
          <Flash key={change.piece.id} change={change} />
        ))}
        <Pointer table={table} pieces={pieces} />
        <Projector anchors={anchors} />
      </Canvas>
      <div ref={anchors.sheet} className="tags" aria-hidden="true">
        <CornerTags anchors={anchors} table={table} />
        {tokens.map((token) => (
          <TokenTag key={token.id} anchors={anchors} token={token} />
        ))}
        {pieces.map((piece) => (
          <PieceTag
            key={piece.id}
            anchors={anchors}
            piece={piece}
            named={layout.named.has(piece.id)}
            usual={usual}
            numbered={every(view, "seat").length > 2}
          />
        ))}
        {drawings.map(
          ([key, drawing]) =>
            drawing.label && <DrawingTag key={key} anchors={anchors} drawing={drawing} />,
        )}
      </div>
    </>
  );
}
