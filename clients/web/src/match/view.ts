import type { AidsView, Entity, Frame, Narration, PieceView, Prompt, Snapshot } from "../protocol";

/** One audience's picture of a match as of frame `n`. */
export interface View {
  readonly n: number;
  readonly entities: ReadonlyMap<string, Entity>;
  readonly log: readonly Narration[];
  readonly prompt: Prompt | null;
}

type OfKind<K> = Extract<Entity, { kind: K }>;

export const EMPTY_VIEW: View = { n: 0, entities: new Map(), log: [], prompt: null };

export function viewOf({ n, entities, events, prompt }: Snapshot): View {
  return { n, entities: new Map(entities.map((each) => [each.id, each])), log: events, prompt };
}

export function applyFrame(view: View, { n, patch, events, prompt }: Frame): View {
  const entities = new Map(view.entities);
  for (const id of patch.remove) entities.delete(id);
  for (const [id, fields] of Object.entries(patch.amend)) {
    entities.set(id, { ...entities.get(id), ...fields } as Entity);
  }
  for (const entity of patch.add) entities.set(entity.id, entity);
  return { n, entities, log: events.length ? view.log.concat(events) : view.log, prompt };
}

export const byId = new Intl.Collator("en", { numeric: true }).compare;

const sorted = new WeakMap<View["entities"], Entity[]>();

/** The entities of one kind, in order of id. */
export function every<K extends Entity["kind"]>({ entities }: View, kind: K): OfKind<K>[] {
  const all = sorted.get(entities) ?? [...entities.values()].sort((a, b) => byId(a.id, b.id));
  sorted.set(entities, all);
  return all.filter((entity): entity is OfKind<K> => entity.kind === kind);
}

/** The entity of a kind that a view has at most one of. */
export const sole = <K extends Entity["kind"]>(view: View, kind: K): OfKind<K> | undefined =>
  every(view, kind)[0];

export function pieceOf(view: View, id: string | null): PieceView | undefined {
  const entity = id === null ? undefined : view.entities.get(id);
  return entity?.kind === "piece" ? entity : undefined;
}

export const pieceName = (view: View, id: string): string => pieceOf(view, id)?.name ?? id;

export const seatName = (view: View, seat: number): string =>
  every(view, "seat").find((each) => each.seat === seat)?.name ?? `Seat ${seat + 1}`;

export const aidsOf = (view: View): Pick<AidsView, "measuring" | "rings"> =>
  sole(view, "aids") ?? { measuring: true, rings: [] };
