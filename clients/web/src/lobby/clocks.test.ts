import { expect, test } from "vitest";
import { countdown, DAY, describeClock } from "./clocks";

test.each([
  [-5, "0:00"],
  [1, "0:01"],
  [59_001, "1:00"],
  [3_599_000, "59:59"],
  [3_660_000, "1 h 1 min"],
  [2.5 * DAY * 1000, "2 d 12 h"],
])("%d ms left reads %s", (left, face) => expect(countdown(left)).toBe(face));

test("a clock is described by the limits that it has", () => {
  const none = { bank: null, increment: 0, reaction: null, move: null };
  expect(describeClock({ ...none, bank: 1800, increment: 5, reaction: 45 })).toBe(
    "30 min + 5 s, 45 s to react",
  );
  expect(describeClock({ ...none, move: 3 * DAY })).toBe("3 days a move");
});
