import { memo, useMemo } from "react";
import { DoubleSide, ShapeGeometry } from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { seatColour } from "../../match/colours";
import type { Point, Strike, ZoneView } from "../../protocol";
import type { Drawing } from "../layers";
import { INCH, raised } from "../measure";
import { useAnimation } from "./animation";
import { extruded, shapeOf, toScene, useDisposed } from "./space";

/** Keeps drawings clear of the surface that they lie on. */
const LIFT = 8;
const TRACER_MS = 900;
const WIDTHS = { line: 3, dashes: 2, area: 2, outline: 1.3 };

/** A line of constant width on the screen. Only an outline can be hidden by terrain. */
function useLine({ shape, points, colour }: Drawing): Line2 {
  const material = useDisposed(
    useMemo(
      () =>
        new LineMaterial({
          color: colour,
          linewidth: WIDTHS[shape],
          dashed: shape === "dashes",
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
  return <primitive object={useLine(drawing)} renderOrder={3} />;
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

export function Volume({ zone }: { zone: ZoneView }) {
  const geometry = useDisposed(useMemo(() => extruded(zone), [zone]));
  return (
    <mesh geometry={geometry}>
      <meshLambertMaterial
        color={zone.style === "woods" ? "#4f9a6a" : seatColour(zone.seat)}
        transparent
        opacity={0.25}
        depthWrite={false}
      />
    </mesh>
  );
}

/** A shot or a blow, which flashes and fades. */
export function Tracer({ strike }: { strike: Strike }) {
  const points = useMemo(() => [strike.origin, strike.target], [strike]);
  const line = useLine({ shape: "line", points, colour: "#ffe2a8" });
  useAnimation(strike, TRACER_MS, (share) => {
    line.visible = share < 1;
    line.material.opacity = 1 - share ** 2;
    line.material.linewidth = 2 + 4 * Math.abs(Math.sin(share * 3 * Math.PI));
  });
  return <primitive object={line} renderOrder={3} />;
}
