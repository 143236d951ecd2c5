import { useEffect, useEffectEvent, useState } from "react";
import { useKeys } from "../browser/keys";
import { tint } from "../match/colours";
import { Icon, type IconName } from "../panels/Icon";
import { placed } from "../panels/marks";
import type { Chapter, Timeline } from "./timeline";

const STEP_MS = 1000;
const SPEEDS = [0.5, 1, 2, 4, 8];

interface Props {
  timeline: Timeline;
  position: number;
  seek: (position: number) => void;
}

/** Play, pause, step and scrub, by pointer or by key. */
export function Transport({ timeline: { last, chapters, moments }, position, seek }: Props) {
  const [running, setRunning] = useState(false);
  const [speed, setSpeed] = useState(1);
  const playing = running && position < last;

  const advance = useEffectEvent(() => seek(position + 1));
  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(advance, STEP_MS / speed);
    return () => clearInterval(timer);
  }, [playing, speed]);

  const stopAt = (target: number) => () => {
    setRunning(false);
    seek(target);
  };
  const toggle = () => {
    if (position === last) seek(0);
    setRunning(!playing);
  };
  useKeys({ " ": toggle });
  useKeys(
    {
      ArrowLeft: stopAt(position - 1),
      ArrowRight: stopAt(position + 1),
      PageUp: stopAt(chapters.findLast((each) => each.position < position)?.position ?? 0),
      PageDown: stopAt(chapters.find((each) => each.position > position)?.position ?? last),
      b: stopAt(moments.findLast((each) => each.position < position)?.position ?? 0),
      n: stopAt(moments.find((each) => each.position > position)?.position ?? last),
      Home: stopAt(0),
      End: stopAt(last),
    },
    true,
  );

  const along = ({ position }: Chapter) => ({ left: `${(100 * position) / (last || 1)}%` });
  const key = (icon: IconName, label: string, onClick: () => void, className?: string) => (
    <button type="button" className={className} aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
  return (
    <>
      <div className="timeline">
        <div className="landmarks" aria-hidden="true">
          {chapters.map((chapter) => (
            <i key={chapter.position} style={along(chapter)} title={chapter.title} />
          ))}
          {placed(moments).map(([place, moment]) => (
            <b key={place} style={{ ...along(moment), ...tint(moment.seat) }} title={moment.title}>
              {moment.kind === "fell" ? "✕" : "◆"}
            </b>
          ))}
        </div>
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={`Step ${position} of ${last}`}
          max={last}
          value={position}
          onChange={(event) => stopAt(event.target.valueAsNumber)()}
        />
      </div>
      <div className="row transport">
        {key("first", "To the start", stopAt(0))}
        {key("back", "Step back", stopAt(position - 1))}
        {playing
          ? key("pause", "Pause", toggle, "primary")
          : key("play", "Play", toggle, "primary")}
        {key("forward", "Step forward", stopAt(position + 1))}
        {key("last", "To the end", stopAt(last))}
        <select
          aria-label="Speed"
          value={speed}
          onChange={(event) => setSpeed(Number(event.target.value))}
        >
          {SPEEDS.map((each) => (
            <option key={each} value={each}>
              {each}×
            </option>
          ))}
        </select>
      </div>
      <label className="row">
        <span className="hint">Jump to</span>
        <select
          value={chapters.findLast((each) => each.position <= position)?.position ?? 0}
          onChange={(event) => stopAt(Number(event.target.value))()}
        >
          {chapters[0]?.position !== 0 && <option value={0}>The start</option>}
          {chapters.map((chapter) => (
            <option key={chapter.position} value={chapter.position}>
              {chapter.title}
            </option>
          ))}
        </select>
      </label>
      <details className="note">
        <summary>Key moments ({moments.length})</summary>
        <div className="moments">
          {placed(moments).map(([place, moment]) => (
            <button
              key={place}
              type="button"
              className="line"
              style={tint(moment.seat)}
              aria-current={moment.position === position}
              onClick={stopAt(moment.position)}
            >
              {moment.title}
            </button>
          ))}
        </div>
      </details>
    </>
  );
}
