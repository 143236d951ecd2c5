/** The table's sounds, which are synthesised rather than fetched. */
import { useEffect, useEffectEvent } from "react";
import { recall } from "../browser/stored";
import type { Happenings } from "./happenings";

/** A tone that glides from one pitch to another, in hertz, and starts and lasts so many seconds. */
type Tone = [wave: OscillatorType, from: number, to: number, start: number, length: number];

const VOLUME = 0.05;
const SOUNDS: Record<string, Tone[]> = {
  movement: [0, 0.14, 0.28].map((start) => ["sine", 130, 60, start, 0.07]),
  strike: [0, 0.09, 0.18].map((start) => ["sawtooth", 1100, 120, start, 0.08]),
  roll: [0.3, 0.36, 0.45, 0.5].map((start) => ["square", 2400 * start, 300, start, 0.02]),
  revealed: [["triangle", 300, 1200, 0, 0.35]],
  fell: [["triangle", 220, 45, 0.55, 0.5]],
  asked: [
    ["sine", 660, 660, 0, 0.15],
    ["sine", 990, 990, 0.12, 0.3],
  ],
};

let speaker: AudioContext | undefined;

function play(names: Iterable<string>): void {
  // Browsers refuse sound until the page has been touched.
  if (!navigator.userActivation?.hasBeenActive) return;
  speaker ??= new AudioContext();
  for (const [type, frequency, to, start, length] of [...names].flatMap((n) => SOUNDS[n] ?? [])) {
    const [from, until] = [speaker.currentTime + start, speaker.currentTime + start + length];
    const voice = new OscillatorNode(speaker, { type });
    const fader = new GainNode(speaker);
    voice.frequency.setValueAtTime(frequency, from).exponentialRampToValueAtTime(to, until);
    fader.gain.setValueAtTime(VOLUME, from).exponentialRampToValueAtTime(0.001, until);
    voice.connect(fader).connect(speaker.destination);
    voice.start(from);
    voice.stop(until);
  }
}

export function useSound(on: boolean, happenings: Happenings): void {
  const sound = useEffectEvent((names: string[]) => on && play(new Set(names)));
  useEffect(() => {
    sound([...happenings.events, ...happenings.changes].map(({ kind }) => kind));
  }, [happenings]);
}

/** Rings once for each new thing that is `asked` of the player. */
export function useChime(asked: number | string | null): void {
  useEffect(() => {
    if (asked !== null && recall("sound") !== false) play(["asked"]);
  }, [asked]);
}
