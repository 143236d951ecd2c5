import { useEffect, useState } from "react";

interface Loaded<T> {
  value?: T;
  error?: string;
}

/**
 * What `load` gives. It runs again when its identity changes, and `everyMs` if that is given. The
 * old value stays meanwhile, and after a failure.
 */
export function useLoaded<T>(load: () => Promise<T>, everyMs?: number): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    let current = true;
    const run = () =>
      load().then(
        (value) => current && setLoaded({ value }),
        (error: Error) => current && setLoaded((last) => ({ ...last, error: error.message })),
      );
    run();
    const timer = everyMs && setInterval(run, everyMs);
    return () => {
      current = false;
      clearInterval(timer);
    };
  }, [load, everyMs]);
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
