import { useFrame, useThree } from "@react-three/fiber";
import { useEffect, useMemo, useRef } from "react";
import {
  CanvasTexture,
  type Mesh,
  MeshLambertMaterial,
  Ray,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
} from "three";
import { placed } from "../../panels/marks";
import type { TableView } from "../../protocol";
import { raised } from "../measure";
import { type Standing, stature } from "../standing";
import { paint, toScene, useDisposed } from "./space";
import { type Storey, storeysOf } from "./storeys";

/** "auto" fades a roof while it hides a piece. A click passes through a faded roof. */
export type Roofs = "auto" | "hidden" | "solid";

interface Fading {
  roofs: Roofs;
  pieces: Standing[];
}

/** Seams an inch apart, which carry the ground's grid up walls and over roofs. */
function panelling(): Texture {
  const canvas = paint(32, 32, (pen) => {
    pen.fillStyle = "#dedede";
    pen.fillRect(0, 0, 32, 32);
    pen.fillStyle = "#fff";
    pen.fillRect(1, 1, 30, 30);
  });
  return Object.assign(new CanvasTexture(canvas), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    colorSpace: SRGBColorSpace,
  });
}

export function Terrain({ table, ...fading }: Fading & { table: TableView }) {
  const storeys = useMemo(() => storeysOf(table), [table]);
  const map = useDisposed(useMemo(panelling, []));
  const invalidate = useThree((state) => state.invalidate);
  useEffect(() => invalidate());
  return placed(storeys).map(([key, storey]) => (
    <StoreyMesh key={key} storey={storey} map={map} {...fading} />
  ));
}

function StoreyMesh({ storey, map, roofs, pieces }: Fading & { storey: Storey; map: Texture }) {
  const mesh = useRef<Mesh>(null);
  const { roof } = storey;
  const material = useDisposed(
    useMemo(() => new MeshLambertMaterial({ map, vertexColors: true }), [map]),
  );

  useFrame(({ camera }) => {
    const hides = (piece: Standing) => {
      const chest = toScene(raised(piece.at, stature(piece) / 2));
      return (
        roof && new Ray(chest, camera.position.clone().sub(chest).normalize()).intersectsBox(roof)
      );
    };
    const faded = roof !== null && (roofs === "hidden" || (roofs === "auto" && pieces.some(hides)));
    if (material.transparent !== faded)
      Object.assign(material, { transparent: faded, needsUpdate: true });
    material.opacity = faded ? 0.16 : 1;
    material.depthWrite = !faded;
    if (mesh.current) mesh.current.userData.surface = !faded;
  });

  return (
    <>
      <mesh ref={mesh} geometry={useDisposed(storey.solid)} material={material} />
      <lineSegments geometry={useDisposed(storey.edges)}>
        <lineBasicMaterial color="#cfe6ff" transparent opacity={0.16} depthWrite={false} />
      </lineSegments>
    </>
  );
}
