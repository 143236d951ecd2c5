import { useThree } from "@react-three/fiber";
import { useEffect, useMemo, useRef } from "react";
import { Box3, MathUtils, type PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { useKeys } from "../../browser/keys";
import type { TableView } from "../../protocol";
import { bearing as bearingOf, raised } from "../measure";
import type { Standing } from "../standing";
import { toScene } from "./space";

/** What the camera looks at. Each new object frames it afresh. */
export type Shot =
  { of: "side" | "top" } | { of: "piece"; piece: Standing } | { of: "eye"; piece: Standing };

/** Degrees from straight down. Looking exactly down would leave the camera with no bearing. */
const TILTS = { side: 32, top: 0.05, piece: 48, eye: 90 };
const CLOSE_UP = 26;
const FARTHEST = 300;
/** Pixels kept clear for the tools, and for the pieces and tags on the far edge. */
const MARGINS = { foot: 64, head: 36 };
const UP = new Vector3(0, 0, 1);

const ORBITING = {
  minDistance: 5,
  maxPolarAngle: 1.5,
  enablePan: true,
  enableZoom: true,
  rotateSpeed: 1,
};
/** Orbiting a point just ahead of the eye is looking about. */
const LOOKING = {
  minDistance: 0,
  maxPolarAngle: 3,
  enablePan: false,
  enableZoom: false,
  rotateSpeed: -0.3,
};

function frame(controls: OrbitControls, table: TableView, bearing: number, shot: Shot): void {
  const camera = controls.object as PerspectiveCamera;
  const middle = [table.width / 2, table.depth / 2, 0] satisfies Standing["at"];
  const eye = shot.of === "eye";
  const behind = eye ? (shot.piece.facing ?? bearingOf(shot.piece.at, middle) ?? 0) + 180 : bearing;
  const [tilt, turn] = [MathUtils.degToRad(TILTS[shot.of]), MathUtils.degToRad(behind)];
  const away = new Vector3(
    Math.cos(turn) * Math.sin(tilt),
    Math.sin(turn) * Math.sin(tilt),
    Math.cos(tilt),
  );
  const standOff = (range: number) => {
    camera.position.copy(controls.target).addScaledVector(away, range);
    camera.lookAt(controls.target);
    camera.updateMatrixWorld();
  };

  Object.assign(controls, eye ? LOOKING : ORBITING);
  Object.assign(
    camera,
    eye ? { fov: 65, near: 0.1 } : { fov: 32, near: 1 },
  ).updateProjectionMatrix();
  camera.clearViewOffset();
  if ("piece" in shot) {
    controls.target.copy(toScene(raised(shot.piece.at, eye ? shot.piece.height * 0.9 : 0)));
    standOff(eye ? 0.05 : CLOSE_UP);
  } else {
    const corners = [0, table.width].flatMap((x) =>
      [0, table.depth].map((y) => toScene([x, y, 0])),
    );
    const pixel = 2 / (controls.domElement?.clientHeight || 800);
    const [foot, head] = [-1 + MARGINS.foot * pixel, 1 - MARGINS.head * pixel];
    const drawn = new Box3();
    controls.target.copy(toScene(middle));
    for (let range = CLOSE_UP; range < FARTHEST; range *= 1.01) {
      standOff(range);
      drawn.setFromPoints(corners.map((corner) => corner.clone().project(camera)));
      if (drawn.max.x < 0.95 && drawn.max.y - drawn.min.y < head - foot) break;
    }
    // Perspective draws the near half larger, so the picture is slid until it is central.
    const drop = (drawn.min.y + drawn.max.y - foot - head) / 4;
    camera.setViewOffset(camera.aspect, 1, 0, -drop, camera.aspect, 1);
  }
  controls.update();
}

interface Props {
  table: TableView;
  /** The edge that the camera stands behind. */
  bearing: number;
  shot: Shot;
}

export function Camera({ table, bearing, shot }: Props) {
  const camera = useThree((state) => state.camera);
  const size = useThree((state) => state.size);
  const get = useThree((state) => state.get);
  const controls = useMemo(
    () =>
      Object.assign(new OrbitControls(camera), {
        screenSpacePanning: false,
        zoomToCursor: true,
        maxDistance: FARTHEST,
      }),
    [camera],
  );
  /** The shot that the player has since moved away from. A new size or terrain leaves it be. */
  const steered = useRef<Shot | null>(null);

  useEffect(() => {
    const redraw = () => get().invalidate();
    controls.connect(get().gl.domElement);
    controls.addEventListener("change", redraw);
    return () => {
      controls.removeEventListener("change", redraw);
      controls.disconnect();
    };
  }, [controls, get]);

  useEffect(() => {
    if (steered.current !== shot && size.width > 0) frame(controls, table, bearing, shot);
    get().invalidate();
    const steer = () => {
      steered.current = shot;
    };
    controls.addEventListener("change", steer);
    return () => controls.removeEventListener("change", steer);
  }, [controls, get, table, bearing, shot, size]);

  const nudge = (turn: number, zoom: number) => () => {
    camera.position
      .sub(controls.target)
      .applyAxisAngle(UP, turn)
      .multiplyScalar(zoom)
      .add(controls.target);
    controls.update();
  };
  const closer = nudge(0, 0.85);
  useKeys(
    { "[": nudge(-0.2, 1), "]": nudge(0.2, 1), "+": closer, "=": closer, "-": nudge(0, 1.18) },
    true,
  );
  return null;
}
