import { tint } from "../match/colours";
import { useScreen } from "../match/screen";
import { seatName } from "../match/view";
import { placed, SeatBadge } from "../panels/marks";
import type { Result, Score } from "../protocol";

/** More lines than this, over all seats, would push the chart out of sight. */
const MOST_UNFOLDED = 8;

export function ScoreSheet({ result: { verdict, scores, winners } }: { result: Result }) {
  const brief = scores.flatMap(({ lines }) => lines).length <= MOST_UNFOLDED;
  return (
    <div className="scores">
      <p>{verdict}</p>
      {scores
        .toSorted((a, b) => b.total - a.total)
        .map((score) => (
          <SeatScore
            key={score.seat}
            score={score}
            won={winners.includes(score.seat)}
            brief={brief}
          />
        ))}
    </div>
  );
}

function SeatScore({ score, won, brief }: { score: Score; won: boolean; brief: boolean }) {
  const { seat, total, lines, notes } = score;
  const breakdown = placed(lines).map(([key, { label, points }]) => (
    <p key={key} className="row">
      <span className="grow">{label}</span>
      <span className="figure">{points}</span>
    </p>
  ));
  return (
    <div style={tint(seat)}>
      <p className="row">
        <SeatBadge seat={seat} />
        <bdi className="grow">{seatName(useScreen().view, seat)}</bdi>
        {won && (
          <span className="chip" data-tone="good">
            Winner
          </span>
        )}
        <b className="figure">{total}</b>
      </p>
      <div className="hint">
        {brief || lines.length === 0 ? (
          breakdown
        ) : (
          <details className="note">
            <summary>Line by line</summary>
            {breakdown}
          </details>
        )}
        {placed(notes).map(([key, note]) => (
          <p key={key}>{note}</p>
        ))}
      </div>
    </div>
  );
}
