import { useEffect, useReducer } from "react";
import { countdown } from "../lobby/clocks";
import { useAttendance } from "../match/attendance";
import { tint } from "../match/colours";
import { useScreen } from "../match/screen";
import { every, seatName } from "../match/view";
import { SeatBadge } from "../panels/marks";
import type { ClockView } from "../protocol";
import { CommandButton } from "./command";

const TICK_MS = 250;
const SHORT_MS = 10_000;

/** The clocks as they stood `late` seconds ago. A bot has none. */
export function Clocks({ late }: { late: number }) {
  const { view, seat } = useScreen();
  const { skew } = useAttendance();
  const bots = every(view, "seat")
    .filter(({ bot }) => bot)
    .map(({ seat }) => seat);
  const clocks = every(view, "clock");
  const shown = clocks.filter(
    ({ seat, bank, deadline }) => !bots.includes(seat) && (deadline ?? bank) !== null,
  );
  return (
    <>
      {shown.length > 0 && (
        <div className="clocks">
          {shown.map((clock) => (
            <Face
              key={clock.id}
              clock={clock}
              name={seatName(view, clock.seat)}
              ahead={skew - 1000 * late}
            />
          ))}
        </div>
      )}
      {clocks.some(({ paused }) => paused) && (
        <div className="notice row" role="status">
          <span className="grow">The clocks are stopped.</span>
          {seat !== null && (
            <CommandButton request={{ type: "unpause" }}>Start them again</CommandButton>
          )}
        </div>
      )}
    </>
  );
}

function Face({
  clock: { seat, bank, deadline },
  name,
  ahead,
}: {
  clock: ClockView;
  name: string;
  ahead: number;
}) {
  const [, tick] = useReducer((ticks: number) => ticks + 1, 0);
  const running = deadline !== null;
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(tick, TICK_MS);
    return () => clearInterval(timer);
  }, [running]);
  const left = running ? deadline - Date.now() - ahead : (bank ?? 0);
  return (
    <span
      className="clock"
      role="timer"
      aria-label={`${name}’s clock`}
      title={name}
      style={tint(seat)}
      data-running={running}
      data-short={running && left < SHORT_MS}
    >
      <SeatBadge seat={seat} />
      <b className="figure">{countdown(left)}</b>
    </span>
  );
}
