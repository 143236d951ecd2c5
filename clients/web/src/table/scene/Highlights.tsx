/** Flat marks that come in numbers, each kind in one draw call. */
import { useThree } from "@react-three/fiber";
import { memo, type ReactNode, useLayoutEffect, useRef } from "react";
import { Color, type InstancedMesh, Matrix4 } from "three";
import { ACCENT, DANGER } from "../../match/colours";
import type { Point } from "../../protocol";
import type { Field } from "../layers";
import type { Halo } from "../layout";
import { INCH, raised } from "../measure";
import type { Standing } from "../standing";
import { toScene } from "./space";

const HALO_COLOURS: Record<Halo, string> = {
  lit: "#ffffff",
  threatened: DANGER,
  offered: "#3f9c90",
};
const HALO_MARGIN = 0.3 * INCH;
const LIFT = 10;

interface Decal {
  at: Point;
  size: number;
  colour: string;
}

function Decals({
  decals,
  order,
  children,
}: {
  decals: Decal[];
  order: number;
  children: ReactNode;
}) {
  const mesh = useRef<InstancedMesh>(null);
  const invalidate = useThree((state) => state.invalidate);
  useLayoutEffect(() => {
    if (!mesh.current) return;
    for (const [index, { at, size, colour }] of decals.entries()) {
      const matrix = new Matrix4().makeScale(size / INCH, size / INCH, 1);
      mesh.current.setMatrixAt(index, matrix.setPosition(toScene(raised(at, LIFT))));
      mesh.current.setColorAt(index, new Color(colour));
    }
    mesh.current.instanceMatrix.needsUpdate = true;
    if (mesh.current.instanceColor) mesh.current.instanceColor.needsUpdate = true;
    invalidate();
  }, [decals, invalidate]);
  // The buffers grow by doubling, so that the mesh is seldom made again.
  const room = 2 ** Math.ceil(Math.log2(Math.max(decals.length, 64)));
  return (
    <instancedMesh
      key={room}
      ref={mesh}
      args={[undefined, undefined, room]}
      count={decals.length}
      visible={decals.length > 0}
      frustumCulled={false}
      renderOrder={order}
    >
      {children}
    </instancedMesh>
  );
}

export function Halos(props: { pieces: Standing[]; ghosts: Standing[]; halos: Map<string, Halo> }) {
  const around = ({ at, radius }: Standing, halo: Halo | undefined): Decal[] =>
    halo ? [{ at, size: radius + HALO_MARGIN, colour: HALO_COLOURS[halo] }] : [];
  const decals = [
    ...props.pieces.flatMap((piece) => around(piece, props.halos.get(piece.id))),
    ...props.ghosts.flatMap((ghost) => around(ghost, "lit")),
  ];
  return (
    <Decals decals={decals} order={4}>
      <ringGeometry args={[0.86, 1, 32]} />
      <meshBasicMaterial transparent opacity={0.9} depthTest={false} />
    </Decals>
  );
}

export const FieldOfView = memo(function FieldOfView({ field: { field, step } }: { field: Field }) {
  return (
    <Decals decals={field.map((at) => ({ at, size: step, colour: ACCENT }))} order={-1}>
      <planeGeometry args={[0.94, 0.94]} />
      <meshBasicMaterial transparent opacity={0.3} depthWrite={false} />
    </Decals>
  );
});
