import { useId } from "react";
import type { ForceInfo } from "../protocol";

interface Field<T> {
  value: T;
  onChange: (value: T) => void;
}

export function NameField({ value, onChange }: Field<string>) {
  return (
    <label className="field">
      <span>Your name</span>
      <input
        value={value}
        onChange={(event) => onChange(event.target.value)}
        required
        maxLength={32}
        pattern=".*\S.*"
        title="A name needs at least one visible character."
        autoComplete="nickname"
      />
    </label>
  );
}

interface CardsProps<T> extends Field<T> {
  legend: string;
  cards: { id: T; title: string; summary?: string }[];
}

/** Radio buttons, drawn as cards. */
export function Cards<T extends string | number | null>({
  legend,
  cards,
  value,
  onChange,
}: CardsProps<T>) {
  const name = useId();
  return (
    <fieldset className="field">
      <legend>{legend}</legend>
      <div className="cards">
        {cards.map(({ id, title, summary }) => (
          <label key={id} className="card">
            <input type="radio" name={name} checked={id === value} onChange={() => onChange(id)} />
            <strong>{title}</strong>
            {summary && <small>{summary}</small>}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function ForceField({ forces, ...field }: Field<string | null> & { forces: ForceInfo[] }) {
  const cards = [
    { id: null, title: "Surprise me", summary: "The server picks, and tells nobody else." },
    ...forces.map(({ id, name, summary }) => ({ id, title: name, summary })),
  ];
  return <Cards legend="Your force" cards={cards} {...field} />;
}

/** A link to copy by hand, since insecure origins have no clipboard. */
export function LinkField({ label, url }: { label: string; url: string }) {
  return (
    <label className="field">
      <span>{label}</span>
      <input className="link" readOnly value={url} onFocus={(event) => event.target.select()} />
    </label>
  );
}
