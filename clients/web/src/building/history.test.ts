import { expect, test } from "vitest";
import { begun, changed, redone, undone } from "./history";

test("the changes of one gesture are undone together", () => {
  const dragged = changed(changed(changed(begun(0), 1), 2, "drag"), 3, "drag");

  expect(undone(dragged).present).toBe(1);
  expect(redone(undone(dragged)).present).toBe(3);
});

test("a gesture that goes on after an undo is a new step, and nothing is left to redo", () => {
  const again = changed(undone(changed(changed(begun(0), 1), 2, "type")), 5, "type");

  expect([again.past, again.future]).toEqual([[0, 1], []]);
});

test("there is nothing to undo or redo at first", () => {
  expect([undone(begun(0)), redone(begun(0))]).toEqual([begun(0), begun(0)]);
});
