/** The scene has the protocol's axes, with z up, and is measured in inches. */
import { useEffect } from "react";
import {
  BufferAttribute,
  type BufferGeometry,
  Color,
  ExtrudeGeometry,
  Shape,
  Vector2,
  Vector3,
} from "three";
import type { Point, Polygon } from "../../protocol";
import { INCH } from "../measure";

export const toScene = (point: Point): Vector3 => new Vector3(...point).divideScalar(INCH);

export const fromScene = ({ x, y, z }: Vector3): Point => [x * INCH, y * INCH, z * INCH];

export const shapeOf = (corners: Polygon | Point[]): Shape =>
  new Shape(corners.map(([x, y]) => new Vector2(x / INCH, y / INCH)));

export const extruded = (solid: {
  polygon: Polygon;
  base: number;
  height: number;
}): BufferGeometry =>
  new ExtrudeGeometry(shapeOf(solid.polygon), {
    depth: solid.height / INCH,
    bevelEnabled: false,
  }).translate(0, 0, solid.base / INCH);

/** The geometry in one colour, and in the form that lets it merge with any other. */
export function painted(geometry: BufferGeometry, colour: Color | string): BufferGeometry {
  const loose = geometry.index ? geometry.toNonIndexed() : geometry;
  const rgb = new Color(colour).toArray();
  const colours = new Float32Array(loose.getAttribute("position").count * 3).map(
    (_, index) => rgb[index % 3] ?? 0,
  );
  return loose.setAttribute("color", new BufferAttribute(colours, 3));
}

/** Frees a resource's graphics memory once it is replaced, or its component is gone. */
export function useDisposed<T extends { dispose(): void }>(resource: T): T {
  useEffect(() => () => resource.dispose(), [resource]);
  return resource;
}

/** A drawing surface, for textures that are painted rather than fetched. */
export function paint(
  width: number,
  height: number,
  draw: (pen: CanvasRenderingContext2D) => void,
): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) draw(pen);
  return canvas;
}
