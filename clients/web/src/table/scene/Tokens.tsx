import { useMemo } from "react";
import { type BufferGeometry, CylinderGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { ACCENT, seatColour } from "../../match/colours";
import type { TokenView } from "../../protocol";
import { INCH } from "../measure";
import { painted, toScene, useDisposed } from "./space";

const FITTING = "#5d6b7c";

/** An objective stands out as a beacon. Scenery, such as a lift, is only a plate in the floor. */
function token({ at, radius, seat, scenery }: TokenView): BufferGeometry {
  const { x, y, z } = toScene(at);
  const size = radius / INCH;
  const [shape, colour] = scenery
    ? [new CylinderGeometry(size, size, 0.1, 16), FITTING]
    : [
        new CylinderGeometry(0.7 * Math.min(size, 0.8), Math.min(size, 0.8), 0.5, 6).translate(
          0,
          0.25,
          0,
        ),
        seat === null ? ACCENT : seatColour(seat),
      ];
  return painted(shape.rotateX(Math.PI / 2).translate(x, y, z), colour);
}

/** One or more tokens, in one draw call. */
export function Tokens({ tokens }: { tokens: TokenView[] }) {
  return (
    <mesh geometry={useDisposed(useMemo(() => mergeGeometries(tokens.map(token)), [tokens]))}>
      <meshLambertMaterial vertexColors flatShading />
    </mesh>
  );
}
