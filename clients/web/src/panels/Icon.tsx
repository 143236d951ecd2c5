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
  home: "M4.5 4h7l3 8h-13z",
  overhead: "M2.5 2.5h11v11h-11zM8 2.5v11M2.5 8h11",
  focus: "M7 2.5a4.5 4.5 0 1 0 .01 0M10.5 10.5l3.5 3.5",
  eye: "M1.5 8c3.5-5.5 9.5-5.5 13 0c-3.5 5.5-9.5 5.5-13 0M8 7a1 1 0 1 0 .01 0",
  roof: "M2 6l6-4 6 4M3.5 9v5h9v-5",
  sight: "M2 8l11-5.5a12 12 0 0 1 0 11z",
  ruler: "M1.5 5.5h13v5h-13zM5 5.5v2M8 5.5v2M11 5.5v2",
  rings: "M8 2a6 6 0 1 0 .01 0M8 7a1 1 0 1 0 .01 0",
  settings: "M2 4.5h12M2 11.5h12M10.5 2.5v4M5.5 9.5v4",
  ping: "M8 14.5c-3-3.5-4.5-5.8-4.5-8a4.5 4.5 0 0 1 9 0c0 2.2-1.5 4.5-4.5 8zM8 5.5a1 1 0 1 0 .01 0",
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
