import { useState } from "react";
import { Fault } from "../../lobby/Page";
import { ACCENT } from "../../match/colours";
import type { Ask } from "../../match/connection";
import { useScreen } from "../../match/screen";
import { pieceOf } from "../../match/view";
import type { PathParameter, Point, Route } from "../../protocol";
import { type Aim, type Drawing, useLayer } from "../../table/layers";
import { circle, inches, pathLength } from "../../table/measure";
import { useLatest } from "../latest";
import { PointFields, type WidgetProps } from "./fields";

const MOST_WAYPOINTS = 16;
const SHORT = "#f2c14e";

/** A `binding` route is to become the value, so the answer must wait for it. */
export type FindRoute = (
  parameter: string,
  waypoints: Point[],
  binding: boolean,
) => ReturnType<Ask>;

interface Props extends WidgetProps<PathParameter> {
  route: FindRoute;
  /** Whether to show the piece at the path's end; a facing's widget may do that instead. */
  ghost: boolean;
}

export function PathWidget({ parameter, value, active, onChange, route, ghost }: Props) {
  const { name, start, limit } = parameter;
  const piece = pieceOf(useScreen().view, parameter.piece);
  const end = value.at(-1) ?? start;
  const [fixed, setFixed] = useState<{ waypoints: Point[]; route?: Route }>({
    waypoints: value.slice(1),
  });
  const [refusal, setRefusal] = useState<string | null>(null);
  const [hovered, setHovered] = useState<Point[] | null>(null);
  const { reply } = useLatest(hovered, (waypoints) => route(name, waypoints, false));

  const waypointsTo = ({ at, piece, shift }: Aim): Point[] => {
    const goal = piece?.at && piece.id !== parameter.piece ? piece.at : at;
    return shift ? [...fixed.waypoints.slice(0, MOST_WAYPOINTS - 1), goal] : [goal];
  };
  const fix = async (waypoints: Point[]) => {
    const found = await route(name, waypoints, true);
    setRefusal(found.type === "refused" ? found.reason : null);
    if (found.type !== "routed") return;
    setFixed({ waypoints, route: found.route });
    onChange(found.route.path);
  };

  const length = fixed.route?.length ?? pathLength(value);
  const drawings: Drawing[] = [
    { shape: "outline", points: circle(start, limit), colour: ACCENT },
    { shape: "line", points: value, colour: ACCENT },
  ];
  if (reply?.type === "routed") {
    const { path, length, arrives } = reply.route;
    const colour = arrives ? "#ffffff" : SHORT;
    drawings.push(
      { shape: "dashes", points: path, colour, label: `${inches(length)} of ${inches(limit)}` },
      { shape: "area", points: circle(path.at(-1) ?? start, piece?.radius ?? 0), colour },
    );
  }
  useLayer({
    drawings,
    ghosts: ghost && piece && length > 0 ? [{ ...piece, at: end }] : [],
    ground: active
      ? {
          click: (aim) => fix(waypointsTo(aim)),
          hover: (aim) => setHovered(aim && waypointsTo(aim)),
        }
      : undefined,
  });

  return (
    <>
      <div className="row">
        <progress className="grow" aria-label="Distance used" max={limit} value={length} />
        <output className="figure">
          {inches(length)} of {inches(limit)}
        </output>
      </div>
      <p className="hint">
        {fixed.route?.arrives === false
          ? "This is as near as it gets. "
          : "Click the table to move. "}
        Shift-click goes on from there.
      </p>
      <Fault>{refusal}</Fault>
      <PointFields value={fixed.waypoints.at(-1) ?? end} onChange={(goal) => fix([goal])} />
    </>
  );
}
