import { useEffect, useEffectEvent } from "react";

/** Whether the focused element has its own use for a key. A button already pressed has none. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element) || key === "Escape") return false;
  // A slider has a use for the keys that move it, but not for letters or Enter.
  if (target.matches('[type="range"]')) return key.length > 1 && key !== "Enter";
  if (target.matches("input, select, textarea")) return true;
  const activates = key === "Enter" || key === " ";
  return activates && target.matches('a, summary, button:not([aria-pressed="true"])');
}

/** Page-wide shortcuts, by `KeyboardEvent.key` with letters in lower case. */
export function useKeys(shortcuts: Record<string, (() => void) | undefined>, repeat = false): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    const shortcut = shortcuts[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!shortcut) return;
    event.preventDefault();
    if (repeat || !event.repeat) shortcut();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
