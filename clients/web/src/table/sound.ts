/** The table's sounds, which are synthesised rather than fetched. */
import { useEffect } from "react";
import { soundOn } from "../match/switches";
import type { Happenings } from "./happenings";

/** A tone that glides from one pitch to another, in hertz, and starts and lasts so many seconds. */
type Tone = [wave: OscillatorType, from: number, to: number, start: number, length: number];

/** Full scale is 1. Nothing lies only under 200 Hz, where a laptop's speakers are dumb. */
const SOUNDS: Record<string, { peak: number; tones: Tone[] }> = {
  movement: { peak: 0.22, tones: [0, 0.16, 0.32].map((at) => ["triangle", 420, 170, at, 0.1]) },
  strike: { peak: 0.25, tones: [0, 0.09, 0.18].map((at) => ["sawtooth", 1400, 160, at, 0.14]) },
  roll: {
    peak: 0.16,
    tones: [0.3, 0.37, 0.46, 0.52].map((at) => ["square", 2400 * at, 400, at, 0.04]),
  },
  revealed: { peak: 0.2, tones: [["triangle", 400, 1400, 0, 0.45]] },
  fell: { peak: 0.22, tones: [["sawtooth", 330, 70, 0.55, 0.5]] },
  asked: {
    peak: 0.14,
    tones: [
      ["sine", 660, 660, 0, 0.2],
      ["sine", 990, 990, 0.12, 0.4],
    ],
  },
};
/** Seconds. A tone that starts at full strength clicks. */
const ATTACK = 0.004;

let limiter: DynamicsCompressorNode | undefined;

/** The way to the speakers. However many sounds coincide, it keeps them from clipping. */
function output(): AudioNode {
  if (!limiter) {
    const speaker = new AudioContext();
    limiter = new DynamicsCompressorNode(speaker, { threshold: -9, knee: 0, ratio: 20, attack: 0 });
    limiter.connect(speaker.destination);
  }
  return limiter;
}

function play(names: string[]): void {
  // Browsers refuse sound until the page has been touched.
  if (!soundOn.get() || !navigator.userActivation?.hasBeenActive) return;
  for (const { peak, tones } of [...new Set(names)].flatMap((name) => SOUNDS[name] ?? [])) {
    for (const tone of tones) sound(output(), tone, peak);
  }
}

function sound(output: AudioNode, [type, pitch, to, start, length]: Tone, peak: number): void {
  const { context } = output;
  const [from, until] = [context.currentTime + start, context.currentTime + start + length];
  const voice = new OscillatorNode(context, { type });
  const fader = new GainNode(context, { gain: 0 });
  voice.frequency.setValueAtTime(pitch, from).exponentialRampToValueAtTime(to, until);
  fader.gain
    .setValueAtTime(0, from)
    .linearRampToValueAtTime(peak, from + ATTACK)
    .exponentialRampToValueAtTime(peak / 60, until);
  voice.connect(fader).connect(output);
  voice.start(from);
  voice.stop(until);
}

export function useSound({ events, changes }: Happenings): void {
  useEffect(() => play([...events, ...changes].map(({ kind }) => kind)), [events, changes]);
}

/** Rings once for each new thing that is `asked` of the player. */
export function useChime(asked: number | string | null): void {
  useEffect(() => {
    if (asked !== null) play(["asked"]);
  }, [asked]);
}
