/** The widgets whose value is one point of the table. */
import { useState } from "react";
import { ACCENT, DANGER } from "../../match/colours";
import { useScreen } from "../../match/screen";
import { aidsOf, every } from "../../match/view";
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
import { standing, under } from "../../table/standing";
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
  const { measuring } = aidsOf(useScreen().view);
  const slide = (length: number) => onChange(rounded(pointAlong(along, length) ?? value));
  const click = (aim: Aim) =>
    along.length ? slide(nearestAlong(along, aim.at)) : onChange(aimed(aim));
  useLayer({
    drawings: [
      ...(measuring ? reachOf(origin, reach) : []),
      { shape: "dashes", points: along, colour: ACCENT },
      { shape: "area", points: circle(value, radius || INCH / 3), colour: ACCENT },
    ],
    ground: active ? { click } : undefined,
  });
  if (along.length === 0) {
    return (
      <>
        <p className="hint">
          Click the table. {origin && measuring && `${inches(distance(origin, value))} away.`}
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
  const { view } = useScreen();
  const { measuring } = aidsOf(view);
  const [hovered, setHovered] = useState<Point | null>(null);
  const laid = (aim: Point) =>
    laidAt(outline, anchor === "aim" ? aim : origin, bearing(origin, aim) ?? 0);
  const trial = hovered && measuring ? laid(hovered) : null;
  const pieces = standing(every(view, "piece"));
  useLayer({
    rank: 1,
    drawings: [
      ...(anchor === "aim" && measuring ? reachOf(origin, reach) : []),
      { shape: "area", points: laid(value), colour: DANGER },
      { shape: "dashes", points: trial ? [...trial, ...trial.slice(0, 1)] : [], colour: "#ffffff" },
    ],
    chosen: trial ? under(trial, pieces) : [],
    ground: active
      ? { click: (aim) => onChange(aimed(aim)), hover: (aim) => setHovered(aim && aimed(aim)) }
      : undefined,
  });
  return (
    <>
      <p className="hint">
        Click the table or a piece to aim. {measuring && `${inches(distance(origin, value))} away.`}
      </p>
      <PointFields value={value} onChange={onChange} />
    </>
  );
}
