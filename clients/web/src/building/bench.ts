/** What the army builder and the table editor share: a document that can be undone and kept. */
import { useEffect, useState } from "react";
import { recall, remember } from "../browser/stored";
import type { Keepsake } from "../protocol";
import { begun, changed, redone, undone } from "./history";
import { fetchKeepsake, isMine, shelve } from "./http";

/** The version of a shelf's content. A roster and a map each carry their own as well. */
const KEEPSAKE_VERSION = 1;
/** Milliseconds without a change before the server is asked about it. */
const SETTLING = 40;

export interface Named {
  name: string;
}

/** Where a document belongs: its page is `base`, followed by its `id` once it has one. */
export interface Home extends Pick<Keepsake, "kind" | "game"> {
  base: string;
  id: string | null;
}

export interface Opened<T> {
  document: T;
  unsaved: boolean;
  /** Whether the address is of an item on the player's own shelf. */
  mine: boolean;
}

const addressOf = (base: string, id: string | null) => (id ? `${base}/${id}` : base);
const draftKey = (address: string) => `draft.${address}`;

/** The unsaved work at this address, or else what is saved there, as `read` makes it. */
export async function open<T>(
  { base, id }: Home,
  read: (content: Keepsake["content"] | null) => Promise<T>,
): Promise<Opened<T>> {
  const draft = recall<T>(draftKey(addressOf(base, id)));
  const mine = id !== null && (await isMine(id));
  const document = draft ?? (await read(id ? (await fetchKeepsake(id)).content : null));
  return { document, unsaved: draft !== null, mine };
}

export type Bench<T extends Named> = ReturnType<typeof useBench<T>>;

export function useBench<T extends Named>(home: Home, opened: Opened<T>) {
  const [steps, setSteps] = useState(begun(opened.document));
  const [kept, setKept] = useState({ id: home.id, as: opened.unsaved ? null : opened.document });
  const [mine, setMine] = useState(opened.mine);
  const document = steps.present;
  const address = addressOf(home.base, kept.id);
  const saved = document === kept.as;

  useEffect(() => history.replaceState(null, "", address), [address]);
  useEffect(() => {
    remember(draftKey(address), saved ? null : document);
  }, [address, saved, document]);

  const change = (edit: (document: T) => T, gesture?: string) =>
    setSteps((now) => changed(now, edit(now.present), gesture));

  return {
    home,
    document,
    address,
    shelved: saved && mine,
    change,
    undo: steps.past.length > 0 ? () => setSteps(undone) : undefined,
    redo: steps.future.length > 0 ? () => setSteps(redone) : undefined,
    /** Takes up another document, which saving will not write over this one. */
    begin(next: T): void {
      change(() => next);
      setKept({ id: null, as: null });
    },
    async save(): Promise<string> {
      if (saved && mine && kept.id) return kept.id;
      const { kind, game } = home;
      const content = { ...(document as Named) };
      const keepsake = { kind, game, name: document.name, version: KEEPSAKE_VERSION, content };
      const id = await shelve(kept.id, keepsake);
      remember(draftKey(address), null);
      setKept({ id, as: document });
      setMine(true);
      return id;
    },
    /** An item has left the shelf. */
    forget(id: string): void {
      remember(draftKey(addressOf(home.base, id)), null);
      if (id === kept.id) setKept({ id: null, as: null });
    },
  };
}

interface Verdict<T, A> {
  /** The server's last answer, and the document that it is `about`, which may be an older one. */
  last?: { about: T; answer: A } | undefined;
  error?: string;
}

export function useVerdict<T, A>(document: T, ask: (document: T) => Promise<A>): Verdict<T, A> {
  const [verdict, setVerdict] = useState<Verdict<T, A>>({});
  useEffect(() => {
    let current = true;
    const timer = setTimeout(() => {
      ask(document).then(
        (answer) => current && setVerdict({ last: { about: document, answer } }),
        ({ message }: Error) => current && setVerdict(({ last }) => ({ last, error: message })),
      );
    }, SETTLING);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [document, ask]);
  return verdict;
}
