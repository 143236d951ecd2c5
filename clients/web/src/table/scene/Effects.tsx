/** What flashes up on the table and is gone. */
import { useMemo, useRef } from "react";
import type { CylinderGeometry, Mesh, MeshBasicMaterial } from "three";
import type { Change } from "../../match/changes";
import { DANGER } from "../../match/colours";
import type { Strike } from "../../protocol";
import { distance, INCH } from "../measure";
import { useAnimation } from "./animation";
import { useLine } from "./Sketch";
import { toScene } from "./space";

const TRACER_MS = 1000;
const FLASH_MS = 1200;
const FLASH_COLOURS = { revealed: "#c3a6ff", hurt: "#f2c14e", fell: DANGER };

/** A shot or a blow: bolts that run from one end to the other. */
export function Tracer({ strike }: { strike: Strike }) {
  const points = useMemo(() => [strike.origin, strike.target], [strike]);
  const line = useLine({ shape: "dashes", points, colour: "#ffe2a8" });
  const length = distance(strike.origin, strike.target) / INCH;
  useAnimation(strike, TRACER_MS, (share) => {
    line.visible = share < 1;
    Object.assign(line.material, {
      linewidth: 4,
      dashSize: length / 6,
      gapSize: length / 3,
      dashOffset: -share * length * 3,
      opacity: 1 - share ** 4,
    });
  });
  return <primitive object={line} renderOrder={5} />;
}

/** A column of light on a piece that is revealed, hurt or brought down. */
export function Flash({ change }: { change: Change }) {
  const mesh = useRef<Mesh<CylinderGeometry, MeshBasicMaterial>>(null);
  const { at, radius } = change.piece;
  useAnimation(change, FLASH_MS, (share) => {
    if (!mesh.current) return;
    const width = (radius / INCH) * (1 + 2.5 * share);
    mesh.current.visible = share < 1;
    mesh.current.scale.set(width, 6 * (1 - share), width);
    mesh.current.material.opacity = 0.7 * (1 - share);
  });
  return (
    at && (
      <mesh ref={mesh} position={toScene(at)} rotation-x={Math.PI / 2} renderOrder={5}>
        <cylinderGeometry args={[1, 1, 1, 24, 1, true]} />
        <meshBasicMaterial color={FLASH_COLOURS[change.kind]} transparent depthWrite={false} />
      </mesh>
    )
  );
}
