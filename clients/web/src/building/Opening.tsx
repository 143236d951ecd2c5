/** The ways to take up a document that the player already has. */
import { useState } from "react";
import { useAttempt, useLoaded } from "../browser/requests";
import { Fault } from "../forms/Fault";
import { Upload } from "../forms/fields";
import type { Bench, Named } from "./bench";
import { discard, fetchShelf } from "./http";

const MOST_BYTES = 100_000;
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function ShelfList<T extends Named>({ bench }: { bench: Bench<T> }) {
  const { kind, game, base } = bench.home;
  const shelf = useLoaded(fetchShelf);
  const [gone, setGone] = useState<string[]>([]);
  const { error, attempt } = useAttempt();
  const entries = shelf.value?.filter(
    (entry) => entry.kind === kind && entry.game === game && !gone.includes(entry.id),
  );
  const remove = async (id: string, name: string) => {
    if (!confirm(`Delete ${name}? Links to it will stop working.`)) return;
    await discard(id);
    bench.forget(id);
    setGone((before) => [...before, id]);
  };
  return (
    <section className="stack">
      <h3>Saved</h3>
      <Fault>{shelf.error ?? error}</Fault>
      {entries?.length === 0 && <p className="hint">What you save is listed here.</p>}
      {entries?.map(({ id, name, saved }) => (
        <div key={id} className="row">
          <a className="grow" href={`${base}/${id}`}>
            {name}
          </a>
          <span className="hint">{when.format(saved)}</span>
          <button
            type="button"
            className="quiet"
            aria-label={`Delete ${name}`}
            onClick={() => attempt(() => remove(id, name))}
          >
            Delete
          </button>
        </div>
      ))}
    </section>
  );
}

/** Text that is refused stays in the box, where it can be mended. */
export function Import({ hint, read }: { hint: string; read: (text: string) => Promise<void> }) {
  const [text, setText] = useState("");
  const { busy, error, attempt } = useAttempt();
  const upload = async (file: File) => {
    if (file.size > MOST_BYTES) throw new Error(`A file may hold ${MOST_BYTES / 1000} KB.`);
    const content = await file.text();
    setText(content);
    await read(content);
  };
  return (
    <section className="stack">
      <h3>Paste or upload</h3>
      <textarea
        aria-label="Pasted text"
        placeholder={hint}
        rows={5}
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <Fault>{error}</Fault>
      <div className="row">
        <button
          type="button"
          disabled={busy || !text.trim()}
          onClick={() => attempt(() => read(text))}
        >
          Read the text
        </button>
        <Upload label="Upload a file" onFile={(file) => attempt(() => upload(file))} />
      </div>
    </section>
  );
}
