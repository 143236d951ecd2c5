const MOST_STEPS = 200;

/** A value, with those that it was and those that were undone. */
export interface History<T> {
  past: T[];
  present: T;
  future: T[];
  /** Changes in a row that name one gesture, such as the moves of a drag, are one step. */
  gesture?: string | undefined;
}

export const begun = <T>(present: T): History<T> => ({ past: [], present, future: [] });

export function changed<T>(history: History<T>, next: T, gesture?: string): History<T> {
  if (next === history.present) return history;
  const goesOn = gesture !== undefined && gesture === history.gesture;
  const past = goesOn ? history.past : [...history.past, history.present].slice(-MOST_STEPS);
  return { past, present: next, future: [], gesture };
}

export function undone<T>(history: History<T>): History<T> {
  const { past, present, future } = history;
  const last = past.at(-1);
  if (last === undefined) return history;
  return { past: past.slice(0, -1), present: last, future: [present, ...future] };
}

export function redone<T>(history: History<T>): History<T> {
  const [next, ...future] = history.future;
  if (next === undefined) return history;
  return { past: [...history.past, history.present], present: next, future };
}
