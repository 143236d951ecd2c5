/** An answer in the making. Nothing in it leaves the browser as a command until it is confirmed. */
import type { Option, Parameter, Pick, Point, Prompt, Question, Value } from "../protocol";
import { travel } from "../table/measure";
import { actors, fresh, hasChoice, open, plainMove, subjectOf } from "./questions";

export interface Draft {
  prompt: number;
  /** One for each question, holding only the values that the player has set. */
  picks: (Pick | null)[];
  /** The question whose option is open for editing. */
  focus: number;
  /** The piece whose options are listed, where options are tagged with pieces. */
  piece: string | null;
  /** Whether the open pick is only the client's guess, which the player has not touched. */
  suggested: boolean;
}

/**
 * A lone question is the player's to answer, unless it has only one answer; others start at their
 * defaults. Among several pieces, it starts at the first that is `acting` already.
 */
export function startDraft({ id, questions, reaction }: Prompt, acting: string[] = []): Draft {
  const preset = (question: Question) => reaction || questions.length > 1 || !hasChoice(question);
  const picks = questions.map((question) => {
    const option = preset(question)
      ? question.default
      : plainMove(question, subjectOf(question))?.id;
    return option === undefined ? null : fresh(option);
  });
  const draft = { prompt: id, picks, focus: 0, piece: null, suggested: true };
  const [lone] = questions;
  const leader = lone && !preset(lone) && acting.find((piece) => actors(lone).includes(piece));
  return leader ? pickPiece(draft, lone, leader) : draft;
}

export function pickOption(draft: Draft, question: number, option: Option): Draft {
  const kept = draft.picks[question];
  const picks = draft.picks.with(question, kept?.option === option.id ? kept : fresh(option.id));
  return { ...draft, picks, focus: question, suggested: false };
}

/** Lists a piece's options, with its plain move ready so that the next click can be on the table. */
export function pickPiece(draft: Draft, question: Question, piece: string | null): Draft {
  if (piece !== null && piece === draft.piece) return draft;
  return suggest({ ...draft, piece }, question, piece);
}

/** A piece that was folded when it was chosen gets its suggestion as soon as its options are in. */
export function suggestOnceUnfolded(draft: Draft, sent: Prompt, unfolded: Prompt): Draft {
  const { focus } = draft;
  const question = unfolded.questions[focus];
  if (!question || draft.picks[focus]) return draft;
  const piece = draft.piece ?? subjectOf(question);
  if (!sent.questions[focus]?.folded.some((each) => each === piece)) return draft;
  const suggested = suggest(draft, question, piece);
  return suggested.picks[focus] ? suggested : draft;
}

function suggest(draft: Draft, question: Question, piece: string | null): Draft {
  const known = piece !== null && !question.folded.includes(piece);
  const own = open(question.options).filter((option) => known && option.piece === piece);
  const ready = own.length === 1 ? own[0] : plainMove(question, piece);
  const picks = draft.picks.with(draft.focus, ready ? fresh(ready.id) : null);
  return { ...draft, picks, suggested: true };
}

export const aimAt = (draft: Draft, attack: Pick | null): Draft => ({
  ...draft,
  picks: draft.picks.with(draft.focus, attack),
  suggested: false,
});

export function setValue(
  draft: Draft,
  question: number,
  option: string,
  name: string,
  value: Value,
): Draft {
  const pick = draft.picks[question];
  if (pick?.option !== option) return draft;
  return {
    ...draft,
    suggested: false,
    picks: draft.picks.with(question, { option, values: { ...pick.values, [name]: value } }),
  };
}

export const optionOf = (
  question: Question | undefined,
  pick: Pick | null | undefined,
): Option | undefined => question?.options.find(({ id }) => id === pick?.option);

/** The paths that a pick moves pieces along. */
export function pathsOf(option: Option | undefined, pick: Pick | null | undefined) {
  if (!option || !pick) return [];
  return option.parameters
    .filter((parameter) => parameter.kind === "path")
    .map((parameter) => ({
      piece: parameter.piece,
      path: (pick.values[parameter.name] ?? parameter.default) as Point[],
    }));
}

export const pathOf = (option: Option, pick: Pick, piece: string): Point[] | undefined =>
  pathsOf(option, pick).find((each) => each.piece === piece)?.path;

/** What the player set, or else the default. An unset facing follows the direction of travel. */
export function currentValue<P extends Parameter>(
  option: Option,
  pick: Pick,
  parameter: P,
): P["default"] {
  const following =
    parameter.kind === "facing" ? travel(pathOf(option, pick, parameter.piece) ?? []) : null;
  return (pick.values[parameter.name] ?? following ?? parameter.default) as P["default"];
}

/** A pick as the server should have it: defaults are left out. */
export function finished(option: Option, pick: Pick): Pick {
  const changed = option.parameters
    .map((parameter) => [parameter, currentValue(option, pick, parameter)] as const)
    .filter(([parameter, value]) => value !== parameter.default);
  return {
    option: option.id,
    values: Object.fromEntries(changed.map(([{ name }, value]) => [name, value])),
  };
}

/** The answer, once every question has a pick. */
export function answerOf({ questions }: Prompt, { picks }: Draft): Pick[] | null {
  const answer = picks.flatMap((pick, index) => {
    const option = optionOf(questions[index], pick);
    return pick && option ? [finished(option, pick)] : [];
  });
  return answer.length === questions.length ? answer : null;
}
