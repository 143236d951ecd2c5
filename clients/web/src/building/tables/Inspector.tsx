/** The figures of the table, and of the selected feature, as fields. */
import { useState } from "react";
import { placed } from "../../panels/marks";
import type { Feature, TableMap } from "../../protocol";
import { INCH } from "../../table/measure";
import type { Bench } from "../bench";
import type { Editing } from "./editing";
import {
  DEPLOYMENTS,
  EXTENTS,
  HEIGHTS,
  inInches,
  isArea,
  nameOf,
  resized,
  SIDES,
  type Side,
  SPANS,
  within,
} from "./features";

const USUAL_DEPLOYMENT = 12 * INCH;
const FITTINGS = { doors: "Door", windows: "Window", ladders: "Ladder" } as const;
type Fitting = keyof typeof FITTINGS;

interface MeasureProps {
  label: string;
  value: number;
  bounds: readonly [number, number];
  /** How many of the value's units make one of those shown. */
  unit?: number;
  onChange: (value: number) => void;
}

/** A number counts as soon as it is within bounds. One that is left outside is brought in. */
function Measure({ label, value, bounds, unit = INCH, onChange }: MeasureProps) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <label className="field">
      <span>{label}</span>
      <input
        type="number"
        step="any"
        value={typed ?? Math.round((100 * value) / unit) / 100}
        onChange={({ target }) => {
          setTyped(target.value);
          const wanted = Math.round(target.valueAsNumber * unit);
          if (wanted === within(wanted, bounds)) onChange(wanted);
        }}
        onBlur={() => {
          const nearest = typed ? within(Number(typed) * unit, bounds) : value;
          if (nearest !== value) onChange(nearest);
          setTyped(null);
        }}
      />
    </label>
  );
}

export function TableFields({ bench: { document: map, change } }: { bench: Bench<TableMap> }) {
  const deploy = (deployment: number | null, gesture?: string) =>
    change((now) => ({ ...now, deployment }), gesture);
  return (
    <section className="stack" aria-label="Table">
      <h2>Table</h2>
      <div className="measures">
        <Measure
          label="Table width"
          value={map.width}
          bounds={SPANS}
          onChange={(width) => change((now) => resized(now, width, now.depth), "span")}
        />
        <Measure
          label="Table depth"
          value={map.depth}
          bounds={SPANS}
          onChange={(depth) => change((now) => resized(now, now.width, depth), "span")}
        />
        {map.deployment !== null && (
          <Measure
            label="Zone depth"
            value={map.deployment}
            bounds={DEPLOYMENTS}
            onChange={(depth) => deploy(depth, "deployment")}
          />
        )}
      </div>
      <label className="row">
        <input
          type="checkbox"
          checked={map.deployment !== null}
          onChange={({ target }) => deploy(target.checked ? USUAL_DEPLOYMENT : null)}
        />
        Set the deployment zones
      </label>
    </section>
  );
}

/** A list of every feature, which reaches those that others cover. */
export function FeatureList({ editing: { map, selected, select } }: { editing: Editing }) {
  return (
    <select
      aria-label="Piece"
      value={selected?.index ?? ""}
      onChange={({ target }) => select(target.value ? Number(target.value) : null)}
    >
      <option value="">No piece is selected</option>
      {placed(map.features).map(([index, feature]) => (
        <option key={index} value={index}>
          {nameOf(feature, index)}
        </option>
      ))}
    </select>
  );
}

interface FeatureProps {
  editing: Editing;
  feature: Feature;
  level: number;
}

export function FeatureFields({ editing, feature, level }: FeatureProps) {
  const { map, alter, full } = editing;
  const solid = !isArea(feature.kind);
  const measure = (
    label: string,
    key: "x" | "y" | "turn" | "width" | "depth" | "height",
    bounds: readonly [number, number],
  ) => (
    <Measure
      label={label}
      value={feature[key]}
      bounds={bounds}
      unit={key === "turn" ? 1 : INCH}
      onChange={(value) => alter({ [key]: value }, key)}
    />
  );
  const actions = [
    { label: "Copy", key: "C", act: editing.copy, title: "Adds a copy beside it" },
    { label: "Stack", key: "S", act: editing.copyOnTop, title: "Adds a copy on top of it" },
    { label: "Mirror", key: "M", act: editing.copyOpposite, title: "Adds a copy across the table" },
  ];
  return (
    <section className="stack" aria-label="Selected piece">
      <div className="measures">
        {measure("Across", "x", [0, map.width])}
        {measure("Along", "y", [0, map.depth])}
        {measure("Turn, °", "turn", [0, 359])}
        {measure("Width", "width", EXTENTS)}
        {measure("Depth", "depth", EXTENTS)}
        {measure("Height", "height", HEIGHTS)}
      </div>
      {solid && <Fittings feature={feature} alter={alter} />}
      {solid && (
        <label className="row">
          <input
            type="checkbox"
            checked={feature.stacks}
            onChange={({ target }) => alter({ stacks: target.checked })}
          />
          Rests on larger pieces
          {level > 0 && <span className="hint">({inInches(level)}″ up)</span>}
        </label>
      )}
      <div className="piece-actions">
        {actions.map(({ label, key, act, title }) => (
          <button
            key={key}
            type="button"
            title={title}
            disabled={full || (act === editing.copyOnTop && !solid)}
            onClick={act}
          >
            {label} <kbd>{key}</kbd>
          </button>
        ))}
        <button type="button" onClick={editing.remove}>
          Remove <kbd>Del</kbd>
        </button>
      </div>
    </section>
  );
}

function Fittings({ feature, alter }: Pick<Editing, "alter"> & { feature: Feature }) {
  const offered: Fitting[] =
    feature.kind === "building" ? ["doors", "windows", "ladders"] : ["ladders"];
  const install = (fitting: Fitting, side: Side, wanted: boolean) => {
    const without = (sides: Side[]) => sides.filter((each) => each !== side);
    // A wall has room for one opening.
    const shut = { doors: without(feature.doors), windows: without(feature.windows) };
    const sides = wanted ? [...feature[fitting], side] : without(feature[fitting]);
    alter({ ...(wanted && fitting !== "ladders" && shut), [fitting]: sides });
  };
  return (
    <table className="fittings">
      <thead>
        <tr>
          <td />
          {SIDES.map((side) => (
            <th key={side}>{side}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {offered.map((fitting) => (
          <tr key={fitting}>
            <th>{FITTINGS[fitting]}</th>
            {SIDES.map((side) => (
              <td key={side}>
                <input
                  type="checkbox"
                  aria-label={`${FITTINGS[fitting]}, ${side}`}
                  checked={feature[fitting].includes(side)}
                  onChange={({ target }) => install(fitting, side, target.checked)}
                />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
