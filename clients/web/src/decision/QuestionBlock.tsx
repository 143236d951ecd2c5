import type { ReactNode } from "react";
import { ACCENT } from "../match/colours";
import { useScreen } from "../match/screen";
import { pieceName, pieceOf } from "../match/view";
import { PieceButton } from "../panels/PieceButton";
import type { Prompt, Question } from "../protocol";
import { useLayer } from "../table/layers";
import { aimAt, type Draft, optionOf, pathsOf, pickOption, pickPiece } from "./draft";
import { Barred, Options } from "./Options";
import { actors, attacks, hasChoice, open, plainMove, subjectOf } from "./questions";

interface Props {
  prompt: Prompt;
  question: Question;
  index: number;
  draft: Draft;
  onChange: (draft: Draft) => void;
  /** The editor of the picked option, if this question has the focus. */
  children: ReactNode;
}

/** One question: which piece acts, if there is a choice, and then what it does. */
export function QuestionBlock({ prompt, question, index, draft, onChange, children }: Props) {
  const { view, inspect } = useScreen();
  const focused = draft.focus === index;
  const pieces = actors(question).toSorted((a, b) =>
    pieceName(view, a).localeCompare(pieceName(view, b)),
  );
  const able = pieces.filter(
    (piece) =>
      question.folded.includes(piece) ||
      open(question.options).some((option) => option.piece === piece),
  );
  const actor = focused && draft.piece !== null ? draft.piece : subjectOf(question);
  const picked = optionOf(question, draft.picks[index]);
  const listed = question.options.filter(
    ({ piece }) => pieces.length === 0 || piece === (focused ? draft.piece : null),
  );

  const choose = (piece: string | null) => {
    inspect(piece);
    const here = { ...draft, focus: index };
    onChange(pieces.length > 0 ? pickPiece(here, question, piece) : here);
  };
  // The focused question's widgets draw its routes; the others' stay in sight meanwhile.
  const routes = focused ? [] : pathsOf(picked, draft.picks[index]);
  useLayer({
    chosen: focused && actor ? [actor] : [],
    pieces: {
      among: actor && !able.includes(actor) ? [actor, ...able] : able,
      movers: able.filter((piece) => question.folded.includes(piece) || plainMove(question, piece)),
      choose,
    },
    drawings: routes.map(({ path }) => ({ shape: "line", points: path, colour: ACCENT })),
    ghosts: routes.flatMap(({ piece, path }) => {
      const moved = pieceOf(view, piece);
      return moved && path.length > 1 ? [{ ...moved, at: path.at(-1) ?? null }] : [];
    }),
  });

  // Until the player is in the middle of something else, a click on an enemy aims at it.
  const busy = Boolean(picked?.parameters.length) && !draft.suggested;
  const shortcuts = attacks(focused && !busy ? listed : []);
  const aim = (piece: string) => onChange(aimAt(draft, shortcuts.get(piece) ?? null));
  useLayer({ pieces: { among: [...shortcuts.keys()], choose: aim } });

  const choosingPiece = pieces.length > 0 && !(focused && (draft.piece !== null || busy));
  return (
    <fieldset
      className="question"
      aria-label={question.label}
      data-focused={focused && prompt.questions.length > 1}
    >
      {!question.piece && question.label !== prompt.title && (
        <p className="hint">{question.label}</p>
      )}
      {actor && (
        <div className="row">
          <PieceButton piece={actor} onClick={() => choose(actor)} />
          {pieces.length > 0 && (
            <button type="button" className="quiet" title="Key: Esc" onClick={() => choose(null)}>
              Back
            </button>
          )}
        </div>
      )}
      {!actor && pieces.length > 0 && busy && (
        <button type="button" className="quiet" title="Key: Esc" onClick={() => choose(null)}>
          Back
        </button>
      )}
      {(hasChoice(question) || !picked?.parameters.length || !focused) && (
        <Options
          key={draft.piece}
          options={listed}
          picked={picked}
          settled={focused ? busy : !prompt.reaction}
          onPick={(option) => onChange(pickOption(draft, index, option))}
        />
      )}
      {children}
      {choosingPiece && (
        <div className="actors">
          {listed.length > 0 && <h3>Or choose who acts</h3>}
          {[...able, ...pieces.filter((piece) => !able.includes(piece))].map((piece) => (
            <PieceButton
              key={piece}
              piece={piece}
              data-able={able.includes(piece)}
              onClick={() => choose(piece)}
            />
          ))}
        </div>
      )}
      {focused && <Barred options={listed} />}
    </fieldset>
  );
}
