import { useFrame } from "@react-three/fiber";
import { createRef, type RefCallback } from "react";
import type { Camera, Vector3 } from "three";
import type { Point } from "../../protocol";
import { toScene } from "./space";

interface Pin {
  position: Vector3;
  piece: string;
}

/** Inches above the table. */
const FAR = 45;
const STILL = { x: 0, y: 0, z: 0 };

/** Page elements that are pinned to points of the table. */
export class Anchors {
  readonly #pinned = new Map<HTMLElement, Pin>();
  #lens: { camera: Camera; width: number; height: number } | null = null;

  /** The element that holds them all. It is told whether the camera is far off. */
  readonly sheet = createRef<HTMLDivElement>();
  /** How far each piece that is in motion is from where it will stop. */
  readonly strays = new Map<string, Vector3>();

  /** A `ref` that pins its element to the point, and lets it ride with a piece if one is named. */
  at(point: Point, piece = ""): RefCallback<HTMLElement> {
    return (element) => {
      if (!element) return undefined;
      const pin = { position: toScene(point), piece };
      this.#pinned.set(element, pin);
      this.#place(element, pin);
      return () => void this.#pinned.delete(element);
    };
  }

  project(camera: Camera, width: number, height: number): void {
    camera.updateMatrixWorld();
    this.sheet.current?.toggleAttribute("data-far", camera.position.z > FAR);
    this.#lens = { camera, width, height };
    for (const [element, pin] of this.#pinned) this.#place(element, pin);
  }

  #place({ style }: HTMLElement, { position, piece }: Pin): void {
    if (!this.#lens) return;
    const { camera, width, height } = this.#lens;
    const { x, y, z } = position
      .clone()
      .add(this.strays.get(piece) ?? STILL)
      .project(camera);
    style.visibility = z < 1 ? "visible" : "hidden";
    style.translate = `${Math.round(((1 + x) * width) / 2)}px ${Math.round(((1 - y) * height) / 2)}px`;
  }
}

export function Projector({ anchors }: { anchors: Anchors }) {
  useFrame(({ camera, size }) => anchors.project(camera, size.width, size.height));
  return null;
}
