import { useFrame } from "@react-three/fiber";
import type { RefCallback } from "react";
import type { Camera, Vector3 } from "three";
import type { Point } from "../../protocol";
import { toScene } from "./space";

/** Page elements that are pinned to points of the table. */
export class Anchors {
  readonly #pinned = new Map<HTMLElement, Vector3>();
  #lens: { camera: Camera; width: number; height: number } | null = null;

  /** A `ref` that pins its element to the point. */
  at(point: Point): RefCallback<HTMLElement> {
    return (element) => {
      if (!element) return undefined;
      const position = toScene(point);
      this.#pinned.set(element, position);
      this.#place(element, position);
      return () => void this.#pinned.delete(element);
    };
  }

  project(camera: Camera, width: number, height: number): void {
    camera.updateMatrixWorld();
    this.#lens = { camera, width, height };
    for (const [element, position] of this.#pinned) this.#place(element, position);
  }

  #place({ style }: HTMLElement, position: Vector3): void {
    if (!this.#lens) return;
    const { camera, width, height } = this.#lens;
    const { x, y, z } = position.clone().project(camera);
    style.visibility = z < 1 ? "visible" : "hidden";
    style.translate = `${Math.round(((1 + x) * width) / 2)}px ${Math.round(((1 - y) * height) / 2)}px`;
  }
}

export function Projector({ anchors }: { anchors: Anchors }) {
  useFrame(({ camera, size }) => anchors.project(camera, size.width, size.height));
  return null;
}
