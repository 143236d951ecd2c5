import { useMemo } from "react";
import { type BufferGeometry, CylinderGeometry, RingGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { ACCENT, seatColour } from "../../match/colours";
import type { TokenView } from "../../protocol";
import { INCH } from "../measure";
import { painted, toScene, useDisposed } from "./space";

const FITTING = "#b39a55";

/** An objective stands out as a beacon. Scenery, such as a lift, is only a ring on the floor. */
function token({ at, radius, seat, scenery }: TokenView): BufferGeometry {
  const { x, y, z } = toScene(at);
  const size = radius / INCH;
  if (scenery)
    return painted(new RingGeometry(size - 0.08, size, 24).translate(x, y, z + 0.05), FITTING);
  const foot = Math.min(size, 0.8);
  const beacon = new CylinderGeometry(0.7 * foot, foot, 0.5, 6).rotateX(Math.PI / 2);
  return painted(beacon.translate(x, y, z + 0.25), seat === null ? ACCENT : seatColour(seat));
}

/** One or more tokens, in one draw call. */
export function Tokens({ tokens }: { tokens: TokenView[] }) {
  return (
    <mesh geometry={useDisposed(useMemo(() => mergeGeometries(tokens.map(token)), [tokens]))}>
      <meshLambertMaterial vertexColors flatShading />
    </mesh>
  );
}
