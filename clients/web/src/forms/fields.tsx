import { type ComponentProps, useId, useRef, useState } from "react";
import { placed } from "../panels/marks";

export interface Field<T> {
  value: T;
  onChange: (value: T) => void;
}

type TextProps = Field<string> & Omit<ComponentProps<"input">, keyof Field<string>>;

export function TextField({ label, onChange, ...input }: TextProps & { label: string }) {
  return (
    <label className="field grow">
      <span>{label}</span>
      <input {...input} onChange={(event) => onChange(event.target.value)} />
    </label>
  );
}

export function NameField(field: Field<string>) {
  return (
    <TextField
      label="Your name"
      required
      maxLength={32}
      pattern=".*\S.*"
      title="A name needs at least one visible character."
      autoComplete="nickname"
      {...field}
    />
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

/** A link to send to someone. Insecure origins have no `navigator.clipboard`. */
export function LinkField({ label, url }: { label: string; url: string }) {
  const id = useId();
  const box = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = () => {
    box.current?.select();
    if (document.execCommand("copy")) setCopied(url);
  };
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="row">
        <input
          id={id}
          ref={box}
          className="grow"
          readOnly
          value={url}
          onFocus={(event) => event.target.select()}
        />
        <button type="button" onClick={copy}>
          {copied === url ? "Copied" : "Copy"}
        </button>
      </div>
    </div>
  );
}

interface UploadProps {
  label: string;
  accept?: string;
  onFile: (file: File) => void;
}

/** A button that asks for a file, and takes the same one again. */
export function Upload({ label, accept, onFile }: UploadProps) {
  return (
    <label className="button upload">
      {label}
      <input
        type="file"
        accept={accept}
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          target.value = "";
        }}
      />
    </label>
  );
}
