import { useEffect, useEffectEvent, useState } from "react";

/** Keeps a moving pointer within the server's limit on messages. */
const REST_MS = 50;

/**
 * Asks about a subject that keeps changing, one request at a time, skipping what is overtaken.
 * Gives the last reply, and whether it is about the subject as it stands.
 */
export function useLatest<S, R>(
  subject: S | null,
  ask: (subject: S) => Promise<R>,
): { reply: R | null; current: boolean } {
  const key = subject === null ? null : JSON.stringify(subject);
  const [last, setLast] = useState<{ key: string; reply: R } | null>(null);
  const [busy, setBusy] = useState(false);

  const send = useEffectEvent(async (key: string) => {
    if (subject === null) return;
    setBusy(true);
    setLast({ key, reply: await ask(subject) });
    setTimeout(() => setBusy(false), REST_MS);
  });
  useEffect(() => {
    if (key !== null && key !== last?.key && !busy) send(key);
  }, [key, last, busy]);

  return { reply: key === null || !last ? null : last.reply, current: key === last?.key };
}
