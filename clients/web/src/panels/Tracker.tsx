import { tint } from "../match/colours";
import { useScreen } from "../match/screen";
import { every, seatName, sole } from "../match/view";
import type { BagView, Counter, SeatView } from "../protocol";
import { Notes, Pips, placed, SeatBadge } from "./marks";
import { PieceButton } from "./PieceButton";
import { Preferences, WAITING_LABELS } from "./Preferences";

/** Every seat's standing, in seat order. */
export function Tracker() {
  const { view, ask } = useScreen();
  const seats = every(view, "seat");
  return (
    <section className="panel tracker" aria-label="Tracker" data-crowded={seats.length > 2}>
      {every(view, "bag").map((bag) => (
        <Bag key={bag.id} bag={bag} />
      ))}
      {seats.map((sitter) => (
        <Side key={sitter.id} sitter={sitter} crowded={seats.length > 2} />
      ))}
      {ask && <Preferences />}
    </section>
  );
}

/** The player's own Orders and the like, for screens that have no room for the tracker. */
export function Purse() {
  const { view, seat } = useScreen();
  const force = every(view, "force").find((each) => each.seat === seat);
  const left = force?.counters.filter(({ value, of }) => of !== null && value > 0) ?? [];
  if (left.length === 0 || sole(view, "match")?.result) return null;
  return (
    <div className="purse" style={tint(seat)}>
      <Counters counters={left} />
    </div>
  );
}

function Counters({ counters }: { counters: Counter[] }) {
  return (
    <dl className="counters">
      {placed(counters).map(([key, counter]) => (
        <div key={key}>
          <dt>{counter.label}</dt>
          <dd>
            <Pips counter={counter} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Bag({ bag }: { bag: BagView }) {
  const { view } = useScreen();
  return (
    <section className="bag" aria-label={bag.label}>
      <h2>
        {bag.label}{" "}
        {bag.next && (
          <span className="chip" data-tone="good">
            Next draw
          </span>
        )}
      </h2>
      {bag.dice.length === 0 && <span className="hint">Empty</span>}
      {placed(bag.dice).map(([key, seat]) => (
        <span key={key} title={`${seatName(view, seat)}’s die`}>
          <SeatBadge seat={seat} />
        </span>
      ))}
    </section>
  );
}

/** In a crowd a side shows only its counters until it is opened, so that all six fit. */
function Side({ sitter, crowded }: { sitter: SeatView; crowded: boolean }) {
  const { seat, name, bot, waiting, away, resigned } = sitter;
  const { view, seat: mine, inspect, layers } = useScreen();
  const force = every(view, "force").find((each) => each.seat === seat);
  const pieces = every(view, "piece").filter((each) => each.seat === seat);
  const deciding = sole(view, "match")?.deciding.includes(seat);
  const active = !sole(view, "match")?.result && sole(view, "turn")?.seat === seat;
  const team = force?.team ?? null;
  const about = [force?.name, bot && !away && "Bot"].filter(Boolean).join(" · ");
  const notes = force?.notes ?? [];
  const urgent = notes.filter(({ tone }) => tone !== "plain");
  return (
    <article className="side" aria-label={name ?? "Empty"} aria-current={active} style={tint(seat)}>
      <header className="row">
        <SeatBadge seat={seat} />
        <h2 className="grow">
          <bdi>{name ?? "Empty"}</bdi>
        </h2>
        {team !== null && <span className="chip">Team {team + 1}</span>}
        {seat === mine && <span className="chip">You</span>}
        {(resigned || away) && (
          <span className="chip" data-tone="warning">
            {resigned ? "Resigned" : "Away"}
          </span>
        )}
        {(deciding || active) && (
          <span className="chip deciding">{deciding ? "Deciding" : "Active"}</span>
        )}
      </header>
      {!crowded && <p className="hint">{about}</p>}
      <Counters counters={force?.counters ?? []} />
      <Notes notes={urgent} />
      <details className="note">
        <summary>Force ({pieces.filter(({ neutral }) => !neutral).length})</summary>
        {crowded && <p className="hint">{about}</p>}
        {waiting !== "always" && (
          <p className="hint">Asked to react: {WAITING_LABELS[waiting].toLowerCase()}</p>
        )}
        <Notes notes={notes.filter((note) => !urgent.includes(note))} />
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
    </article>
  );
}
