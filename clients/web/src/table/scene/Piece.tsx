import { useRef } from "react";
import { Color, GreaterDepth, type Group, MathUtils } from "three";
import { ACCENT, seatColour } from "../../match/colours";
import type { Point, TokenView } from "../../protocol";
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
            color={new Color(seatColour(piece.seat)).multiplyScalar(0.45)}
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

/** An objective stands out as a beacon. Scenery, such as a door, is only a stud in the floor. */
export function Token({ token: { at, radius, seat, scenery } }: { token: TokenView }) {
  const [size, height] = scenery ? [0.25, 0.05] : [Math.min(radius / INCH, 0.8), 0.5];
  const colour = seat === null && !scenery ? ACCENT : seatColour(seat);
  return (
    <mesh position={toScene(at).add({ x: 0, y: 0, z: height / 2 })} rotation-x={Math.PI / 2}>
      <cylinderGeometry args={[size * 0.7, size, height, 6]} />
      <meshLambertMaterial color={colour} emissive={colour} emissiveIntensity={0.15} flatShading />
    </mesh>
  );
}
