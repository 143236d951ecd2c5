import { useFrame } from "@react-three/fiber";
import { createRef, type RefCallback } from "react";
import type { Camera, Vector3 } from "three";
import type { Point } from "../../protocol";
import { type Box, lifted, overlap } from "../boxes";
import { toScene } from "./space";

/** What a tag does where it would cover another: nothing, move up, or fade away. */
export type Manner = "stays" | "rises" | "yields";

interface Pin {
  position: Vector3;
  manner: Manner;
  piece: string;
}

/** Inches above the table. */
const FAR = 45;
const STILL = { x: 0, y: 0, z: 0 };

/** Fades each element that would cover a box already taken, or an earlier element. */
function giveWay(elements: { tag: Element; box: Box }[], taken: Box[]): void {
  for (const { tag, box } of elements) {
    const covered = taken.some((other) => overlap(box, other));
    if (!tag.toggleAttribute("data-covered", covered)) taken.push(box);
  }
}

/** Page elements that are pinned to points of the table. */
export class Anchors {
  readonly #pinned = new Map<HTMLElement, Pin>();
  #lens: { camera: Camera; width: number; height: number } | null = null;
  #due = false;

  /** The element that holds them all. It is told whether the camera is far off. */
  readonly sheet = createRef<HTMLDivElement>();
  /** How far each piece that is in motion is from where it will stop. */
  readonly strays = new Map<string, Vector3>();

  /** A `ref` that pins its element to the point, and lets it ride with a piece if one is named. */
  at(point: Point, manner: Manner, piece = ""): RefCallback<HTMLElement> {
    return (element) => {
      if (!element) return undefined;
      this.#pinned.set(element, { position: toScene(point), manner, piece });
      if (!this.#due) queueMicrotask(() => this.#arrange());
      this.#due = true;
      return () => void this.#pinned.delete(element);
    };
  }

  project(camera: Camera, width: number, height: number): void {
    camera.updateMatrixWorld();
    this.sheet.current?.toggleAttribute("data-far", camera.position.z > FAR);
    this.#lens = { camera, width, height };
    this.#arrange();
  }

  /** Every tag is placed before any is measured, so that the page is laid out only once. */
  #arrange(): void {
    this.#due = false;
    const shown = [...this.#pinned].filter(([element, pin]) => this.#place(element, pin));
    const frame = this.sheet.current?.getBoundingClientRect();
    if (!frame) return;
    const tags = shown.map(([tag, pin]) => ({ tag, pin, box: tag.getBoundingClientRect() }));
    const signs = [...(this.sheet.current?.querySelectorAll(".signs") ?? [])].map((tag) => ({
      tag,
      box: tag.getBoundingClientRect(),
    }));
    const those = (manner: Manner) => tags.filter(({ pin }) => pin.manner === manner);

    const taken: Box[] = [];
    for (const { tag, pin, box } of those("rises")) {
      const moved = box.right > frame.left && box.left < frame.right && lifted(box, taken, frame);
      if (!moved) continue;
      this.#place(tag, pin, moved.left - box.left, moved.top - box.top);
      taken.push(moved);
    }
    taken.push(...those("stays").map(({ box }) => box));
    giveWay(those("yields"), taken);
    giveWay(signs, []);
  }

  /** Gives whether the tag is in front of the camera. */
  #place({ style }: HTMLElement, { position, piece }: Pin, right = 0, down = 0): boolean {
    if (!this.#lens) return false;
    const { camera, width, height } = this.#lens;
    const { x, y, z } = position
      .clone()
      .add(this.strays.get(piece) ?? STILL)
      .project(camera);
    const pixels = [((1 + x) * width) / 2 + right, ((1 - y) * height) / 2 + down];
    style.translate = pixels.map((each) => `${Math.round(each)}px`).join(" ");
    style.visibility = z < 1 ? "visible" : "hidden";
    return z < 1;
  }
}

export function Projector({ anchors }: { anchors: Anchors }) {
  useFrame(({ camera, size }) => anchors.project(camera, size.width, size.height));
  return null;
}
