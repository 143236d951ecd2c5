import { tint } from "../match/colours";
import { receiptOf, witness } from "../match/receipt";
import { useScreen } from "../match/screen";
import { seatName } from "../match/view";
import type { Result } from "../protocol";
import { logUrl } from "../protocol/http";
import { placed, SeatBadge } from "./marks";

function title({ winners }: Result, seat: number | null): string {
  if (winners.length === 0) return "A draw";
  if (seat === null) return "Result";
  return winners.includes(seat) ? "Victory" : "Defeat";
}

export function MatchResult({ result }: { result: Result }) {
  const { match, seat, view } = useScreen();
  const receipt = JSON.stringify(witness(receiptOf(match, seat), view));
  return (
    <section className="panel result" aria-label="Result">
      <h2>{title(result, seat)}</h2>
      <ScoreSheet result={result} />
      <a className="button primary" href={`/m/${match}/replay`}>
        Watch the replay
      </a>
      <p className="row">
        <a className="grow" href={logUrl(match)} download>
          Download the log
        </a>
        <a
          href={`data:application/json,${encodeURIComponent(receipt)}`}
          download={`${match}-receipt.json`}
        >
          Dice receipt
        </a>
      </p>
    </section>
  );
}

export function ScoreSheet({ result }: { result: Result }) {
  const { view } = useScreen();
  return (
    <div className="scores">
      <p>{result.verdict}</p>
      {result.scores
        .toSorted((a, b) => b.total - a.total)
        .map(({ seat, total, lines, notes }) => (
          <div key={seat} style={tint(seat)}>
            <p className="row">
              <SeatBadge seat={seat} />
              <bdi className="grow">{seatName(view, seat)}</bdi>
              {result.winners.includes(seat) && (
                <span className="chip" data-tone="good">
                  Winner
                </span>
              )}
              <b className="figure">{total}</b>
            </p>
            {placed(lines).map(([key, { label, points }]) => (
              <p key={key} className="row hint">
                <span className="grow">{label}</span>
                <span className="figure">{points}</span>
              </p>
            ))}
            {placed(notes).map(([key, note]) => (
              <p key={key} className="hint">
                {note}
              </p>
            ))}
          </div>
        ))}
    </div>
  );
}
