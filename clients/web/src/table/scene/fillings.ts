/** How zones look. All of it can be seen through, since none of it stops a model. */
import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  Color,
  ConeGeometry,
  IcosahedronGeometry,
  RingGeometry,
  ShapeGeometry,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { seatColour } from "../../match/colours";
import type { Point, ZoneView } from "../../protocol";
import { boxOf } from "../boxes";
import { contains, INCH, nearestEdge } from "../measure";
import { extruded, shapeOf, toScene } from "./space";

/** A zone that reaches higher than this is drawn no higher, or it would hide the table. */
const TALLEST = 4 * INCH;
const MOST_CLUMPS = 260;
const LIFT = 0.02;
const CURTAIN = 0.2;
/** Steps that spread points evenly over a square, with no pattern to be seen. */
const STRIDES = [0.7549, 0.5698, 0.618] as const;

interface Filling {
  colour: string;
  /** The opacity of the floor, and of the clumps. */
  opacity: [number, number];
  /** Square inches for each clump, and inches that it keeps from the edge. */
  room: [number, number];
  /** One clump, given the zone's height and a share from 0 to 1 to vary it by. */
  clump: (height: number, share: number) => BufferGeometry;
}

const RUBBLE: Filling = {
  colour: "#a8977e",
  opacity: [0.3, 0.9],
  room: [0.6, 0.3],
  clump: (_, share) =>
    new IcosahedronGeometry(0.12 + 0.2 * share).rotateZ(9 * share).scale(1.2, 1, 0.6),
};

const FILLINGS: Record<string, Filling> = {
  rubble: RUBBLE,
  "difficult ground": RUBBLE,
  smoke: {
    colour: "#dfe6ee",
    opacity: [0.15, 0.12],
    room: [0.8, 0.7],
    clump: (height, share) =>
      new IcosahedronGeometry(0.7 + 0.3 * share, 1).translate(0, 0, height * (0.15 + 0.5 * share)),
  },
  woods: {
    colour: "#4f9a6a",
    opacity: [0.3, 0.45],
    room: [1.5, 0.5],
    clump: (height, share) =>
      new ConeGeometry(0.55, height * (0.5 + 0.4 * share), 6, 1, true)
        .rotateX(Math.PI / 2)
        .translate(0, 0, height * (0.25 + 0.2 * share)),
  },
  water: {
    colour: "#4aa3e0",
    opacity: [0.4, 0.7],
    room: [2, 0.6],
    clump: (_, share) => new RingGeometry(0.2 + 0.3 * share, 0.26 + 0.3 * share, 16),
  },
  storm: {
    colour: "#b9c8ee",
    opacity: [0.1, 0.35],
    room: [4, 0.5],
    clump: (height, share) =>
      new BoxGeometry(0.04, 0.04, 1.4).rotateY(0.6).translate(0, 0, 0.7 + height * share * 0.8),
  },
};

/** The geometry in one colour, with an opacity that may depend on the height. */
function tinted(geometry: BufferGeometry, colour: string, opacity: (z: number) => number) {
  const loose = geometry.index ? geometry.toNonIndexed() : geometry;
  const [positions, rgb] = [loose.getAttribute("position"), new Color(colour).toArray()];
  const colours = new Float32Array(positions.count * 4).map(
    (_, index) => rgb[index % 4] ?? opacity(positions.getZ(index >> 2)),
  );
  return loose.setAttribute("color", new BufferAttribute(colours, 4));
}

function clumps({ polygon, base }: ZoneView, height: number, filling: Filling): BufferGeometry[] {
  const { left, top, right, bottom } = boxOf(polygon);
  const [area, margin] = filling.room;
  const length = Math.min(((right - left) * (bottom - top)) / INCH ** 2 / area, MOST_CLUMPS);
  return Array.from({ length }).flatMap((_, index) => {
    const [u = 0, v = 0, share = 0] = STRIDES.map((stride) => (0.5 + index * stride) % 1);
    const at: Point = [left + u * (right - left), top + v * (bottom - top), base];
    if (!contains(polygon, at) || nearestEdge(polygon, at).gap < margin * INCH) return [];
    const { x, y, z } = toScene(at);
    return [filling.clump(height, share).translate(x, y, z + 2 * LIFT)];
  });
}

export function volumeOf(zone: ZoneView): BufferGeometry {
  const filling = FILLINGS[zone.style];
  const colour = filling?.colour ?? seatColour(zone.seat);
  const [ground, within] = filling?.opacity ?? [0.1, 0];
  const height = Math.min(zone.height, TALLEST);
  const [foot, rise] = [zone.base / INCH, height / INCH];
  const floor = new ShapeGeometry(shapeOf(zone.polygon)).translate(0, 0, foot + LIFT);
  return mergeGeometries([
    tinted(floor, colour, () => ground),
    tinted(
      sidesOf(extruded({ ...zone, height })),
      colour,
      (z) => CURTAIN * (1 - (z - foot) / rise),
    ),
    ...(filling ? clumps(zone, rise, filling) : []).map((each) =>
      tinted(each, colour, () => within),
    ),
  ]);
}

/** An extrusion without its two ends, which are the first of its groups. */
function sidesOf(solid: BufferGeometry): BufferGeometry {
  const [, sides] = solid.groups;
  return solid.setIndex(
    Array.from({ length: sides?.count ?? 0 }, (_, at) => (sides?.start ?? 0) + at),
  );
}
