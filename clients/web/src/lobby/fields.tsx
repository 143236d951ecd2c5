import { useId } from "react";
import { placed } from "../panels/marks";

export interface Field<T> {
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

export function Check({
  label,
  hint,
  value,
  onChange,
}: Field<boolean> & { label: string; hint?: string }) {
  return (
    <label className="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} />
      <span>
        {label} {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

interface MenuProps<T> extends Field<T> {
  label: string;
  items: { id: T; title: string }[];
}

/** A drop-down list. */
export function Menu<T>({ label, items, value, onChange }: MenuProps<T>) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        value={items.findIndex((item) => item.id === value)}
        onChange={({ target }) => {
          const item = items[target.selectedIndex];
          if (item) onChange(item.id);
        }}
      >
        {placed(items).map(([index, { title }]) => (
          <option key={index} value={index}>
            {title}
          </option>
        ))}
      </select>
    </div>
  );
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
