import { memo, useState } from "react";
import { tint } from "../match/colours";
import { useScreen } from "../match/screen";
import type { Narration, Roll } from "../protocol";
import { Dice } from "./Dice";
import { placed, Terms } from "./marks";

const PAGE = 50;

/** The story so far. The scroller runs in reverse, which keeps it at the latest line. */
export function Log() {
  const { log } = useScreen().view;
  const [shown, setShown] = useState(PAGE);
  return (
    <section className="panel log" aria-label="Log">
      <h2>Log</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div className="scroller" role="log" tabIndex={0}>
        <div>
          {log.length > shown && (
            <button type="button" className="quiet" onClick={() => setShown(shown + PAGE)}>
              Show earlier lines
            </button>
          )}
          {placed(log)
            .slice(-shown)
            .map(([key, event]) => (
              <Line key={key} event={event} />
            ))}
        </div>
      </div>
    </section>
  );
}

const Line = memo(function Line({ event }: { event: Narration }) {
  switch (event.kind) {
    case "heading":
      return <h3 style={tint(event.seat)}>{event.text}</h3>;
    case "roll":
      return <RollLine roll={event} />;
    default:
      return (
        <p
          className="line"
          style={tint(event.seat)}
          data-tone={event.kind === "remark" ? event.tone : "plain"}
        >
          {event.text}
        </p>
      );
  }
});

function RollLine({ roll }: { roll: Roll }) {
  return (
    <div className="line roll" style={tint(roll.seat)}>
      <p className="row">
        <span className="grow">{roll.text}</span>
        <b className="goal">{roll.goal}</b>
      </p>
      <Terms terms={roll.terms} />
      <Dice roll={roll} />
    </div>
  );
}
