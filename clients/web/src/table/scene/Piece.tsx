import { useRef } from "react";
import { type Group, MathUtils } from "three";
import { ACCENT, seatColour } from "../../match/colours";
import type { Point, TokenView } from "../../protocol";
import { distance, INCH, pathLength, pointAlong } from "../measure";
import type { Standing } from "../standing";
import { useAnimation } from "./animation";
import { figureOf } from "./figures";
import { toScene } from "./space";

const MOVE_MS = 550;

interface Props {
  piece: Standing;
  halo: "bright" | "faint" | null;
  /** The way that it has just come. */
  path?: Point[];
}

export function Piece({ piece, halo, path = [] }: Props) {
  const group = useRef<Group>(null);
  const end = path.at(-1);
  useAnimation(end && distance(end, piece.at) < INCH ? path : undefined, MOVE_MS, (share) => {
    const onTheWay =
      share < 1 && pointAlong(path, MathUtils.smoothstep(share, 0, 1) * pathLength(path));
    group.current?.position.copy(toScene(onTheWay || piece.at));
  });
  const inner = piece.radius / INCH + 0.2;
  return (
    <group ref={group} rotation-z={MathUtils.degToRad(piece.facing ?? 0)}>
      <mesh geometry={figureOf(piece)}>
        <meshLambertMaterial
          key={String(piece.concealed)}
          vertexColors
          transparent={piece.concealed}
          opacity={piece.concealed ? 0.5 : 1}
        />
      </mesh>
      {halo && (
        <mesh position-z={0.04} renderOrder={2}>
          <ringGeometry args={[inner, inner + (halo === "bright" ? 0.14 : 0.06), 32]} />
          <meshBasicMaterial
            color={halo === "bright" ? "#ffffff" : ACCENT}
            transparent
            opacity={0.85}
            depthTest={false}
          />
        </mesh>
      )}
    </group>
  );
}

export function Token({ token: { at, radius, seat } }: { token: TokenView }) {
  const size = Math.min(radius / INCH, 0.8);
  const colour = seat === null ? ACCENT : seatColour(seat);
  return (
    <mesh position={toScene(at).add({ x: 0, y: 0, z: 0.25 })} rotation-x={Math.PI / 2}>
      <cylinderGeometry args={[size * 0.7, size, 0.5, 6]} />
      <meshLambertMaterial color={colour} emissive={colour} emissiveIntensity={0.15} flatShading />
    </mesh>
  );
}
