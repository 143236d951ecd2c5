/** A zone with height: its floor, a curtain along its edge, and what it is filled with. */
import { useMemo } from "react";
import { DoubleSide } from "three";
import type { ZoneView } from "../../protocol";
import { volumeOf } from "./fillings";
import { useDisposed } from "./space";

export function Volume({ zone }: { zone: ZoneView }) {
  return (
    <mesh geometry={useDisposed(useMemo(() => volumeOf(zone), [zone]))} renderOrder={3}>
      <meshLambertMaterial
        vertexColors
        transparent
        depthWrite={false}
        side={DoubleSide}
        forceSinglePass
      />
    </mesh>
  );
}
