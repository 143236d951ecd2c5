import { useRef } from "react";
import { Color, GreaterDepth, type Group, MathUtils } from "three";
import { livery, seatColour } from "../../match/colours";
import type { Point } from "../../protocol";
import { distance, INCH, pathLength, pointAlong } from "../measure";
import type { Standing } from "../standing";
import type { Anchors } from "./anchors";
import { useAnimation } from "./animation";
import { figureOf } from "./figures";
import { toScene } from "./space";

const MOVE_MS = 550;

interface Props {
  piece: Standing;
  /** Whether its silhouette shows through scenery. */
  xray: boolean;
  /** The way that it has just come. */
  path?: Point[];
  anchors?: Anchors;
}

/** Scenery is drawn first, then silhouettes where it is in front, then the pieces themselves. */
export function Piece({ piece, xray, path = [], anchors }: Props) {
  const group = useRef<Group>(null);
  const end = path.at(-1);
  useAnimation(end && distance(end, piece.at) < INCH ? path : undefined, MOVE_MS, (share) => {
    const onTheWay =
      share < 1 && pointAlong(path, MathUtils.smoothstep(share, 0, 1) * pathLength(path));
    const place = toScene(onTheWay || piece.at);
    group.current?.position.copy(place);
    anchors?.strays.set(piece.id, place.sub(toScene(piece.at)));
  });
  const geometry = figureOf(piece);
  return (
    <group ref={group} rotation-z={MathUtils.degToRad(piece.facing ?? 0)}>
      {xray && (
        <mesh geometry={geometry} renderOrder={1}>
          <meshBasicMaterial
            color={new Color(seatColour(livery(piece))).multiplyScalar(0.45)}
            depthFunc={GreaterDepth}
            depthWrite={false}
          />
        </mesh>
      )}
      <mesh geometry={geometry} renderOrder={2}>
        <meshLambertMaterial
          key={String(piece.concealed)}
          vertexColors
          transparent={piece.concealed}
          opacity={piece.concealed ? 0.65 : 1}
        />
      </mesh>
    </group>
  );
}
