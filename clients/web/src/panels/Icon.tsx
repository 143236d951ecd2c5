const PATHS = {
  attack: "M8 1v4M8 11v4M1 8h4M11 8h4M8 3a5 5 0 1 0 .01 0",
  move: "M3 3l5 5-5 5M9 3l5 5-5 5",
  defend: "M8 1.5l5.5 2v4.5c0 3-2.3 5.3-5.5 6.5-3.2-1.2-5.5-3.5-5.5-6.5v-4.5z",
  support: "M8 1.5l6.5 6.5-6.5 6.5-6.5-6.5zM8 6v4M6 8h4",
  pass: "M3 8h10",
  first: "M4 3v10M12 3l-5 5 5 5",
  back: "M10.5 3l-5 5 5 5",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3v10M10.5 3v10",
  forward: "M5.5 3l5 5-5 5",
  last: "M12 3v10M4 3l5 5-5 5",
  close: "M4 4l8 8M12 4l-8 8",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
