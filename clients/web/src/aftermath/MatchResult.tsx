import { useState } from "react";
import { useStore } from "../browser/store";
import { ActionButton } from "../forms/actions";
import { enter, type Ticket } from "../lobby/tickets";
import { useAttendance } from "../match/attendance";
import type { Result } from "../protocol";
import { askRematch, releaseLog } from "../protocol/http";
import { useTimeline } from "../replay/timeline";
import { DiceCheck } from "./DiceCheck";
import { ForcesChart } from "./ForcesChart";
import { ScoreSheet } from "./ScoreSheet";

function title({ winners }: Result, seat: number | null): string {
  if (winners.length === 0) return "A draw";
  if (seat === null) return "Result";
  return winners.includes(seat) ? "Victory" : "Defeat";
}

export function MatchResult({ result }: { result: Result }) {
  const {
    info: { match, terms },
    ticket,
    role,
    seat,
  } = useAttendance();
  const [sealed, setSealed] = useState(terms.sealed);
  const { value: timeline } = useTimeline(match, sealed ? "spectator" : "all");
  const release = async (ticket: Ticket) => setSealed((await releaseLog(ticket)).terms.sealed);
  return (
    <section className="panel result" aria-label="Result">
      <h2>{title(result, seat)}</h2>
      <div className="row wraps">
        {ticket && seat !== null && !sealed && <Rematch ticket={ticket} />}
        <a className="button grow" href={`/m/${match}/replay`}>
          Watch the replay
        </a>
      </div>
      <ScoreSheet result={result} />
      {timeline && <ForcesChart timeline={timeline} />}
      {sealed && (
        <p className="hint">
          The log is sealed until <bdi>{terms.organiser}</bdi> releases it.
        </p>
      )}
      {sealed && ticket && role === "organiser" && (
        <ActionButton act={() => release(ticket)}>Release the log</ActionButton>
      )}
      {(!sealed || role === "organiser") && <DiceCheck match={match} seat={seat} />}
    </section>
  );
}

function Rematch({ ticket }: { ticket: Ticket }) {
  const { connection, seat } = useAttendance();
  const offered = useStore(connection.chat).some(
    ({ rematch, speaker }) => rematch && speaker.seat !== seat,
  );
  return (
    <ActionButton className="primary grow" act={() => askRematch(ticket).then(enter)}>
      {offered ? "Accept the rematch" : "Rematch"}
    </ActionButton>
  );
}
