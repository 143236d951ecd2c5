import { type PointerEvent, useRef } from "react";
import { useKeys } from "../../browser/keys";
import { placed } from "../../panels/marks";
import type { Feature, MapReview, TableMap } from "../../protocol";
import { INCH } from "../../table/measure";
import type { Editing } from "./editing";
import { bottomUp, EXTENTS, inInches, movedTo, nameOf, turnedTo, within } from "./features";
import { GROUND, placing, Shape, upright } from "./Thumbnail";

const MARGIN = 1.6 * INCH;
const SNAP = INCH / 4;
const NUDGE = INCH / 2;
const TURN = 15;
const SQUARE = 6 * INCH;
/** How far handles stand from their feature, so that the smallest can still be dragged. */
const HANDLE_GAP = 0.7 * INCH;

type Grip = "move" | "resize" | "turn";

interface Drag {
  grip: Grip;
  feature: Feature;
  from: DOMPoint;
  gesture: string;
}

function dragged(map: TableMap, drag: Drag, to: DOMPoint, free: boolean): Partial<Feature> {
  const { grip, feature, from } = drag;
  const snapped = (value: number, step: number) => (free ? value : Math.round(value / step) * step);
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  switch (grip) {
    case "move":
      return movedTo(map, snapped(feature.x + dx, SNAP), snapped(feature.y + dy, SNAP));
    case "turn": {
      const bearing = (Math.atan2(to.y - feature.y, to.x - feature.x) * 180) / Math.PI;
      return turnedTo(snapped(bearing - 90, TURN));
    }
    case "resize": {
      const pull = new DOMMatrix().rotate(-feature.turn).transformPoint({ x: dx, y: dy });
      return {
        width: within(feature.width + snapped(2 * pull.x, 2 * SNAP), EXTENTS),
        depth: within(feature.depth - snapped(2 * pull.y, 2 * SNAP), EXTENTS),
      };
    }
  }
}

function useShortcuts({ map, selected, alter, select, ...editing }: Editing): void {
  const feature = selected?.feature;
  const nudge = (dx: number, dy: number) =>
    feature && (() => alter(movedTo(map, feature.x + dx * NUDGE, feature.y + dy * NUDGE), "nudge"));
  const turn = (by: number) => feature && (() => alter(turnedTo(feature.turn + by), "turn"));
  const count = map.features.length;
  const step = (by: number) => () => select(selected ? (selected.index + by + count) % count : 0);
  useKeys(
    {
      ArrowLeft: nudge(-1, 0),
      ArrowRight: nudge(1, 0),
      ArrowUp: nudge(0, 1),
      ArrowDown: nudge(0, -1),
      q: turn(TURN),
      e: turn(-TURN),
      n: step(1),
      b: step(-1),
    },
    true,
  );
  const { copy, copyOnTop, copyOpposite, remove } = editing;
  const keys = { c: copy, s: copyOnTop, m: copyOpposite, Delete: remove, Backspace: remove };
  useKeys(feature ? keys : {});
}

