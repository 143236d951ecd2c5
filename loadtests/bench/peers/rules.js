// What both peers share of the game in ../trivial.py.

export const SQUAD = 15;
const SIZE = 12_000;

export function lineUp() {
  return [0, 1].flatMap((seat) =>
    Array.from({ length: SQUAD }, (_, n) => ({
      id: `s${seat}.${n}`,
      seat,
      name: `Unit ${n + 1}`,
      x: 800 * n,
      y: SIZE * seat,
      facing: 90 + 180 * seat,
      health: 12,
    })),
  );
}

const within = (value, most) => Number.isInteger(value) && value >= 0 && value <= most;

export function isLegal(unit, x, y) {
  return within(unit, SQUAD - 1) && within(x, SIZE) && within(y, SIZE);
}
