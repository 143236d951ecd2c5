import { useState } from "react";
import { Icon } from "../panels/Icon";
import type { Option } from "../protocol";
import { open } from "./questions";

/** A longer list folds away while one of it is being filled in. */
const MOST_UNFOLDED = 5;
const MOST_UNSEARCHED = 15;
const INTENTS: Option["intent"][] = ["move", "attack", "defend", "support", "pass"];

export const familyOf = ({ label }: Option): string => label.split(": ")[0] ?? label;

/** Options such as "Shoot: Rifle" and "Shoot: Pistol" go under one heading; the rest under "". */
export function families(options: Option[]): [string, Option[]][] {
  const sorted = options.toSorted((a, b) => INTENTS.indexOf(a.intent) - INTENTS.indexOf(b.intent));
  const heading = (option: Option) => {
    const kin = options.filter((each) => familyOf(each) === familyOf(option));
    return kin.length > 1 && kin.every(({ label }) => label.includes(": ")) ? familyOf(option) : "";
  };
  return [...new Set(sorted.map(heading))].map((family) => [
    family,
    sorted.filter((option) => heading(option) === family),
  ]);
}

interface Props {
  options: Option[];
  picked: Option | undefined;
  /** Whether the pick is settled enough for the others to make room. */
  settled: boolean;
  onPick: (option: Option) => void;
}

export function Options({ options, picked, settled, onPick }: Props) {
  const [sought, setSought] = useState("");
  const [unfolded, setUnfolded] = useState(false);
  const offered = open(options);
  const button = (option: Option, label: string) => (
    <button
      key={option.id}
      type="button"
      data-option={option.id}
      data-intent={option.intent}
      aria-label={option.label}
      aria-pressed={option === picked}
      title={option.hint}
      onClick={() => {
        setUnfolded(false);
        onPick(option);
      }}
    >
      <Icon name={option.intent} />
      {label}
    </button>
  );

  if (offered.length > MOST_UNFOLDED && picked && settled && !unfolded) {
    return (
      <div className="options">
        {button(picked, picked.label)}
        <button type="button" className="quiet" onClick={() => setUnfolded(true)}>
          {offered.length - 1} others
        </button>
      </div>
    );
  }
  const found = offered.filter(({ label }) =>
    label.toLowerCase().includes(sought.trim().toLowerCase()),
  );
  return (
    <>
      {offered.length > MOST_UNSEARCHED && (
        <input
          type="search"
          aria-label="Find an option"
          placeholder={`Find among ${offered.length} options`}
          value={sought}
          onChange={(event) => setSought(event.target.value)}
        />
      )}
      {families(found).map(([family, members]) => (
        <div key={family} className="options">
          {family && <h3>{family}</h3>}
          {members.map((each) =>
            button(each, family ? each.label.slice(family.length + 2) : each.label),
          )}
        </div>
      ))}
    </>
  );
}

export function Barred({ options }: { options: Option[] }) {
  const barred = options.filter((option) => option.barred !== null);
  if (barred.length === 0) return null;
  return (
    <details className="note barred" open={barred.length === options.length}>
      <summary>Not available: {barred.map(({ label }) => label).join(", ")}</summary>
      {barred.map(({ id, label, barred }) => (
        <p key={id}>
          <b>{label}.</b> {barred}
        </p>
      ))}
    </details>
  );
}
