import { expect, test } from "vitest";
import type { Odds } from "../protocol";
import { arranged, percent } from "./odds";

const odds = (piece: string, stake: Odds["stake"], chance: number, wanted = true): Odds => ({
  label: "",
  piece,
  stake,
  chance,
  wanted,
  health: null,
  avoidable: false,
});

test("a chance is never rounded to a certainty", () => {
  expect([0, 0.0001, 0.4567, 0.99999, 1].map(percent)).toEqual([
    "0%",
    "0.1%",
    "45.7%",
    "99.9%",
    "100%",
  ]);
});

test("an action that is spent for certain is a cost, and one that is only risked is a chance", () => {
  const [spent, risked] = [odds("a", "action", 1, false), odds("b", "action", 0.5, false)];

  expect(arranged([spent, risked])).toEqual({ costs: [spent], leading: [risked], further: [] });
});

test("a wound that is always fatal leaves its place to the next chance", () => {
  const [fatal, death] = [odds("a", "health", 0.4), odds("a", "life", 0.4)];
  const [wound, unlikely] = [odds("b", "health", 0.4), odds("b", "life", 0.1)];

  const { leading, further } = arranged([fatal, death, wound, unlikely]);

  expect(leading).toEqual([death, wound]);
  expect(further).toEqual([fatal, unlikely]);
});
