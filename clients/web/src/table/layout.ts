/** All that is on the table just now: the view, with every panel's layer laid over it. */
import { every, sole, type View } from "../match/view";
import type { Ring } from "../protocol";
import { markDrawing, ringDrawing, zoneDrawing } from "./drawings";
import type { Drawing, Field, Layer } from "./layers";
import { type Standing, standing } from "./standing";

export type Halo = "lit" | "threatened" | "offered";

export interface Layout {
  pieces: Standing[];
  ghosts: Standing[];
  drawings: Drawing[];
  halos: Map<string, Halo>;
  /** The pieces whose names are spelt out. */
  named: Set<string>;
  field: Field | undefined;
  /** The piece that tools are about: the one inspected, or else chosen, or else acting. */
  subject: Standing | undefined;
}

interface Attention {
  inspected: string | null;
  pointed: string | null;
  rings: Ring[];
}

/** Names on more chosen pieces than this would cover each other. */
const MOST_NAMED = 2;

export function laidOut(
  view: View,
  layers: Layer[],
  { inspected, pointed, rings }: Attention,
): Layout {
  const poses = new Map(
    layers.flatMap((layer) => layer.poses ?? []).map((pose) => [pose.id, pose]),
  );
  const pieces = standing(every(view, "piece").map((piece) => poses.get(piece.id) ?? piece));
  const ghosts = standing(layers.flatMap((layer) => layer.ghosts ?? []));
  const chosen = [
    ...new Set([
      ...layers.flatMap((layer) => layer.chosen ?? []),
      ...(sole(view, "turn")?.pieces ?? []),
    ]),
  ];
  const [subject] = [inspected, ...chosen].flatMap((id) => pieces.filter((each) => each.id === id));
  const attended = [inspected, pointed].filter((id) => id !== null);
  const marked = (halo: Halo, ids: string[]) => ids.map((id) => [id, halo] as const);
  const ringed = [...ghosts, ...pieces].find(({ id }) => id === (pointed ?? subject?.id));
  // The name of a piece that is being moved would cover the start of its route.
  const mover = layers.find(({ ground }) => ground)?.ground?.mover?.id;
  const named = [...attended, ...(chosen.length > MOST_NAMED ? [] : chosen)];
  return {
    pieces,
    ghosts,
    subject,
    field: layers.find(({ field }) => field)?.field,
    named: new Set(named.filter((id) => id !== mover || id === pointed)),
    halos: new Map([
      ...marked(
        "offered",
        layers.flatMap(({ pieces }) => (pieces && !pieces.quiet ? pieces.among : [])),
      ),
      ...marked("lit", [...chosen, ...attended]),
      ...marked(
        "threatened",
        layers.flatMap((layer) => layer.threatened ?? []),
      ),
    ]),
    drawings: [
      ...every(view, "zone").map(zoneDrawing),
      ...(sole(view, "marks")?.marks.map(markDrawing) ?? []),
      ...(ringed ? rings.map((ring) => ringDrawing(ringed, ring)) : []),
      ...layers.flatMap((layer) => layer.drawings ?? []),
    ],
  };
}
