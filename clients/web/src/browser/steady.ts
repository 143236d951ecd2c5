import { useState } from "react";

/** The same list for as long as it has the same items, so that what is made from it can be kept. */
export function useSteady<T>(items: T[]): T[] {
  const [kept, keep] = useState(items);
  if (kept.length === items.length && kept.every((item, at) => item === items[at])) return kept;
  keep(items);
  return items;
}
