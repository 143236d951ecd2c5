import { memo, useMemo } from "react";
import { DoubleSide, ShapeGeometry } from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import type { Point } from "../../protocol";
import type { Drawing } from "../layers";
import { INCH, raised } from "../measure";
import { shapeOf, toScene, useDisposed } from "./space";

/** Keeps drawings clear of the surface that they lie on. */
const LIFT = 8;
const WIDTHS = { line: 3.5, fire: 1.8, dashes: 2, fault: 2, area: 2, outline: 1.3 };

/** A line of constant width on the screen. Only an outline can be hidden by terrain. */
export function useLine({ shape, points, colour }: Drawing): Line2 {
  const material = useDisposed(
    useMemo(
      () =>
        new LineMaterial({
          color: colour,
          linewidth: WIDTHS[shape],
          dashed: shape === "dashes" || shape === "fault",
          dashSize: 0.3,
          gapSize: 0.2,
          transparent: true,
          opacity: shape === "outline" ? 0.6 : 0.95,
          depthTest: shape === "outline",
        }),
      [shape, colour],
    ),
  );
  const line = useMemo(() => {
    const closed =
      shape === "area" || shape === "outline" ? [...points, ...points.slice(0, 1)] : points;
    const geometry = new LineGeometry().setFromPoints(
      closed.map((point) => toScene(raised(point, LIFT))),
    );
    return new Line2(geometry, material).computeLineDistances();
  }, [shape, points, material]);
  useDisposed(line.geometry);
  return line;
}

function Stroke({ drawing }: { drawing: Drawing }) {
  return <primitive object={useLine(drawing)} renderOrder={5} />;
}

function Wash({ points, colour }: { points: Point[]; colour: string }) {
  const geometry = useDisposed(useMemo(() => new ShapeGeometry(shapeOf(points)), [points]));
  return (
    <mesh geometry={geometry} position-z={((points[0]?.[2] ?? 0) + LIFT) / INCH}>
      <meshBasicMaterial
        color={colour}
        transparent
        opacity={0.12}
        depthWrite={false}
        side={DoubleSide}
      />
    </mesh>
  );
}

/** Drawings are small and made afresh by each render, so they are compared by content. */
export const Sketch = memo(
  function Sketch({ drawing }: { drawing: Drawing }) {
    if (drawing.points.length < 2) return null;
    return (
      <>
        <Stroke drawing={drawing} />
        {drawing.shape === "area" && <Wash points={drawing.points} colour={drawing.colour} />}
      </>
    );
  },
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);
