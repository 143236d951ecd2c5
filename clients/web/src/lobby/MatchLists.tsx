import { useCallback, useState } from "react";
import { useLoaded } from "../browser/requests";
import { Fault } from "../forms/Fault";
import type { Listed, Offering, Stage } from "../protocol";
import { fetchMyMatches, fetchPublicMatches } from "../protocol/http";
import { describeClock } from "./clocks";
import { describe, hasEmptySeat } from "./offering";

const MINE_AT_FIRST = 5;
const SERVER_PAGE = 50;
const POLL_MS = 8_000;

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const STAGES: { stage: Stage; title: string; empty: string }[] = [
  {
    stage: "seating",
    title: "Open",
    empty: "Nobody is waiting. Make a public match, and it shows here.",
  },
  { stage: "playing", title: "Live", empty: "No public match is being played." },
  { stage: "over", title: "Finished", empty: "No public match has finished yet." },
];

function standing({ info: { stage, result, seats }, role, seat, your_move }: Listed): string {
  if (your_move) return "Your move";
  if (seat === null) return role === "organiser" ? "Organiser" : "Referee";
  if (!result) return stage === "seating" ? "Seating" : "Waiting";
  if (hasEmptySeat(seats)) return "Called off";
  if (result.winners.length === 0) return "Draw";
  return result.winners.includes(seat) ? "Won" : "Lost";
}

export function MyMatches({ offering }: { offering: Offering }) {
  const { value: mine = [], error } = useLoaded(fetchMyMatches, POLL_MS);
  const [all, setAll] = useState(false);
  const due = mine.filter(({ your_move }) => your_move).length;
  const shown = all ? mine : mine.slice(0, Math.max(due, MINE_AT_FIRST));
  return (
    <section className="sheet listing" aria-label="Your matches">
      <title>{due ? `(${due}) Your move · Enfilade` : "Enfilade"}</title>
      <h2>Your matches</h2>
      <Fault>{error}</Fault>
      {mine.length === 0 && (
        <p className="hint">
          None yet. You can play as a guest; an <a href="/account">account</a> keeps your matches
          across devices.
        </p>
      )}
      {shown.map((listed) => (
        <Row
          key={listed.info.match}
          offering={offering}
          listed={listed}
          page=""
          chip={standing(listed)}
        />
      ))}
      {shown.length < mine.length && (
        <button type="button" className="quiet" onClick={() => setAll(true)}>
          Show all {mine.length}
        </button>
      )}
    </section>
  );
}

function wayIn({ info }: Listed) {
  if (info.open) return { page: "/join", chip: "Join" };
  return info.result ? { page: "/replay", chip: "Replay" } : { page: "/watch", chip: "Watch" };
}

export function PublicMatches({ offering }: { offering: Offering }) {
  const [{ stage, before }, show] = useState<{ stage: Stage; before?: number }>({
    stage: "seating",
  });
  const { value: matches, error } = useLoaded(
    useCallback(() => fetchPublicMatches(stage, before), [stage, before]),
    POLL_MS,
  );
  return (
    <section className="sheet listing" aria-label="Lobby">
      <div className="row">
        <h2 className="grow">Lobby</h2>
        {STAGES.map((each) => (
          <button
            key={each.stage}
            type="button"
            className="quiet"
            aria-pressed={each.stage === stage}
            onClick={() => show({ stage: each.stage })}
          >
            {each.title}
          </button>
        ))}
      </div>
      <Fault>{error}</Fault>
      {matches?.length === 0 && (
        <p className="hint">
          {before ? "There are no more." : STAGES.find((each) => each.stage === stage)?.empty}
        </p>
      )}
      {matches?.map((listed) => (
        <Row key={listed.info.match} offering={offering} listed={listed} {...wayIn(listed)} />
      ))}
      {matches?.length === SERVER_PAGE && (
        <button
          type="button"
          className="quiet"
          onClick={() => show({ stage, before: matches.at(-1)?.since })}
        >
          Earlier matches
        </button>
      )}
    </section>
  );
}

function Row({
  offering,
  listed,
  page,
  chip,
}: {
  offering: Offering;
  listed: Listed;
  page: string;
  chip: string;
}) {
  const { info, since, your_move } = listed;
  const sitters = info.seats.filter(({ name }) => name !== null);
  const free = info.seats.length - sitters.length;
  return (
    <a className="row listed" href={`/m/${info.match}${page}`} data-due={your_move}>
      <span className="grow">
        <strong>
          {sitters.map(({ seat, name }, index) => (
            <span key={seat}>
              {index > 0 && ", "}
              <bdi>{name}</bdi>
            </span>
          ))}
          {sitters.length === 0 && "No players yet"}
        </strong>
        <small>{describe(offering, info).title}</small>
        <small>
          {info.result ? when.format(since) : describeClock(info.clock)}
          {!info.result && free > 0 && ` · ${free} free ${free === 1 ? "seat" : "seats"}`}
        </small>
      </span>
      <span className="chip">{chip}</span>
    </a>
  );
}