/** The table from above. Only the selected feature takes Tab, so that its fields come next. */
export function Plan({ editing, review }: { editing: Editing; review: MapReview | undefined }) {
  const { map, selected, select, alter } = editing;
  const table = useRef<SVGGElement>(null);
  const drag = useRef<Drag | null>(null);
  useShortcuts(editing);

  const onTable = ({ clientX, clientY }: PointerEvent) =>
    new DOMPoint(clientX, clientY).matrixTransform(table.current?.getScreenCTM()?.inverse());
  const grab = (grip: Grip, index: number, feature: Feature) => (event: PointerEvent) => {
    event.stopPropagation();
    table.current?.ownerSVGElement?.setPointerCapture(event.pointerId);
    drag.current = { grip, feature, from: onTable(event), gesture: `drag ${event.timeStamp}` };
    select(index);
  };
  const follow = (event: PointerEvent) => {
    const [held, to] = [drag.current, onTable(event)];
    if (!held) return;
    // A click that wobbles moves nothing.
    const still = Math.hypot(to.x - held.from.x, to.y - held.from.y) < SNAP / 2;
    if (still && held.feature === selected?.feature) return;
    alter(dragged(map, held, to, event.altKey), held.gesture);
  };
  const faulty = new Set(review?.faults.map(({ feature }) => feature));

  return (
    // biome-ignore lint/a11y/useSemanticElements: a drawing cannot be a fieldset
    <svg
      className="plan"
      role="group"
      aria-label="Plan of the table"
      viewBox={`${-MARGIN} ${-MARGIN} ${map.width + 2 * MARGIN} ${map.depth + 2 * MARGIN}`}
      onPointerDown={() => select(null)}
      onPointerMove={follow}
      onLostPointerCapture={() => {
        drag.current = null;
      }}
    >
      <Rulings map={map} />
      <g ref={table} transform={upright(map)}>
        {bottomUp(map.features).map(([index, feature]) => (
          // biome-ignore lint/a11y/useSemanticElements: a drawing cannot hold a button
          <g
            key={index}
            role="button"
            tabIndex={index === (selected?.index ?? 0) ? 0 : -1}
            aria-label={`${nameOf(feature, index)} at ${inInches(feature.x)}, ${inInches(feature.y)}`}
            aria-pressed={index === selected?.index}
            data-faulty={faulty.has(index)}
            transform={placing(feature)}
            onFocus={() => select(index)}
            onPointerDown={grab("move", index, feature)}
          >
            <rect className="reach" {...boxAround(feature, INCH / 5)} />
            <Shape feature={feature} />
          </g>
        ))}
        {placed(map.features).map(([index, { x, y }]) => {
          const level = review?.levels[index] ?? 0;
          return (
            level > 0 && (
              <text key={index} transform={`translate(${x} ${y}) scale(1 -1)`}>
                ↑{Math.round((10 * level) / INCH) / 10}
              </text>
            )
          );
        })}
        {selected && (
          <Handles
            feature={selected.feature}
            grab={(grip) => grab(grip, selected.index, selected.feature)}
          />
        )}
      </g>
    </svg>
  );
}

const boxAround = ({ width, depth }: Feature, gap: number) => ({
  x: -width / 2 - gap,
  y: -depth / 2 - gap,
  width: width + 2 * gap,
  height: depth + 2 * gap,
});

interface HandlesProps {
  feature: Feature;
  grab: (grip: Grip) => (event: PointerEvent) => void;
}

function Handles({ feature, grab }: HandlesProps) {
  const [x, y, size] = [feature.width / 2 + HANDLE_GAP, feature.depth / 2 + HANDLE_GAP, 0.8 * INCH];
  return (
    <g className="handles" transform={placing(feature)}>
      <rect className="frame" {...boxAround(feature, HANDLE_GAP)} />
      <path className="frame" d={`M0 ${y}v${INCH}`} />
      <circle data-grip="turn" cy={y + INCH} r={0.55 * size} onPointerDown={grab("turn")}>
        <title>Drag to turn</title>
      </circle>
      <rect
        data-grip="resize"
        x={x - size / 2}
        y={-y - size / 2}
        width={size}
        height={size}
        onPointerDown={grab("resize")}
      >
        <title>Drag to resize</title>
      </rect>
    </g>
  );
}

/** The ground, its grid with a figure every six inches, and the deployment zones. */
function Rulings({ map: { width, depth, deployment } }: { map: TableMap }) {
  const every = (step: number, span: number) =>
    Array.from({ length: span / step + 1 }, (_, count) => count * step);
  const grid = (step: number) =>
    [
      ...every(step, width).map((x) => `M${x} 0v${depth}`),
      ...every(step, depth).map((y) => `M0 ${depth - y}h${width}`),
    ].join("");
  return (
    <g className="rulings">
      <rect width={width} height={depth} fill={GROUND} />
      <path d={grid(INCH)} opacity={0.07} />
      <path d={grid(SQUARE)} opacity={0.2} />
      {deployment && <rect width={width} height={deployment} fill="#e69f0026" />}
      {deployment && (
        <rect y={depth - deployment} width={width} height={deployment} fill="#56b4e926" />
      )}
      {every(SQUARE, width).map((x) => (
        <text key={x} x={x} y={depth + MARGIN / 2}>
          {x / INCH}
        </text>
      ))}
      {every(SQUARE, depth).map((y) => (
        <text key={y} x={-MARGIN / 2} y={depth - y}>
          {y / INCH}
        </text>
      ))}
    </g>
  );
}
