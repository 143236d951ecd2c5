import { useState } from "react";
import { useLatest } from "../../browser/latest";
import { Fault } from "../../forms/Fault";
import { ACCENT, DANGER } from "../../match/colours";
import type { Reply } from "../../match/connection";
import { useScreen } from "../../match/screen";
import { aidsOf, pieceName, pieceOf } from "../../match/view";
import type { PathParameter, Point, Route, Sight } from "../../protocol";
import { type Aim, type Drawing, useLayer } from "../../table/layers";
import { circle, INCH, inches, pathLength } from "../../table/measure";
import { sightLines, useSight, watcherIds } from "../../table/watchers";
import { PointFields, type WidgetProps } from "./fields";

const MOST_WAYPOINTS = 16;

/** What a widget may ask the server about the option that it belongs to. */
export interface Counsel {
  /** A `binding` route is to become the value, so the answer must wait for it. */
  route: (parameter: string, waypoints: Point[], binding: boolean) => Promise<Reply>;
  /** Why the pick would be refused with this path, if it would be. */
  objection: (parameter: string, path: Point[]) => Promise<string | null>;
}

/** A route towards some waypoints and, if it stops short of them, why. */
interface Attempt {
  waypoints: Point[];
  route: Route;
  why: string | null;
}

interface Props extends WidgetProps<PathParameter> {
  counsel: Counsel;
  /** Whether to show the piece at the path's end; a facing's widget may do that instead. */
  ghost: boolean;
}

export function PathWidget({ parameter, value, active, onChange, counsel, ghost }: Props) {
  const { name, start, limit } = parameter;
  const { view } = useScreen();
  const { measuring } = aidsOf(view);
  const piece = pieceOf(view, parameter.piece);
  const end = value.at(-1) ?? start;
  const [fixed, setFixed] = useState<Attempt | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [extending, setExtending] = useState(false);
  const [hovered, setHovered] = useState<Point[] | null>(null);

  const explained = async (waypoints: Point[], route: Route): Promise<Attempt> => {
    if (route.arrives) return { waypoints, route, why: null };
    const spent = route.length > limit - INCH / 4 || pathLength([start, ...waypoints]) > limit;
    const onwards = [...route.path, ...waypoints.slice(-1)];
    const why = spent ? "Out of reach." : await counsel.objection(name, onwards);
    return { waypoints, route, why: why ?? "There is no way there." };
  };
  const { reply: trial } = useLatest(hovered, async (waypoints) => {
    const found = await counsel.route(name, waypoints, false);
    return found.type === "routed" ? explained(waypoints, found.route) : null;
  });
  const fix = async (waypoints: Point[]) => {
    const found = await counsel.route(name, waypoints, true);
    setRefusal(found.type === "refused" ? found.reason : null);
    if (found.type !== "routed") return;
    onChange(found.route.path);
    setFixed(await explained(waypoints, found.route));
  };
  const waypoints = fixed?.waypoints ?? value.slice(1);
  const waypointsTo = ({ at, piece, shift }: Aim): Point[] => {
    const goal = piece?.at && piece.id !== parameter.piece ? piece.at : at;
    return shift || extending ? [...waypoints.slice(0, MOST_WAYPOINTS - 1), goal] : [goal];
  };

  const sight = useSight(piece, trial?.route.path ?? value);
  const length = fixed?.route.path === value ? fixed.route.length : pathLength(value);
  const used = (length: number) => (measuring ? `${inches(length)} of ${inches(limit)}` : "");
  useLayer({
    drawings: [
      { shape: "outline", points: measuring ? circle(start, limit) : [], colour: ACCENT },
      { shape: "line", points: value, colour: ACCENT },
      ...(trial ? trialDrawings(trial, piece?.radius ?? 0, used(trial.route.length)) : []),
      ...sightLines(view, sight, piece),
    ],
    threatened: watcherIds(sight),
    ghosts: ghost && piece && length > 0 ? [{ ...piece, at: end }] : [],
    ground: active
      ? {
          mover: piece,
          click: (aim) => fix(waypointsTo(aim)),
          hover: (aim) => setHovered(aim && waypointsTo(aim)),
        }
      : undefined,
  });

  return (
    <>
      {measuring && (
        <div className="row">
          <progress className="grow" aria-label="Distance used" max={limit} value={length} />
          <output className="figure">{used(length)}</output>
        </div>
      )}
      <div className="row">
        <p className="hint grow">
          {fixed?.why
            ? `${fixed.why} This is as near as it gets.`
            : "Click the table, or drag the piece."}
        </p>
        {length > 0 && (
          <button
            type="button"
            className="quiet"
            title="Or hold Shift"
            aria-pressed={extending}
            onClick={() => setExtending(!extending)}
          >
            Add legs
          </button>
        )}
      </div>
      {sight && <Watchers sight={sight} measuring={measuring} />}
      <Fault>{refusal}</Fault>
      <PointFields value={waypoints.at(-1) ?? end} onChange={(goal) => fix([goal])} />
    </>
  );
}

function trialDrawings(
  { waypoints, route, why }: Attempt,
  radius: number,
  label: string,
): Drawing[] {
  const [end, goal] = [route.path.at(-1), waypoints.at(-1)];
  if (!end || !goal) return [];
  const height = end[2] > 0 && label ? `, ${inches(end[2])} up` : "";
  const drawings: Drawing[] = [
    { shape: "dashes", points: route.path, colour: "#ffffff" },
    { shape: "area", points: circle(end, radius), colour: "#ffffff", label: label + height },
  ];
  if (!why) return drawings;
  return [
    ...drawings,
    { shape: "fault", points: [end, goal], colour: DANGER, label: why, labelAt: goal },
  ];
}

function Watchers({ sight: { watchers }, measuring }: { sight: Sight; measuring: boolean }) {
  const { view } = useScreen();
  const told = watchers.map(({ piece, after, at_end }) => {
    const when = [
      after > 0 && measuring && `after ${inches(after)}`,
      !at_end && "in passing",
    ].filter(Boolean);
    return pieceName(view, piece) + (when.length ? ` (${when.join(", ")})` : "");
  });
  return (
    <p className="hint watchers" data-tone={told.length ? "bad" : "good"}>
      {told.length ? `Seen by ${told.join(", ")}.` : "No known enemy sees this."}
    </p>
  );
}
