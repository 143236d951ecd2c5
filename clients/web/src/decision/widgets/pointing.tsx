/** The widgets whose value is one point of the table. */
import { ACCENT, DANGER } from "../../match/colours";
import type { Point, PointParameter, TemplateParameter } from "../../protocol";
import { type Aim, type Drawing, useLayer } from "../../table/layers";
import {
  bearing,
  circle,
  distance,
  INCH,
  inches,
  laidAt,
  nearestAlong,
  pathLength,
  pointAlong,
  rounded,
} from "../../table/measure";
import { PointFields, type WidgetProps } from "./fields";

const aimed = ({ at, piece }: Aim): Point => piece?.at ?? at;

const reachOf = (origin: Point | null, reach: number | null): Drawing[] =>
  origin && reach ? [{ shape: "outline", points: circle(origin, reach), colour: ACCENT }] : [];

export function PointWidget({
  parameter: { origin, reach, along, radius },
  value,
  active,
  onChange,
}: WidgetProps<PointParameter>) {
  const slide = (length: number) => onChange(rounded(pointAlong(along, length) ?? value));
  const click = (aim: Aim) =>
    along.length ? slide(nearestAlong(along, aim.at)) : onChange(aimed(aim));
  useLayer({
    drawings: [
      ...reachOf(origin, reach),
      { shape: "dashes", points: along, colour: ACCENT },
      { shape: "area", points: circle(value, radius || INCH / 3), colour: ACCENT },
    ],
    ground: active ? { click } : undefined,
  });
  if (along.length === 0) {
    return (
      <>
        <p className="hint">
          Click the table. {origin && `${inches(distance(origin, value))} away.`}
        </p>
        <PointFields value={value} onChange={onChange} />
      </>
    );
  }
  const length = Math.round(nearestAlong(along, value));
  return (
    <div className="row">
      <input
        type="range"
        className="grow"
        aria-label="Distance along the path"
        aria-valuetext={inches(length)}
        max={Math.ceil(pathLength(along) / 10) * 10}
        step={10}
        value={length}
        onChange={({ target }) => slide(target.valueAsNumber)}
      />
      <span className="figure">{inches(length)}</span>
    </div>
  );
}

export function TemplateWidget({
  parameter: { origin, reach, outline, anchor },
  value,
  active,
  onChange,
}: WidgetProps<TemplateParameter>) {
  const points = laidAt(outline, anchor === "aim" ? value : origin, bearing(origin, value) ?? 0);
  useLayer({
    drawings: [
      ...(anchor === "aim" ? reachOf(origin, reach) : []),
      { shape: "area", points, colour: DANGER },
    ],
    ground: active ? { click: (aim) => onChange(aimed(aim)) } : undefined,
  });
  return (
    <>
      <p className="hint">
        Click the table or a piece to aim. {inches(distance(origin, value))} away.
      </p>
      <PointFields value={value} onChange={onChange} />
    </>
  );
}
