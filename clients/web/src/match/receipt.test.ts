import { expect, test } from "vitest";
import type { Roll } from "../protocol";
import { type Receipt, witness } from "./receipt";
import { EMPTY_VIEW } from "./view";

const STORED: Receipt = JSON.parse(
  '{"version":1,"match":"m","seat":0,"seed_hash":"ab","nonces":["n"],"rolls":[{"draw":0,"sides":20,"faces":[7]}]}',
);

const roll = (draw: number, face: number) =>
  ({ kind: "roll", draw, sides: 20, dice: [{ face }] }) as Roll;

test("a receipt keeps the roll that it saw first, whatever the server says later", () => {
  const { rolls } = witness(STORED, { ...EMPTY_VIEW, log: [roll(0, 19), roll(1, 2)] });
  expect(rolls.map(({ faces }) => faces)).toEqual([[7], [2]]);
});
