/** Words on the table. They are page elements, so they stay sharp and cost no draw call. */
import type { CSSProperties } from "react";
import { livery, tint } from "../match/colours";
import { Chips, Pips, placed } from "../panels/marks";
import type { Point, TableView, TokenView } from "../protocol";
import type { Drawing } from "./layers";
import { centre, INCH, raised } from "./measure";
import type { Anchors } from "./scene/anchors";
import { type Standing, stature } from "./standing";

const MOST_SIGNS = 3;
const LONGEST_WORD = 8;
const ABBREVIATED = 5;

/** "Hidden Deployment" is "HD", "Lieutenant" is "Lieut.", and "Prone" is itself. */
function sign(label: string): string {
  const [first = "", second] = label.split(/[\s-]+/);
  if (second) return first.charAt(0) + second.charAt(0).toUpperCase();
  return first.length > LONGEST_WORD ? `${first.slice(0, ABBREVIATED)}.` : first;
}

/** The plain states that many pieces share, such as a Combat Group: signs for them are only noise. */
export function usualStates(pieces: Standing[]): Set<string> {
  const labels = pieces
    .flatMap(({ badges }) => badges.filter(({ tone }) => tone === "plain"))
    .map(({ label }) => label);
  const many = Math.max(pieces.length / 5, 4);
  return new Set(labels.filter((label) => labels.filter((each) => each === label).length > many));
}

interface PieceProps {
  anchors: Anchors;
  piece: Standing;
  /** Whether to spell out its name and states. */
  named: boolean;
  /** Whether to show its seat's number, where there are many colours to tell apart. */
  numbered: boolean;
  /** The states that are not worth a sign while it is not named. */
  usual: Set<string>;
}

export function PieceTag({ anchors, piece, named, numbered, usual }: PieceProps) {
  const { health, badges } = piece;
  const telling = badges
    .filter(({ label }) => !usual.has(label))
    .toSorted((a, b) => Number(a.tone === "plain") - Number(b.tone === "plain"));
  const brief = telling
    .slice(0, MOST_SIGNS)
    .map((badge) => ({ ...badge, label: sign(badge.label) }));
  const hurt = health?.of && health.value < health.of && piece.posture !== "fallen";
  return (
    <div
      ref={anchors.at(raised(piece.at, stature(piece)), named ? "rises" : "stays", piece.id)}
      className="tag piece-tag"
      style={tint(livery(piece))}
      data-piece={piece.id}
      data-named={named}
    >
      {(named || piece.neutral) && <b>{piece.name}</b>}
      <span className={!named && brief.length > 0 ? "signs" : undefined}>
        <Chips notes={named ? badges : brief} />
        {named && health && <Pips counter={health} />}
      </span>
      {!named && Boolean(hurt) && health && (
        <i
          className="health"
          style={{ "--left": health.value / (health.of ?? 1) } as CSSProperties}
        />
      )}
      <i className="pin">{numbered && piece.seat + 1}</i>
    </div>
  );
}

export function DrawingTag({ anchors, drawing }: { anchors: Anchors; drawing: Drawing }) {
  const { shape, points, colour, label, labelAt } = drawing;
  return (
    <div
      ref={anchors.at(labelAt ?? centre(points), shape === "outline" ? "yields" : "rises")}
      className="tag"
      data-shape={shape}
      style={{ color: colour }}
    >
      <b>{label}</b>
    </div>
  );
}

export function TokenTag({ anchors, token }: { anchors: Anchors; token: TokenView }) {
  return (
    <div
      ref={anchors.at(token.at, "yields")}
      className="tag token-tag"
      data-scenery={token.scenery}
      style={tint(token.seat)}
    >
      {token.label}
    </div>
  );
}

/** Each corner's position, by which the inches typed into a form can be found on the table. */
export function CornerTags({ anchors, table }: { anchors: Anchors; table: TableView }) {
  const corners = [0, table.width].flatMap((x) => [0, table.depth].map((y): Point => [x, y, 0]));
  return placed(corners).map(([key, corner]) => (
    <div
      key={key}
      ref={anchors.at(corner, "yields")}
      className="tag corner-tag"
      data-corner={corner}
    >
      {Math.round(corner[0] / INCH)}, {Math.round(corner[1] / INCH)}
    </div>
  ));
}
