import type { ReactNode } from "react";
import { SeatBadge } from "../panels/marks";
import type { SeatView } from "../protocol";

interface SeatListProps {
  seats: SeatView[];
  mine: number | null;
  whenEmpty?: (seat: number) => ReactNode;
}

export function SeatList({ seats, mine, whenEmpty }: SeatListProps) {
  return (
    <ol className="seat-list">
      {seats.map(({ seat, name, bot }) => (
        <li key={seat} className="row">
          <SeatBadge seat={seat} />
          {name === null ? (
            <span className="hint grow">Empty</span>
          ) : (
            <bdi className="grow">{name}</bdi>
          )}
          {seat === mine && <span className="chip">You</span>}
          {bot && <span className="chip">Bot</span>}
          {name === null && whenEmpty && <span className="row wraps">{whenEmpty(seat)}</span>}
        </li>
      ))}
    </ol>
  );
}
