import { Canvas } from "@react-three/fiber";
import type { MapReview } from "../../protocol";
import { Camera, type Shot } from "../../table/scene/Camera";
import { Ground } from "../../table/scene/Ground";
import { Lights } from "../../table/scene/Lights";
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
      <Lights />
      <Camera table={table} bearing={FROM_THE_SOUTH} shot={WHOLE_TABLE} />
      <Ground table={table} plain />
      <Terrain table={table} roofs="solid" pieces={[]} />
      {zones.map((zone) => (
        <Volume key={zone.id} zone={zone} />
      ))}
    </Canvas>
  );
}
