import { tint } from "../match/colours";
import { useScreen } from "../match/screen";
import { seatName } from "../match/view";
import { placed, SeatBadge } from "../panels/marks";
import type { Result } from "../protocol";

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
