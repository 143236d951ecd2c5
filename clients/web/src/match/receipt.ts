import { recall, remember } from "../browser/stored";
import { sole, type View } from "./view";

/** What this browser saw of a match's dice, to hold against the log once the seed is out. */
export interface Receipt {
  version: 1;
  match: string;
  seat: number | null;
  seed_hash: string | null;
  /** Those of the answers that the server accepted. */
  nonces: string[];
  rolls: { draw: number; sides: number; faces: number[] }[];
}

const key = (match: string, seat: number | null) => `receipt.${match}.${seat}`;

export const receiptOf = (match: string, seat: number | null): Receipt =>
  recall(key(match, seat)) ?? { version: 1, match, seat, seed_hash: null, nonces: [], rolls: [] };

/**
 * A receipt only grows: what the server says afterwards never replaces what it said first. Nor does
 * one begin once the seed is out, since the server could by then say anything that fits it.
 */
export function witness(receipt: Receipt, view: View): Receipt {
  if (receipt.seed_hash === null && sole(view, "match")?.seed) return receipt;
  const unseen = view.log
    .filter((event) => event.kind === "roll")
    .slice(receipt.rolls.length)
    .map(({ draw, sides, dice }) => ({ draw, sides, faces: dice.map((die) => die.face) }));
  const seed_hash = receipt.seed_hash ?? sole(view, "match")?.seed_hash ?? null;
  return { ...receipt, seed_hash, rolls: [...receipt.rolls, ...unseen] };
}

export function recordRolls(match: string, seat: number | null, view: View): void {
  remember(key(match, seat), witness(receiptOf(match, seat), view));
}

export function recordNonce(match: string, seat: number, nonce: string): void {
  const receipt = receiptOf(match, seat);
  remember(key(match, seat), { ...receipt, nonces: [...receipt.nonces, nonce] });
}
