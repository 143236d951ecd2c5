import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useAttempt } from "../browser/requests";
import { Fault } from "../forms/Fault";
import { LinkField } from "../forms/fields";
import type { Bench, Named } from "./bench";
import { Dialog } from "./Dialog";

interface Props<T extends Named> {
  bench: Bench<T>;
  /** The address of the form for a new match, given the saved document's id. */
  playAt: ((id: string) => string) | null;
  /** What the Open dialog holds, given a way to close it. */
  opening: (close: () => void) => ReactNode;
  children?: ReactNode;
}

/** A document's name, and all that can be done with it as a whole. */
export function BenchBar<T extends Named>({ bench, playAt, opening, children }: Props<T>) {
  const [dialog, setDialog] = useState<"open" | "share" | null>(null);
  const { busy, error, attempt } = useAttempt();
  const close = () => setDialog(null);
  const saveAnd = (then: (id: string) => void) => () => attempt(() => bench.save().then(then));
  const save = () => attempt(bench.save);
  useChords({ z: bench.undo, Z: bench.redo, y: bench.redo, s: busy ? undefined : save });

  return (
    <>
      <div className="bench-bar">
        <NameBox
          name={bench.document.name}
          onChange={(name) => bench.change((document) => ({ ...document, name }), "name")}
        />
        <div className="row">
          <button type="button" disabled={!bench.undo} onClick={bench.undo}>
            Undo
          </button>
          <button type="button" disabled={!bench.redo} onClick={bench.redo}>
            Redo
          </button>
          <button type="button" onClick={() => setDialog("open")}>
            Open…
          </button>
          <button type="button" disabled={busy || bench.shelved} onClick={save}>
            {bench.shelved ? "Saved" : "Save"}
          </button>
          <button type="button" disabled={busy} onClick={saveAnd(() => setDialog("share"))}>
            Share
          </button>
          <button type="button" onClick={() => download(bench.document)}>
            Download
          </button>
          {children}
          <button
            type="button"
            className="primary"
            disabled={busy || !playAt}
            title={playAt ? undefined : "Mend the faults first."}
            onClick={saveAnd((id) => playAt && location.assign(playAt(id)))}
          >
            Play
          </button>
        </div>
      </div>
      <Fault>{error}</Fault>
      {dialog === "open" && (
        <Dialog title="Open" onClose={close}>
          {opening(close)}
        </Dialog>
      )}
      {dialog === "share" && (
        <Dialog title={`Share ${bench.document.name}`} onClose={close}>
          <LinkField label="Link" url={location.origin + bench.address} />
          <p className="hint">
            Whoever has the link sees it as it was last saved, and can save a copy of their own.
          </p>
        </Dialog>
      )}
    </>
  );
}

/** The document keeps its last name while the box is blank. */
function NameBox({ name, onChange }: { name: string; onChange: (name: string) => void }) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <input
      aria-label="Name"
      maxLength={32}
      value={typed ?? name}
      onBlur={() => setTyped(null)}
      onChange={({ target }) => {
        setTyped(target.value);
        const tidy = target.value.replace(/\p{Cc}/gu, " ").trim();
        if (tidy) onChange(tidy);
      }}
    />
  );
}

/** Shortcuts with Ctrl or ⌘; a capital needs Shift too. A box of text keeps its own undo. */
function useChords(chords: Record<string, (() => void) | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !(key in chords)) return;
    if (key !== "s" && document.activeElement?.matches("textarea, input:not([type=checkbox])"))
      return;
    event.preventDefault();
    chords[key]?.();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

function download(content: Named): void {
  const file = new Blob([`${JSON.stringify(content, null, 2)}\n`], { type: "application/json" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: `${content.name}.json` }).click();
  URL.revokeObjectURL(href);
}
