import { memo } from "react";
import { seatColour } from "../match/colours";
import { placed, SeatBadge } from "../panels/marks";
import type { Timeline } from "../replay/timeline";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [320, 100, 8, 312, 17, 94];
/** Lines are set a little apart, so that equal forces both show. */
const APART = 1.6;

const across = ({ last }: Timeline, position: number) =>
  LEFT + ((RIGHT - LEFT) * position) / (last || 1);

/** How many models each seat had in the fight, from the first step to the last. */
export function ForcesChart({ timeline, position }: { timeline: Timeline; position?: number }) {
  const counts = timeline.strengths.at(position ?? -1) ?? [];
  return (
    <figure className="chart">
      <figcaption className="row wraps hint">
        <span className="grow">Models in the fight</span>
        {placed(counts).map(([seat, count]) => (
          <span key={seat} className="figure">
            <SeatBadge seat={seat} /> {count}
          </span>
        ))}
      </figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="Forces over time">
        <Lines timeline={timeline} />
        {position !== undefined && (
          <path className="cursor" d={`M${across(timeline, position)} 0V${HEIGHT}`} />
        )}
      </svg>
    </figure>
  );
}

const Lines = memo(function Lines({ timeline }: { timeline: Timeline }) {
  const { strengths, chapters } = timeline;
  const seats = [...(strengths.at(-1) ?? []).keys()];
  const most = strengths.reduce((most, counts) => Math.max(most, ...counts), 1);
  const up = (count: number) => BOTTOM - ((BOTTOM - TOP) * count) / most;
  const line = (seat: number) => {
    const height = (count: number) => up(count) + APART * (seat - (seats.length - 1) / 2);
    const counts = strengths.map((each) => each[seat] ?? 0);
    const first = Math.max(counts.findIndex(Boolean), 0);
    const steps = counts.map((count, at) =>
      at > first && count !== counts[at - 1] ? `H${across(timeline, at)}V${height(count)}` : "",
    );
    return `M${across(timeline, first)} ${height(counts[first] ?? 0)}${steps.join("")}H${RIGHT}`;
  };
  return (
    <>
      <path
        className="grid"
        d={`M${LEFT} ${BOTTOM}H${RIGHT}${chapters.map(({ position }) => `M${across(timeline, position)} ${TOP}V${BOTTOM}`).join("")}`}
      />
      {[0, most].map((count) => (
        <text key={count} x={LEFT} y={up(count) - 5}>
          {count}
        </text>
      ))}
      {seats.map((seat) => (
        <path key={seat} d={line(seat)} stroke={seatColour(seat)} />
      ))}
    </>
  );
});
