import type { Clock } from "../protocol";

export const MINUTE = 60;
const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** In the largest unit that divides it. */
export function span(seconds: number): string {
  if (seconds % DAY === 0) return seconds === DAY ? "1 day" : `${seconds / DAY} days`;
  if (seconds % HOUR === 0) return `${seconds / HOUR} h`;
  return seconds % MINUTE === 0 ? `${seconds / MINUTE} min` : `${seconds} s`;
}

export function describeClock(clock: Clock | null): string {
  if (!clock) return "No clock";
  const { bank, increment, move, reaction } = clock;
  const main = bank
    ? span(bank) + (increment ? ` + ${span(increment)}` : "")
    : move && `${span(move)} a move`;
  return [main, reaction && `${span(reaction)} to react`].filter(Boolean).join(", ");
}

/** Time left, as a clock's face shows it. It reads 0:00 only once the time is up. */
export function countdown(milliseconds: number): string {
  const left = Math.max(0, Math.ceil(milliseconds / 1000));
  const whole = (unit: number, within = Infinity) => Math.floor((left % within) / unit);
  if (left >= DAY) return `${whole(DAY)} d ${whole(HOUR, DAY)} h`;
  if (left >= HOUR) return `${whole(HOUR)} h ${whole(MINUTE, HOUR)} min`;
  return `${whole(MINUTE)}:${String(left % MINUTE).padStart(2, "0")}`;
}
