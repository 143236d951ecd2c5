import { useCallback, useMemo, useState } from "react";
import { DiceCheck } from "../aftermath/DiceCheck";
import { ForcesChart } from "../aftermath/ForcesChart";
import { ScoreSheet } from "../aftermath/ScoreSheet";
import { useLoaded } from "../browser/requests";
import { LinkField } from "../forms/fields";
import { Notice, Page } from "../lobby/Page";
import { findTicket, type Ticket } from "../lobby/tickets";
import { MatchScreen } from "../match/MatchScreen";
import { seatName, sole } from "../match/view";
import { Fold } from "../panels/Fold";
import type { Audience, MatchInfo } from "../protocol";
import { fetchMatch } from "../protocol/http";
import { ForkForm } from "./ForkForm";
import { Transport } from "./Transport";
import { type Timeline, useTimeline } from "./timeline";

export default function ReplayPage({ match }: { match: string }) {
  const { value, error } = useLoaded(
    useCallback(() => Promise.all([fetchMatch(match), findTicket(match)]), [match]),
  );
  if (error) return <Notice title="No replay to show">{error}</Notice>;
  return value ? (
    <Replay info={value[0]} ticket={value[1]} />
  ) : (
    <Page title="Loading the replay…" />
  );
}

/** Those from whose side this visitor may see the match, the fullest first. */
function viewpoints(
  { seats }: MatchInfo,
  ticket: Ticket | null,
  sealed: boolean,
): [Audience, string][] {
  const all: [Audience, string][] = [
    ["all", "All-seeing"],
    ...seats.map(({ seat, name }): [Audience, string] => [
      `seat:${seat}`,
      `${name} (seat ${seat + 1})`,
    ]),
    ["spectator", "A spectator"],
  ];
  return all.filter(([id]) => !sealed || id === "spectator" || id === `seat:${ticket?.seat}`);
}

function Replay({ info, ticket }: { info: MatchInfo; ticket: Ticket | null }) {
  const { match } = info;
  const sealed = info.terms.sealed && ticket?.role !== "organiser";
  const offered = viewpoints(info, ticket, sealed);
  const linked = new URLSearchParams(location.search);
  const [audience, setAudience] = useState(
    (offered.find(([id]) => id === linked.get("as")) ?? offered[0])?.[0] ?? "spectator",
  );
  const { value: timeline, error } = useTimeline(match, audience);
  const [place, setPlace] = useState<{ timeline: Timeline; position: number } | null>(null);
  if (timeline && !place) {
    const step = Number.parseInt(linked.get("step") ?? "", 10) || 0;
    setPlace({ timeline, position: Math.min(Math.max(step, 0), timeline.last) });
  }
  const position =
    place && place.timeline !== timeline
      ? (timeline?.sameMoment(place.timeline, place.position) ?? 0)
      : (place?.position ?? 0);
  const view = useMemo(() => timeline?.viewAt(position), [timeline, position]);

  if (error) return <Notice title="No replay to show">{error}</Notice>;
  if (!timeline || !view) return <Page title="Loading the replay…" />;
  const result = sole(view, "match")?.result;
  const side = info.seats.find(({ seat }) => timeline.audience === `seat:${seat}`)?.seat ?? null;
  const seek = (position: number) =>
    setPlace({ timeline, position: Math.min(Math.max(position, 0), timeline.last) });

  return (
    <MatchScreen
      match={match}
      view={view}
      seat={null}
      ask={null}
      gesture={null}
      side={side}
      status={
        timeline.audience === "all"
          ? "Replay"
          : `Replay as ${side === null ? "a spectator" : seatName(view, side)}`
      }
    >
      <section className="panel replay" aria-label="Replay">
        <h2>Replay</h2>
        <ForcesChart timeline={timeline} position={position} />
        <Transport timeline={timeline} position={position} seek={seek} />
        <label className="row">
          <span className="hint">Seen by</span>
          <select
            value={audience}
            onChange={(event) => setAudience(event.target.value as Audience)}
          >
            {offered.map(([id, title]) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </select>
        </label>
        {result && <ScoreSheet result={result} />}
        <Fold title="Link to this moment">
          <LinkField
            label="Opens the replay at this step"
            url={`${location.origin}/m/${match}/replay?as=${timeline.audience}&step=${position}`}
          />
        </Fold>
        {sealed ? (
          <p className="hint">The full log is sealed until the organiser releases it.</p>
        ) : (
          <>
            <Fold title="Fork the match here">
              <ForkForm info={info} audience={timeline.audience} frame={view.n} />
            </Fold>
            <DiceCheck match={match} seat={ticket?.seat ?? null} />
          </>
        )}
      </section>
    </MatchScreen>
  );
}
