/** Words on the table. They are page elements, so they stay sharp and cost no draw call. */
import { tint } from "../match/colours";
import { Chips, Pips } from "../panels/marks";
import type { Drawing } from "./layers";
import { centre, raised } from "./measure";
import type { Anchors } from "./scene/anchors";
import { type Standing, stature } from "./standing";

export function PieceTag({
  anchors,
  piece,
  named,
}: {
  anchors: Anchors;
  piece: Standing;
  named: boolean;
}) {
  const { health, badges } = piece;
  const worthShowing = health && (named || health.value !== health.of);
  return (
    <div
      ref={anchors.at(raised(piece.at, stature(piece)))}
      className="tag piece-tag"
      style={tint(piece.seat)}
      data-piece={piece.id}
      data-seat={piece.seat}
      data-named={named}
    >
      {named && <b>{piece.name}</b>}
      <span>
        <Chips
          notes={
            named ? badges : badges.map((badge) => ({ ...badge, label: badge.label.slice(0, 4) }))
          }
        />
        {worthShowing && <Pips counter={health} />}
      </span>
    </div>
  );
}

export function Tag({
  anchors,
  drawing: { shape, points, colour, label },
}: {
  anchors: Anchors;
  drawing: Drawing;
}) {
  return (
    <div
      ref={anchors.at(centre(points))}
      className="tag"
      data-shape={shape}
      style={{ color: colour }}
    >
      <b>{label}</b>
    </div>
  );
}
