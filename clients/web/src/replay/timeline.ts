import { useCallback } from "react";
import { useLoaded } from "../browser/requests";
import { changesBetween } from "../match/changes";
import { applyFrame, EMPTY_VIEW, every, type View } from "../match/view";
import type { Audience, Frame, Narration } from "../protocol";
import { fetchReplay } from "../protocol/http";

const CHECKPOINT_EVERY = 32;

/** Events that audiences share, and can therefore count to find the same moment. */
const LANDMARKS = new Set<Narration["kind"]>(["heading", "movement", "strike"]);

export interface Chapter {
  position: number;
  title: string;
}

/** Something worth going back to. */
export interface KeyMoment extends Chapter {
  kind: "revealed" | "fell";
  seat: number;
}

const DEEDS = { revealed: "is revealed", fell: "falls" };

/**
 * A model that is off the table counts while it has health: it is yet to arrive, or got away.
 * What is still a marker to one who sees all is a decoy.
 */
function strengthsIn(view: View, audience: Audience): number[] {
  const fighting = every(view, "piece")
    .filter(({ figure, neutral }) => !neutral && figure !== "device")
    .filter(({ figure }) => figure !== "marker" || audience !== "all")
    .filter(({ posture, at, health }) => posture !== "fallen" && (at !== null || health?.value));
  return every(view, "seat").map(
    ({ seat }) => fighting.filter((each) => each.seat === seat).length,
  );
}

/** A finished match as one audience saw it. Position 0 is the view after the first frame. */
export class Timeline {
  readonly audience: Audience;
  readonly last: number;
  readonly chapters: Chapter[] = [];
  readonly moments: KeyMoment[] = [];
  /** At each position, how many models each seat has in the fight. */
  readonly strengths: number[][] = [];
  readonly #frames: Frame[];
  readonly #checkpoints: View[] = [];
  readonly #landmarks: number[] = [];

  constructor(audience: Audience, frames: Frame[]) {
    this.audience = audience;
    this.#frames = frames;
    this.last = Math.max(frames.length - 1, 0);
    let view = EMPTY_VIEW;
    let landmarks = 0;
    for (const [position, frame] of frames.entries()) {
      if (position % CHECKPOINT_EVERY === 0) this.#checkpoints.push(view);
      const before = view;
      view = applyFrame(view, frame);
      for (const { kind, piece } of changesBetween(before, view)) {
        if (kind === "hurt") continue;
        this.moments.push({
          position,
          kind,
          seat: piece.seat,
          title: `${piece.name} ${DEEDS[kind]}`,
        });
      }
      this.strengths.push(strengthsIn(view, audience));
      landmarks += frame.events.filter(({ kind }) => LANDMARKS.has(kind)).length;
      this.#landmarks.push(landmarks);
      const headings = frame.events.filter((event) => event.kind === "heading");
      if (headings.length) {
        this.chapters.push({ position, title: headings.map(({ text }) => text).join(" · ") });
      }
    }
  }

  viewAt(position: number): View {
    const checkpoint = Math.floor(position / CHECKPOINT_EVERY);
    return this.#frames
      .slice(checkpoint * CHECKPOINT_EVERY, position + 1)
      .reduce(applyFrame, this.#checkpoints[checkpoint] ?? EMPTY_VIEW);
  }

  /** The position here that is nearest to a position of another audience's timeline. */
  sameMoment(other: Timeline, position: number): number {
    if (position === other.last) return this.last;
    const passed = other.#landmarks[position] ?? 0;
    const since = position - other.#landmarks.indexOf(passed);
    const first = this.#landmarks.findIndex((count) => count >= passed);
    if (first < 0) return this.last;
    return Math.min(first + since, Math.max(first, this.#landmarks.lastIndexOf(passed)));
  }
}

export const useTimeline = (match: string, audience: Audience) =>
  useLoaded(
    useCallback(
      async () => new Timeline(audience, await fetchReplay(match, audience)),
      [match, audience],
    ),
  );
