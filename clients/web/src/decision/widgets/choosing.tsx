/** The widgets that choose among things on offer. */
import { ACCENT, seatColour } from "../../match/colours";
import { useScreen } from "../../match/screen";
import { pieceName } from "../../match/view";
import { PieceButton } from "../../panels/PieceButton";
import type {
  Alternative,
  ChoiceParameter,
  NumberParameter,
  PiecesParameter,
  SplitParameter,
} from "../../protocol";
import { type Aim, type Drawing, useLayer } from "../../table/layers";
import { atHeight, contains } from "../../table/measure";
import { Stepper, type WidgetProps } from "./fields";

/** More candidates than this are set side by side, by name alone. */
const MOST_LISTED = 5;

export function Alternatives(props: {
  alternatives: Alternative[];
  value: string | null;
  onChange: (id: string) => void;
}) {
  const { alternatives, value, onChange } = props;
  const hint = alternatives.find(({ id }) => id === value)?.hint;
  return (
    <>
      <div className="options">
        {alternatives.map(({ id, label, hint }) => (
          <button
            key={id}
            type="button"
            aria-pressed={id === value}
            title={hint}
            onClick={() => onChange(id)}
          >
            {label}
          </button>
        ))}
      </div>
      {hint && <p className="hint">{hint}</p>}
    </>
  );
}

export function ChoiceWidget({
  parameter: { alternatives },
  value,
  active,
  onChange,
}: WidgetProps<ChoiceParameter>) {
  const region = ({ id, label, polygon }: Alternative): Drawing[] =>
    polygon
      ? [
          {
            shape: "area",
            points: atHeight(polygon, 0),
            colour: id === value ? ACCENT : seatColour(null),
            label,
          },
        ]
      : [];
  const click = ({ at }: Aim) =>
    onChange(alternatives.find(({ polygon }) => polygon && contains(polygon, at))?.id ?? value);
  useLayer({ drawings: alternatives.flatMap(region), ground: active ? { click } : undefined });
  return <Alternatives alternatives={alternatives} value={value} onChange={onChange} />;
}

export function PiecesWidget({
  parameter: { candidates, least, most },
  value,
  active,
  onChange,
}: WidgetProps<PiecesParameter>) {
  const choose = (piece: string) => {
    if (!value.includes(piece)) onChange([...value, piece].slice(-most));
    else if (least < 1 || most > 1) onChange(value.filter((each) => each !== piece));
  };
  useLayer({ rank: active ? 2 : 1, chosen: value, pieces: { among: candidates, choose } });
  return (
    <>
      {most > 1 && <p className="hint">Choose {least === most ? most : `${least} to ${most}`}.</p>}
      <div className="candidates" data-many={candidates.length > MOST_LISTED}>
        {candidates.map((piece) => (
          <PieceButton
            key={piece}
            piece={piece}
            aria-pressed={value.includes(piece)}
            onClick={() => choose(piece)}
          />
        ))}
      </div>
    </>
  );
}

export function SplitWidget({
  parameter: { candidates, total },
  value,
  active,
  onChange,
}: WidgetProps<SplitParameter>) {
  const { view } = useScreen();
  const spent = Object.values(value).reduce((sum, shots) => sum + shots, 0);
  const choose = (piece: string) => onChange({ [piece]: total });

  /** When none is left over, a shot is taken from the target that has the most. */
  const share = (piece: string, shots: number) => {
    const next = { ...value, [piece]: shots };
    const [richest] = Object.entries(value)
      .filter(([each]) => each !== piece)
      .sort((a, b) => b[1] - a[1]);
    if (richest && spent - (value[piece] ?? 0) + shots > total) next[richest[0]] = richest[1] - 1;
    onChange(Object.fromEntries(Object.entries(next).filter(([, each]) => each > 0)));
  };

  useLayer({
    rank: active ? 2 : 1,
    chosen: Object.keys(value),
    pieces: { among: candidates, choose },
  });
  return (
    <>
      {candidates.map((piece) => (
        <div key={piece} className="row">
          <PieceButton piece={piece} aria-pressed={piece in value} onClick={() => choose(piece)} />
          <Stepper
            label={pieceName(view, piece)}
            least={0}
            most={total}
            value={value[piece] ?? 0}
            onChange={(shots) => share(piece, shots)}
          />
        </div>
      ))}
      {spent < total && (
        <p className="hint">
          {total - spent} of {total} left to assign.
        </p>
      )}
    </>
  );
}

export function NumberWidget({
  parameter: { label, least, most },
  value,
  onChange,
}: WidgetProps<NumberParameter>) {
  return <Stepper label={label} least={least} most={most} value={value} onChange={onChange} />;
}
