/** Small messages for tests. */
import type { Entity, Frame, Narration, Option, PieceView, Prompt, Question, Snapshot } from ".";

export const piece = (id: string, fields: Partial<PieceView> = {}): PieceView => ({
  kind: "piece",
  id,
  seat: 0,
  name: id,
  figure: "light",
  at: [0, 0, 0],
  facing: 0,
  radius: 125,
  height: 400,
  posture: "standing",
  health: null,
  badges: [],
  concealed: false,
  neutral: false,
  spent: false,
  bounty: null,
  ...fields,
});

export const heading = (text: string): Narration => ({ kind: "heading", text, seat: null });

export const frame = (
  n: number,
  add: Entity[] = [],
  events: Narration[] = [],
  remove: string[] = [],
): Frame => ({ type: "frame", n, events, patch: { add, amend: {}, remove }, prompt: null });

export const snapshot = (n: number, entities: Entity[] = []): Snapshot => ({
  type: "snapshot",
  n,
  events: [],
  entities,
  prompt: null,
});

export const option = (id: string, fields: Partial<Option> = {}): Option => ({
  id,
  label: id,
  intent: "support",
  hint: "",
  piece: null,
  parameters: [],
  barred: null,
  ...fields,
});

export const question = (...options: [Option, ...Option[]]): Question => ({
  label: "",
  piece: null,
  options,
  default: options[0].id,
  folded: [],
});

export const prompt = (questions: Question[], reaction = false): Prompt => ({
  id: 1,
  seat: 0,
  title: "",
  reaction,
  questions,
});
