import { useThree } from "@react-three/fiber";
import { useEffect, useEffectEvent, useMemo } from "react";
import { Box3, MathUtils, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { TableView } from "../../protocol";
import { toScene } from "./space";

const TILT = MathUtils.degToRad(38);
/** Looking exactly down would leave the camera with no bearing. */
const OVERHEAD = 0.001;
const FARTHEST = 300;
/** The share of the screen that the whole table may fill. */
const FILL = 0.97;

interface Props {
  table: TableView;
  /** The edge that the camera stands behind. */
  bearing: number;
  /** Each new object frames the table afresh. */
  shot: { overhead: boolean };
}

export function Camera({ table: { width, depth }, bearing, shot }: Props) {
  const camera = useThree((state) => state.camera);
  const get = useThree((state) => state.get);
  const controls = useMemo(
    () =>
      Object.assign(new OrbitControls(camera), {
        screenSpacePanning: false,
        zoomToCursor: true,
        minDistance: 5,
        maxDistance: FARTHEST,
        maxPolarAngle: 1.5,
      }),
    [camera],
  );

  const redraw = useEffectEvent(() => get().invalidate());
  useEffect(() => {
    controls.connect(get().gl.domElement);
    controls.addEventListener("change", redraw);
    get().set({ controls });
    return () => {
      controls.removeEventListener("change", redraw);
      controls.disconnect();
    };
  }, [controls, get]);

  useEffect(() => {
    const [tilt, turn] = [shot.overhead ? OVERHEAD : TILT, MathUtils.degToRad(bearing)];
    const away = new Vector3(
      Math.cos(turn) * Math.sin(tilt),
      Math.sin(turn) * Math.sin(tilt),
      Math.cos(tilt),
    );
    const corners = [0, width].flatMap((x) => [0, depth].map((y) => toScene([x, y, 0])));
    const screen = new Box3(new Vector3(-FILL, -FILL, -1), new Vector3(FILL, FILL, 1));
    controls.target.copy(toScene([width / 2, depth / 2, 0]));
    for (let range = 20; range < FARTHEST; range *= 1.02) {
      camera.position.copy(controls.target).addScaledVector(away, range);
      camera.lookAt(controls.target);
      camera.updateMatrixWorld();
      if (corners.every((corner) => screen.containsPoint(corner.clone().project(camera)))) break;
    }
    controls.update();
    get().invalidate();
  }, [camera, controls, get, width, depth, bearing, shot]);

  return null;
}
