import { Canvas } from "@react-three/fiber";
import type { MapReview } from "../../protocol";
import { Camera, type Shot } from "../../table/scene/Camera";
import { Ground } from "../../table/scene/Ground";
import { Terrain } from "../../table/scene/Terrain";
import { Volume } from "../../table/scene/Volume";

const WHOLE_TABLE: Shot = { of: "side" };
const FROM_THE_SOUTH = 270;

/** The table as a match would draw it. */
export default function Preview({ review: { table, zones } }: { review: MapReview }) {
  return (
    <Canvas
      frameloop="demand"
      flat
      camera={{ up: [0, 0, 1], far: 600 }}
      role="img"
      aria-label="The table in three dimensions"
      fallback="This browser cannot draw in three dimensions."
    >
      <hemisphereLight args={["#dcebff", "#39424f", 1.7]} position={[0, 0, 1]} />
      <directionalLight color="#fff1de" intensity={1.9} position={[-0.55, -0.35, 0.8]} />
      <Camera table={table} bearing={FROM_THE_SOUTH} shot={WHOLE_TABLE} />
      <Ground table={table} plain />
      <Terrain table={table} roofs="solid" pieces={[]} />
      {zones.map((zone) => (
        <Volume key={zone.id} zone={zone} />
      ))}
    </Canvas>
  );
}
