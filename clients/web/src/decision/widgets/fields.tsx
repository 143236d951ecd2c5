import { type PropsWithChildren, useState } from "react";
import type { Field } from "../../forms/fields";
import type { Parameter, Point } from "../../protocol";
import { INCH } from "../../table/measure";

export interface WidgetProps<P extends Parameter> {
  parameter: P;
  value: P["default"];
  /** Whether clicks on the table are this widget's, where another would take them too. */
  active: boolean;
  onChange: (value: P["default"]) => void;
}

const MOST_INCHES = 300;
const AXES = [
  [0, "Across"],
  [1, "Along"],
  [2, "Up"],
] as const;

/** Shows what is typed while it has the focus, so that "1." is not rewritten under the player's hands. */
function InchField({ label, value, onChange }: Field<number> & { label: string }) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <label>
      {label}
      <input
        type="number"
        step="any"
        min={0}
        max={MOST_INCHES}
        value={typed ?? Number((value / INCH).toFixed(2))}
        onBlur={() => setTyped(null)}
        onChange={({ target }) => {
          setTyped(target.value);
          if (target.value && target.validity.valid)
            onChange(Math.round(target.valueAsNumber * INCH));
        }}
      />
    </label>
  );
}

/** A point by keyboard. */
export function PointFields({ value, onChange }: Field<Point>) {
  return (
    <details className="note">
      <summary>Position in inches</summary>
      <div className="coordinates">
        {AXES.map(([axis, label]) => (
          <InchField
            key={axis}
            label={label}
            value={value[axis]}
            onChange={(length) => onChange(value.with(axis, length) as Point)}
          />
        ))}
      </div>
    </details>
  );
}

export function FacingField({ value, onChange, children }: PropsWithChildren<Field<number>>) {
  return (
    <div className="row">
      {children}
      <input
        type="range"
        className="grow"
        aria-label="Facing in degrees"
        max={359}
        value={value}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
      <span className="figure degrees">{value}°</span>
    </div>
  );
}

export function Stepper({
  label,
  least,
  most,
  value,
  onChange,
}: Field<number> & { label: string; least: number; most: number }) {
  return (
    <span className="stepper">
      <button
        type="button"
        aria-label={`Fewer: ${label}`}
        disabled={value <= least}
        onClick={() => onChange(value - 1)}
      >
        −
      </button>
      <output className="figure">{value}</output>
      <button
        type="button"
        aria-label={`More: ${label}`}
        disabled={value >= most}
        onClick={() => onChange(value + 1)}
      >
        +
      </button>
    </span>
  );
}
