/** What a question offers, whatever the player has made of it so far. */
import { byId } from "../match/view";
import type { Option, Pick, Prompt, Question } from "../protocol";

export const fresh = (option: string): Pick => ({ option, values: {} });

export const open = (options: Option[]): Option[] =>
  options.filter(({ barred }) => barred === null);

/** The pieces that a question's options are tagged with, if there is a choice among them. */
export function actors(question: Question): string[] {
  const tagged = piecesOf(question);
  return tagged.length > 1 ? tagged : [];
}

const piecesOf = ({ options, folded }: Question): string[] =>
  [...new Set([...folded, ...options.flatMap(({ piece }) => piece ?? [])])].sort(byId);

/** The question with the options of one of its folded pieces. */
export const unfold = (question: Question, piece: string, options: Option[]): Question =>
  question.folded.includes(piece)
    ? {
        ...question,
        options: [...options, ...question.options],
        folded: question.folded.filter((each) => each !== piece),
      }
    : question;

/** A lone folded piece is unfolded at once, as there is no choice to wait for. */
export const loneFolded = (question: Question | undefined): string | undefined =>
  question && actors(question).length === 0 ? question.folded[0] : undefined;

/** Whether there is anything but one answer to give. */
export const hasChoice = ({ options, folded }: Question): boolean =>
  folded.length > 0 || open(options).length > 1;

/** The first option that simply takes a piece along a route. */
export const plainMove = (question: Question, piece: string | null): Option | undefined =>
  open(question.options).find(
    (option) =>
      piece !== null &&
      (option.piece ?? question.piece) === piece &&
      option.intent === "move" &&
      option.parameters[0]?.kind === "path",
  );

/** The one piece that a question is about, if there is just one. */
export function subjectOf(question: Question): string | null {
  const [tagged = null, another] = piecesOf(question);
  return question.piece ?? (another ? null : tagged);
}

/** The answer that declines every reaction, if each question allows it. */
export function passOf({ questions, reaction }: Prompt): Pick[] | null {
  const passes = questions.flatMap((question) => {
    const passing = open(question.options).filter(({ intent }) => intent === "pass");
    return passing.find(({ id }) => id === question.default) ?? passing[0] ?? [];
  });
  return reaction && passes.length === questions.length ? passes.map(({ id }) => fresh(id)) : null;
}

/** For each piece that can be attacked, the first option with the most shots, aimed at it alone. */
export function attacks(options: Option[]): Map<string, Pick> {
  const aimed = open(options)
    .filter(({ intent }) => intent === "attack")
    .flatMap(({ id, parameters }) => {
      const targets = parameters.find((each) => each.kind === "split" || each.kind === "pieces");
      if (!targets) return [];
      const shots = targets.kind === "split" ? targets.total : 0;
      return targets.candidates.map((piece) => {
        const values = { [targets.name]: shots ? { [piece]: shots } : [piece] };
        return { piece, shots, pick: { option: id, values } };
      });
    });
  const bestLast = aimed.toSorted((a, b) => b.shots - a.shots).toReversed();
  return new Map(bestLast.map(({ piece, pick }) => [piece, pick]));
}
