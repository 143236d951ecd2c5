/** Changes to a roster, whose format only its game knows. A worksheet names the keys. */
import type { Blank, Filling } from "../../protocol";

export type Entries = Record<string, unknown>;
export type Roster = Entries & { name: string };
export type Chosen = Filling["value"][];

export const linesOf = (roster: Roster, key: string) => (roster[key] ?? []) as Entries[];

export function filled<T extends Entries>(entries: T, blank: Blank, chosen: Chosen): T {
  const { [blank.key]: _, ...others } = entries;
  if (chosen.length === 0) return others as T;
  return { ...entries, [blank.key]: blank.slots === null ? chosen[0] : chosen };
}

export const fillingOf = ({ fillings, chosen }: Blank) =>
  fillings.find(({ value }) => value === chosen[0]);

/** The server's reading of a blank, unless the player has changed it since the server was asked. */
export function chosenIn(blank: Blank, now: Entries | undefined, asked: Entries | undefined) {
  const value = now?.[blank.key];
  return value === asked?.[blank.key] ? blank.chosen : ([value ?? []].flat() as Chosen);
}

/** Where a line stood when the server was asked. Until it answers, those after a removal have moved. */
export function formerPlace(index: number, lines: Entries[], asked: Entries[]): number {
  const line = lines[index];
  const moved = line && line !== asked[index] ? asked.indexOf(line) : -1;
  return moved < 0 ? index : moved;
}
