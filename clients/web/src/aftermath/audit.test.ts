import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { expect, test } from "vitest";
import LOG from "../../../../tests/cli/samples/logs/duel-1.jsonl?raw";
import type { Receipt } from "../match/receipt";
import { audit } from "./audit";

const hash = (text: string) => bytesToHex(sha256(utf8ToBytes(text)));

const RECEIPT: Receipt = {
  version: 1,
  match: "duel",
  seat: 0,
  seed_hash: hash("seed"),
  nonces: ["9a85f58469b20fde"],
  rolls: [{ draw: 0, sides: 6, faces: [1] }],
};

/** What a dishonest server would do: alter the log, and chain it afresh. */
function forged(from: string, to: string): string {
  const [header, ...lines] = LOG.replace(from, to).trimEnd().split("\n");
  let link = hash("enfilade-log");
  const chained = lines.map((line) => {
    const body = line.slice(0, line.lastIndexOf(',"hash":'));
    link = hash(`${link}${body}}`);
    return `${body},"hash":"${link}"}`;
  });
  return [header, ...chained].join("\n");
}

test("a log that the server wrote passes", () => {
  expect(audit(LOG, RECEIPT)).toBeGreaterThan(2);
});

test.each([
  [LOG.replace('"Red"', '"Rod"'), "Event 2 does not follow"],
  [LOG.split("\n").slice(0, 30).join("\n"), "not whole"],
  [forged('"faces":[1]', '"faces":[6]'), "Event 6 has dice that do not come from the seed"],
  [forged('"index":0', '"index":1'), "Event 6 does not draw the next dice"],
  [
    forged('"faces":[1]},"piece"', '"faces":[6]},"piece"'),
    "Event 8 uses dice that were never drawn",
  ],
  [forged('"seed":"seed"', '"seed":"other"'), "another seed"],
])("altered log %# is caught", (log, fault) => {
  expect(() => audit(log, RECEIPT)).toThrow(fault);
});

test.each([
  [{ seed_hash: hash("other") }, "promised to this browser"],
  [{ rolls: [{ draw: 0, sides: 6, faces: [6] }] }, "saw a roll"],
  [{ nonces: ["mine"] }, "random number"],
])("a sound log that is not the match this browser saw is caught: %j", (seen, fault) => {
  expect(() => audit(LOG, { ...RECEIPT, ...seen })).toThrow(fault);
});
