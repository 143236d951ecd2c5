import { useEffect, useState } from "react";

interface Loaded<T> {
  value?: T;
  error?: string;
}

/** What `load` gives. It runs again when its identity changes; the old value stays meanwhile. */
export function useLoaded<T>(load: () => Promise<T>): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    let current = true;
    load().then(
      (value) => current && setLoaded({ value }),
      (error: Error) => current && setLoaded({ error: error.message }),
    );
    return () => {
      current = false;
    };
  }, [load]);
  return loaded;
}

const POLL_MS = 8_000;

/** As `useLoaded`, and again every few seconds. A failure keeps the last value. */
export function usePolled<T>(load: () => Promise<T>): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    let current = true;
    const poll = () =>
      load().then(
        (value) => current && setLoaded({ value }),
        (error: Error) => current && setLoaded((last) => ({ ...last, error: error.message })),
      );
    poll();
    const timer = setInterval(poll, POLL_MS);
    return () => {
      current = false;
      clearInterval(timer);
    };
  }, [load]);
  return loaded;
}

/** A request that a player starts: whether it is under way, and why it failed. */
export function useAttempt() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);
  function attempt(request: () => Promise<unknown>): void {
    setBusy(true);
    setError(null);
    request()
      .catch((failure: Error) => setError(failure.message))
      .finally(() => setBusy(false));
  }
  return { busy, error, attempt };
}
