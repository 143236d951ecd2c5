import { expect, test } from "vitest";
import { applyFrame, EMPTY_VIEW } from "../match/view";
import { frame, heading, piece } from "../protocol/samples";
import { Timeline } from "./timeline";

test("a seek gives the view that playing up to there would", () => {
  const frames = Array.from({ length: 100 }, (_, n) =>
    frame(n + 1, [piece(`p${n % 7}`, { at: [n, 0, 0] })], [heading(`${n}`)], [`p${(n + 3) % 7}`]),
  );
  const timeline = new Timeline("all", frames);
  for (const position of [0, 31, 32, 33, 99]) {
    expect(timeline.viewAt(position)).toEqual(
      frames.slice(0, position + 1).reduce(applyFrame, EMPTY_VIEW),
    );
  }
});

test("another viewpoint keeps the place, though it has fewer frames", () => {
  const round = (n: number) => frame(n, [], [heading("Round")]);
  const all = new Timeline("all", [round(1), frame(2), frame(3), round(4), round(5)]);
  const spectator = new Timeline("spectator", [round(1), round(2), round(3)]);
  expect([2, 3, 4].map((position) => spectator.sameMoment(all, position))).toEqual([0, 1, 2]);
});

test("reveals and casualties are key moments, and leaving the table unharmed is not", () => {
  const health = { label: "W", value: 1, of: 1 };
  const { moments } = new Timeline("all", [
    frame(1, [piece("Scout", { concealed: true }), piece("Guard"), piece("Flier", { health })]),
    frame(2, [piece("Scout"), piece("Flier", { at: null, health })]),
    frame(3, [], [], ["Guard"]),
  ]);
  expect(moments).toMatchObject([
    { position: 1, title: "Scout is revealed" },
    { position: 2, title: "Guard falls" },
  ]);
});

test("a decoy swells a force only for those who cannot tell, and a neutral never does", () => {
  const seat = { kind: "seat", id: "seat", seat: 0, name: "Ada", bot: false } as const;
  const frames = [
    frame(1, [
      { ...seat, waiting: "always", away: false, resigned: false },
      piece("Guard"),
      piece("Decoy", { figure: "marker" }),
      piece("Envoy", { neutral: true }),
    ]),
  ];
  expect(new Timeline("all", frames).strengths).toEqual([[1]]);
  expect(new Timeline("spectator", frames).strengths).toEqual([[2]]);
});
