import { expect, test } from "vitest";
import type { Parameter } from "../protocol";
import { option, prompt, question } from "../protocol/samples";
import { aimAt, answerOf, pickPiece, setValue, startDraft, suggestOnceUnfolded } from "./draft";
import { families } from "./Options";
import { attacks, passOf } from "./questions";

const route: Parameter = {
  kind: "path",
  name: "path",
  label: "",
  piece: "a",
  start: [0, 0, 0],
  limit: 1000,
  default: [[0, 0, 0]],
};
const facing: Parameter = { kind: "facing", name: "facing", label: "", piece: "a", default: 0 };
const burst: Parameter = {
  kind: "split",
  name: "shots",
  label: "",
  candidates: ["x", "y"],
  total: 3,
  default: { x: 3 },
};
const move = option("move", { intent: "move", piece: "a", parameters: [route, facing] });
const shoot = option("shoot", { intent: "attack", piece: "a", parameters: [burst] });
const pass = option("pass", { intent: "pass" });
const choice = question(pass, shoot, move, option("other", { piece: "b" }));
const order = prompt([choice]);

test("nothing is answered until a piece is picked, and then its move is ready", () => {
  expect(answerOf(order, startDraft(order))).toBeNull();
  const draft = pickPiece(startDraft(order), choice, "a");
  expect(answerOf(order, draft)).toEqual([{ option: "move", values: {} }]);
});

test("a piece that was picked while folded has its move ready once its options are in", () => {
  const folded = { ...question(pass), folded: ["a", "b"] };
  const sent = prompt([folded]);
  const draft = pickPiece(startDraft(sent), folded, "a");

  expect(suggestOnceUnfolded(draft, sent, sent)).toBe(draft);
  expect(answerOf(order, suggestOnceUnfolded(draft, sent, order))?.[0]?.option).toBe("move");
});

test("a piece that is acting already needs no picking", () => {
  expect(answerOf(order, startDraft(order, ["z", "a"]))?.[0]?.option).toBe("move");
});

test("a facing that is not set follows the way that the piece goes", () => {
  const path: [number, number, number][] = [
    [0, 0, 0],
    [0, 500, 0],
  ];
  const draft = setValue(pickPiece(startDraft(order), choice, "a"), 0, "move", "path", path);
  expect(answerOf(order, draft)?.[0]?.values).toEqual({ path, facing: 90 });
});

test("a click on an enemy gives it the whole burst", () => {
  const draft = aimAt(startDraft(order), attacks(choice.options).get("y") ?? null);
  expect(answerOf(order, draft)).toEqual([{ option: "shoot", values: { shots: { y: 3 } } }]);
});

test("only a reaction that every piece may decline can be passed", () => {
  expect(passOf(prompt([question(shoot, pass)], true))).toEqual([{ option: "pass", values: {} }]);
  expect(passOf(prompt([question(shoot, pass), question(shoot)], true))).toBeNull();
  expect(passOf(order)).toBeNull();
});

test("variants of one skill go under its name", () => {
  const options = ["Shoot: Rifle", "Hack: Blackout", "Shoot: Pistol"].map((id) => option(id));
  const grouped = families(options).map(([family, members]) => [family, members.length]);
  expect(grouped).toEqual([
    ["Shoot", 2],
    ["", 1],
  ]);
});
