/** Checks a log's dice with nothing taken on trust. Insecure origins have no `crypto.subtle`. */
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Receipt } from "../match/receipt";

interface Dice {
  stream: "public" | number;
  index: number;
  sides: number;
  faces: number[];
}

/** The events that bear on dice. A log has many others. */
type Entry = { n: number; hash: string } & (
  | { type: "Opened"; data: { setup: { players: number }; seed_hash: string } }
  | { type: "Answered"; data: { seat: number; nonce: string } }
  | { type: "Drawn" | "Redrawn" | "Rolled"; data: { dice: Dice } }
  | { type: "Closed"; data: { seed: string } }
);

const HEADER = '{"format":"enfilade-log","version":1}';
const WORD = 2 ** 32;

const hash = (text: string) => bytesToHex(sha256(utf8ToBytes(text)));

const fault = ({ n }: Entry, what: string) => new Error(`Event ${n} ${what}.`);

/** The log as the server sends it, whose lines are already the compact JSON that is hashed. */
function readChain(log: string): Entry[] {
  const [header, ...lines] = log.trimEnd().split("\n");
  if (header !== HEADER) throw new Error("This page cannot read the log’s format.");
  let link = hash("enfilade-log");
  return lines.map((line) => {
    const entry: Entry = JSON.parse(line);
    link = hash(`${link}${line.slice(0, line.lastIndexOf(',"hash":'))}}`);
    if (entry.hash !== link) throw fault(entry, "does not follow from the one before it");
    return entry;
  });
}

function faceOf(seed: string, place: string, sides: number): number {
  for (let attempt = 0; ; attempt++) {
    const digest = hmac(sha256, utf8ToBytes(seed), utf8ToBytes(`${place}|${attempt}`));
    const word = new DataView(digest.buffer, digest.byteOffset).getUint32(0);
    if (word < WORD - (WORD % sides)) return (word % sides) + 1;
  }
}

/** Rolls every die again from the seed, and gives their number. */
function reroll(entries: Entry[], seed: string, players: number): number {
  const nonces = Array<string>(players).fill("");
  const used = new Map<Dice["stream"], number>();
  const drawn = new Set<string>();
  const named = ({ stream, index, sides, faces }: Dice) => `${stream}|${index}|${sides}|${faces}`;
  for (const entry of entries) {
    if (entry.type === "Answered") {
      nonces[entry.data.seat] = entry.data.nonce;
    } else if (entry.type === "Drawn") {
      const { stream, index, sides, faces } = entry.data.dice;
      if (index !== (used.get(stream) ?? 0) || !(sides >= 1 && sides < WORD))
        throw fault(entry, "does not draw the next dice");
      if (faces.some((face, n) => face !== faceOf(seed, `${stream}|${index + n}|${nonces}`, sides)))
        throw fault(entry, "has dice that do not come from the seed");
      used.set(stream, index + faces.length);
      drawn.add(named(entry.data.dice));
    } else if (entry.type === "Rolled" || entry.type === "Redrawn") {
      if (!drawn.has(named(entry.data.dice))) throw fault(entry, "uses dice that were never drawn");
    }
  }
  return [...used.values()].reduce((sum, count) => sum + count, 0);
}

/** Whether all of `some` are among `all`, in the same order. */
function occurIn(all: string[], some: string[]): boolean {
  return all.reduce((found, each) => found + Number(each === some[found]), 0) === some.length;
}

function compare(entries: Entry[], promise: string, receipt: Receipt): void {
  if (receipt.seed_hash !== promise)
    throw new Error("The log’s seed is not the one that was promised to this browser.");
  const rolled = entries.flatMap((entry) => (entry.type === "Rolled" ? [entry.data.dice] : []));
  const logged = rolled.map(({ index, sides, faces }) => `${index}|${sides}|${faces}`);
  const seen = receipt.rolls.map(({ draw, sides, faces }) => `${draw}|${sides}|${faces}`);
  if (!occurIn(logged, seen)) throw new Error("This browser saw a roll that is not in the log.");
  const nonces = entries.flatMap((entry) =>
    entry.type === "Answered" && entry.data.seat === receipt.seat ? [entry.data.nonce] : [],
  );
  if (!occurIn(nonces, receipt.nonces))
    throw new Error("A random number that this browser sent is not in the log.");
}

/** How many dice the log has, if all is well. Otherwise throws an error that says what is wrong. */
export function audit(log: string, receipt: Receipt): number {
  const entries = readChain(log);
  const [opened] = entries;
  const closed = entries.findLast((entry) => entry.type === "Closed");
  if (opened?.type !== "Opened" || !closed) throw new Error("The log is not whole.");
  const { seed_hash, setup } = opened.data;
  if (hash(closed.data.seed) !== seed_hash)
    throw fault(closed, "opens another seed than the one promised");
  const dice = reroll(entries, closed.data.seed, setup.players);
  if (receipt.seed_hash !== null) compare(entries, seed_hash, receipt);
  return dice;
}
