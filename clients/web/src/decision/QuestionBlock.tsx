import type { ReactNode } from "react";
import { useScreen } from "../match/screen";
import { Icon } from "../panels/Icon";
import { PieceButton } from "../panels/PieceButton";
import type { Option, Prompt, Question } from "../protocol";
import { useLayer } from "../table/layers";
import { actors, attacks, type Draft, open, optionOf, pickOption, pickPiece } from "./draft";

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
  const { inspect } = useScreen();
  const focused = draft.focus === index;
  const pieces = actors(question);
  const able = pieces.filter((piece) =>
    open(question.options).some((option) => option.piece === piece),
  );
  const actor = focused && draft.piece !== null ? draft.piece : question.piece;
  const picked = optionOf(question, draft.picks[index]);
  const listed = question.options.filter(
    ({ piece }) => pieces.length === 0 || piece === (focused ? draft.piece : null),
  );

  const choose = (piece: string | null) => {
    inspect(piece);
    const here = { ...draft, focus: index };
    onChange(pieces.length > 0 ? pickPiece(here, question, piece) : here);
  };
  useLayer({
    chosen: focused && actor ? [actor] : [],
    pieces: { among: question.piece ? [question.piece, ...able] : able, choose },
  });

  // Until the player is in the middle of something else, a click on an enemy aims at it.
  const shortcuts = attacks(focused && !picked?.parameters.length ? listed : []);
  const aim = (piece: string) =>
    onChange({ ...draft, picks: draft.picks.with(index, shortcuts.get(piece) ?? null) });
  useLayer({ pieces: { among: [...shortcuts.keys()], choose: aim } });

  const choosingPiece = pieces.length > 0 && !(focused && draft.piece !== null);
  return (
    <fieldset
      className="question"
      aria-label={question.label}
      data-focused={focused && prompt.questions.length > 1}
    >
      {!actor && question.label !== prompt.title && <p className="hint">{question.label}</p>}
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
      {choosingPiece && (
        <div className="actors">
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
      <Options
        options={listed}
        picked={picked}
        onPick={(option) => onChange(pickOption(draft, index, option))}
      />
      {children}
      <Barred options={listed.filter(({ barred }) => barred !== null)} />
    </fieldset>
  );
}

function Options({
  options,
  picked,
  onPick,
}: {
  options: Option[];
  picked?: Option;
  onPick: (option: Option) => void;
}) {
  return (
    <div className="options">
      {open(options).map((option) => (
        <button
          key={option.id}
          type="button"
          data-option={option.id}
          data-intent={option.intent}
          aria-pressed={option === picked}
          title={option.hint}
          onClick={() => onPick(option)}
        >
          <Icon name={option.intent} />
          {option.label}
        </button>
      ))}
    </div>
  );
}

function Barred({ options }: { options: Option[] }) {
  if (options.length === 0) return null;
  return (
    <details className="note barred">
      <summary>Not available: {options.map(({ label }) => label).join(", ")}</summary>
      {options.map(({ id, label, barred }) => (
        <p key={id}>
          <b>{label}.</b> {barred}
        </p>
      ))}
    </details>
  );
}
