import { useState } from "react";
import { type Change, changesBetween } from "../match/changes";
import type { View } from "../match/view";
import type { Narration } from "../protocol";

/** More frames than this at once are a jump in time, which nobody wants acted out. */
const MOST_FRAMES = 4;

/** What has just happened, for the table to act out. The view never waits for it. */
export interface Happenings {
  events: Narration[];
  changes: Change[];
}

export const NOTHING: Happenings = { events: [], changes: [] };

function between(before: View, after: View): Happenings | null {
  if (after.n <= before.n || after.n > before.n + MOST_FRAMES) return NOTHING;
  const events = after.log.slice(before.log.length);
  const changes = changesBetween(before, after);
  return events.length || changes.length ? { events, changes } : null;
}

/** The latest happenings, and a way to skip them. */
export function useHappenings(view: View): [Happenings, () => void] {
  const [seen, setSeen] = useState({ view, happenings: NOTHING });
  if (seen.view !== view)
    setSeen({ view, happenings: between(seen.view, view) ?? seen.happenings });
  return [seen.happenings, () => setSeen({ view, happenings: NOTHING })];
}
