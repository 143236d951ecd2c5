import { useCallback, useMemo, useState } from "react";
import { useLoaded } from "../browser/requests";
import { Notice, Page } from "../lobby/Page";
import { MatchScreen } from "../match/MatchScreen";
import { seatName, sole } from "../match/view";
import { ScoreSheet } from "../panels/MatchResult";
import type { Audience } from "../protocol";
import { fetchMatch, fetchReplay } from "../protocol/http";
import { Transport } from "./Transport";
import { Timeline } from "./timeline";

export function ReplayPage({ match }: { match: string }) {
  const [audience, setAudience] = useState<Audience>("all");
  const { value: info } = useLoaded(useCallback(() => fetchMatch(match), [match]));
  const { value: timeline, error } = useLoaded(
    useCallback(
      async () => new Timeline(audience, await fetchReplay(match, audience)),
      [match, audience],
    ),
  );
  const [place, setPlace] = useState<{ timeline: Timeline; position: number } | null>(null);
  const position = (place && timeline?.sameMoment(place.timeline, place.position)) ?? 0;
  const view = useMemo(() => timeline?.viewAt(position), [timeline, position]);

  if (error) return <Notice title="No replay to show">{error}</Notice>;
  if (!timeline || !view) return <Page title="Loading the replay…" />;
  const result = sole(view, "match")?.result;
  const side = info?.seats.find(({ seat }) => timeline.audience === `seat:${seat}`)?.seat ?? null;
  const seek = (position: number) =>
    setPlace({ timeline, position: Math.min(Math.max(position, 0), timeline.last) });

  return (
    <MatchScreen
      match={match}
      view={view}
      seat={null}
      ask={null}
      side={side}
      status={
        timeline.audience === "all"
          ? "Replay"
          : `Replay as ${side === null ? "a spectator" : seatName(view, side)}`
      }
    >
      <section className="panel replay" aria-label="Replay">
        <h2>Replay</h2>
        <Transport timeline={timeline} position={position} seek={seek} />
        <label className="row">
          <span className="hint">Seen by</span>
          <select
            value={audience}
            onChange={(event) => setAudience(event.target.value as Audience)}
          >
            <option value="all">All-seeing</option>
            <option value="spectator">A spectator</option>
            {info?.seats.map(({ seat, name }) => (
              <option key={seat} value={`seat:${seat}`}>
                {name} (seat {seat + 1})
              </option>
            ))}
          </select>
        </label>
        {result && <ScoreSheet result={result} />}
      </section>
    </MatchScreen>
  );
}
