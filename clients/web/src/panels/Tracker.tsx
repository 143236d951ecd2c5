import type { ReactNode } from "react";
import { tint } from "../match/colours";
import { useScreen } from "../match/screen";
import { every, sole } from "../match/view";
import type { BagView, SeatView } from "../protocol";
import { Notes, Pips, placed, SeatBadge } from "./marks";
import { PieceButton } from "./PieceButton";
import { WAITING_LABELS } from "./WaitingMode";

/** Every seat's standing, with the viewer's own first. */
export function Tracker({ children }: { children: ReactNode }) {
  const { view, seat } = useScreen();
  const seats = every(view, "seat").sort(
    (a, b) => Number(b.seat === seat) - Number(a.seat === seat),
  );
  return (
    <section className="panel tracker" aria-label="Tracker">
      {every(view, "bag").map((bag) => (
        <Bag key={bag.id} bag={bag} />
      ))}
      {seats.map((sitter) => (
        <Side key={sitter.id} sitter={sitter} />
      ))}
      {children}
    </section>
  );
}

function Bag({ bag }: { bag: BagView }) {
  return (
    <div className="bag">
      <h2>
        {bag.label}{" "}
        {bag.next && (
          <span className="chip" data-tone="good">
            Next
          </span>
        )}
      </h2>
      {bag.dice.length === 0 && <span className="hint">Empty</span>}
      {placed(bag.dice).map(([key, seat]) => (
        <SeatBadge key={key} seat={seat} />
      ))}
    </div>
  );
}

function Side({ sitter: { seat, name, bot, waiting } }: { sitter: SeatView }) {
  const { view, seat: mine, inspect, layers } = useScreen();
  const force = every(view, "force").find((each) => each.seat === seat);
  const pieces = every(view, "piece").filter((each) => each.seat === seat);
  const deciding = sole(view, "match")?.deciding.includes(seat);
  const team = force?.team ?? null;
  const about = [force?.name, team !== null && `Team ${team + 1}`, bot && "Bot"];
  return (
    <article className="side" style={tint(seat)} data-deciding={deciding}>
      <header className="row">
        <SeatBadge seat={seat} />
        <h2 className="grow">
          <bdi>{name ?? "Empty"}</bdi>
        </h2>
        {seat === mine && <span className="chip">You</span>}
        {deciding && <span className="chip deciding">Deciding</span>}
      </header>
      <p className="hint">{about.filter(Boolean).join(" · ")}</p>
      <dl className="counters">
        {force?.counters.map((counter) => (
          <div key={counter.label}>
            <dt>{counter.label}</dt>
            <dd>
              <Pips counter={counter} />
            </dd>
          </div>
        ))}
      </dl>
      <Notes notes={force?.notes ?? []} />
      {waiting !== "always" && (
        <p className="hint">Asked to react: {WAITING_LABELS[waiting].toLowerCase()}</p>
      )}
      {pieces.length > 0 && (
        <details className="note">
          <summary>Pieces ({pieces.length})</summary>
          {pieces.map(({ id }) => (
            <PieceButton
              key={id}
              piece={id}
              onClick={() => {
                inspect(id);
                layers.choosing(id)?.choose(id);
              }}
            />
          ))}
        </details>
      )}
    </article>
  );
}
