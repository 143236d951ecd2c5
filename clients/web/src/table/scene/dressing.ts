/** How scenery looks. All detail is painted flat on its faces, so what is drawn is what blocks. */
import { BoxGeometry, BufferGeometry, Color, Float32BufferAttribute, ShapeGeometry } from "three";
import type { LadderView, Point, PrismView } from "../../protocol";
import { boxOf } from "../boxes";
import { atHeight, centre, contains, INCH, nearestEdge } from "../measure";
import { extruded, painted, shapeOf, toScene } from "./space";

const BUILDINGS = [
  { wall: "#a9b6c4", light: "#7fe9ff" },
  { wall: "#b8b0a2", light: "#ffc27a" },
  { wall: "#8fa9ab", light: "#9dffd9" },
  { wall: "#a3a0b8", light: "#d3b3ff" },
] as const;
const CONTAINERS = ["#4f7a82", "#96604a", "#5d6c8c", "#8d949b", "#6b7856"];
const CRATE = "#6d7581";
const CONCRETE = "#8a929c";
const HULL = "#c9d2dc";
const HAZARD = "#d8b24c";
/** Inches by which paint stands proud of a face. */
const PROUD = 0.012;
const SHORTEST_CONTAINER = 3.5;

/** A rectangle on a face: from and to along it, and from and to up it, in inches. */
type Patch = [number, number, number, number];

/** Brighter than white, so that it stays alight on a face in the shade. */
const glowing = (colour: string) => new Color(colour).multiplyScalar(2.4);

const shade = (colour: string, share: number) => new Color(colour).multiplyScalar(share);

const repeated = (
  length: number,
  every: number,
  width: number,
  low: number,
  high: number,
): Patch[] => {
  const count = Math.floor(length / every);
  return Array.from({ length: count }, (_, index) => {
    const middle = ((index + 0.5) * length) / count;
    return [middle - width / 2, middle + width / 2, low, high];
  });
};

function faces({ polygon, base }: PrismView) {
  const corners = atHeight(polygon, base).map(toScene);
  return corners.map((start, index) => {
    const run = (corners[(index + 1) % corners.length] ?? start).clone().sub(start);
    return { start, length: run.length(), along: run.normalize() };
  });
}

function onSides(
  prism: PrismView,
  colour: Color,
  patches: (length: number) => Patch[],
): BufferGeometry {
  const positions = faces(prism).flatMap(({ start, length, along }) => {
    const corner = (u: number, z: number) => [
      start.x + along.x * u + along.y * PROUD,
      start.y + along.y * u - along.x * PROUD,
      start.z + z,
    ];
    return patches(length).flatMap(([from, to, low, high]) =>
      [
        corner(from, low),
        corner(to, low),
        corner(to, high),
        corner(from, low),
        corner(to, high),
        corner(from, high),
      ].flat(),
    );
  });
  const geometry = new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute(
      "uv",
      new Float32BufferAttribute(new Float32Array((positions.length / 3) * 2).fill(0.5), 2),
    );
  geometry.computeVertexNormals();
  return painted(geometry, colour);
}

/** A smaller copy of the top, which marks it as a floor to stand on. */
function onTop(
  { polygon, base, height }: PrismView,
  colour: Color,
  share: number,
  coat = 1,
): BufferGeometry {
  const [x, y] = centre(atHeight(polygon, 0));
  const inset = polygon.map(([u, v]): Point => [x + (u - x) * share, y + (v - y) * share, 0]);
  const top = (base + height) / INCH + PROUD * coat;
  return painted(new ShapeGeometry(shapeOf(inset)).translate(0, 0, top), colour);
}

/** The solid, darker where it meets what it stands on. */
function solid(prism: PrismView, colour: Color | string): BufferGeometry {
  const geometry = painted(extruded(prism), colour);
  const [positions, colours] = [geometry.getAttribute("position"), geometry.getAttribute("color")];
  for (let index = 0; index < positions.count; index++) {
    const share = Math.min(0.5 + positions.getZ(index) / 4, 1);
    colours.setXYZ(
      index,
      colours.getX(index) * share,
      colours.getY(index) * share,
      colours.getZ(index) * share,
    );
  }
  return geometry;
}

function crate(prism: PrismView): BufferGeometry[] {
  const height = prism.height / INCH;
  if (Math.max(...faces(prism).map(({ length }) => length)) < SHORTEST_CONTAINER) {
    return [
      solid(prism, shade(CRATE, 1.5)),
      onSides(prism, shade(HAZARD, 0.8), (length) => [
        [0.2, length - 0.2, height * 0.6, height * 0.72],
      ]),
      onTop(prism, shade(CRATE, 0.6), 0.72),
    ];
  }
  const [x = 0, y = 0] = prism.polygon[0] ?? [];
  const colour = CONTAINERS[Math.abs(x + y + prism.base) % CONTAINERS.length] ?? CRATE;
  return [
    solid(prism, colour),
    onSides(prism, shade(colour, 0.4), (length) =>
      repeated(length, 0.42, 0.13, 0.18, height - 0.3),
    ),
    onSides(prism, glowing("#cfe9ff"), (length) => [
      [length - 0.7, length - 0.25, height - 0.2, height - 0.12],
    ]),
    onTop(prism, shade(colour, 0.62), 0.86),
  ];
}

/** A craft's side: pale plating, a hazard band, and a row of lit ports. */
function hull(prism: PrismView): BufferGeometry[] {
  const height = prism.height / INCH;
  return [
    solid(prism, HULL),
    onSides(prism, shade(HAZARD, 1.2), (length) => repeated(length, 0.5, 0.25, 0.15, 0.45)),
    onSides(prism, glowing("#7fe9ff"), (length) =>
      repeated(length, 0.8, 0.45, height * 0.62, height * 0.74),
    ),
  ];
}

/** Shapes on a craft's top, as shares of its length and its beam. Its nose is to the west. */
const LIVERY: [colour: Color, outline: [number, number][]][] = [
  [
    shade(HULL, 0.12),
    [
      [0.04, 0.5],
      [0.9, 0.04],
      [0.72, 0.5],
      [0.9, 0.96],
    ],
  ],
  [
    glowing("#3fb9df"),
    [
      [0.16, 0.5],
      [0.36, 0.4],
      [0.42, 0.5],
      [0.36, 0.6],
    ],
  ],
  [
    shade(HAZARD, 1.2),
    [
      [0.94, 0.1],
      [0.99, 0.1],
      [0.99, 0.9],
      [0.94, 0.9],
    ],
  ],
];

function deck(prism: PrismView): BufferGeometry[] {
  const { left, right, top, bottom } = boxOf(prism.polygon);
  const coats = LIVERY.map(([colour, outline], coat) => {
    const shape = shapeOf(
      outline.map(([u, v]): Point => [left + u * (right - left), top + v * (bottom - top), 0]),
    );
    const z = (prism.base + prism.height) / INCH + PROUD * (coat + 1);
    return painted(new ShapeGeometry(shape).translate(0, 0, z), colour);
  });
  return [solid(prism, HULL), ...coats];
}

const restsOn = (roof: PrismView, { polygon, base, height }: PrismView) =>
  base + height === roof.base && contains(roof.polygon, centre(atHeight(polygon, 0)));

/** A prism's solid first, and then its paint. */
export function dressed(prism: PrismView, all: PrismView[]): BufferGeometry[] {
  const building = prism.building === null ? null : BUILDINGS[prism.building % BUILDINGS.length];
  const { wall, light } = building ?? { wall: CONCRETE, light: null };
  const height = prism.height / INCH;
  switch (prism.style) {
    case "crate":
      return crate(prism);
    case "hull":
      return hull(prism);
    case "ramp":
      return [solid(prism, shade(HAZARD, 1.3)), onTop(prism, shade(CONCRETE, 0.4), 0.8)];
    case "roof":
      if (all.some((each) => each.style === "hull" && restsOn(prism, each))) return deck(prism);
      return [
        solid(prism, shade(wall, 0.3)),
        onTop(prism, shade(light ?? wall, 0.45), 0.62),
        onTop(prism, shade(wall, 0.38), 0.59, 2),
      ];
    case "barrier":
      return light
        ? [solid(prism, wall), onSides(prism, glowing(light), (length) => [[0, length, 0.1, 0.18]])]
        : [
            solid(prism, shade(wall, 1.5)),
            onSides(prism, shade(HAZARD, 1.2), (length) =>
              repeated(length, 0.6, 0.3, height * 0.62, height * 0.88),
            ),
          ];
    default:
      return [
        solid(prism, wall),
        onSides(prism, shade(wall, 0.16), (length) =>
          prism.base ? [] : [[0, length, 0, Math.min(0.3, height)]],
        ),
        onSides(prism, light ? glowing(light) : shade(wall, 0.4), (length) =>
          height > 2 ? repeated(length, 1.6, 0.08, height * 0.45, height * 0.8) : [],
        ),
      ];
  }
}

/** Rails and rungs, flat against the nearest side of what the ladder leads on to. */
export function ladder({ foot, top }: LadderView, prisms: PrismView[]): BufferGeometry[] {
  const height = (top[2] - foot[2]) / INCH;
  const [wall] = prisms
    .filter((prism) => prism.base + prism.height === top[2])
    .map(({ polygon }) => nearestEdge(polygon, foot))
    .sort((a, b) => a.gap - b.gap);
  const rails = [-0.3, 0.3].map((side) =>
    new BoxGeometry(0.07, 0.12, height + 0.5).translate(side, 0, height / 2 + 0.25),
  );
  const rungs = Array.from({ length: Math.floor(height / 0.35) }, (_, rung) =>
    new BoxGeometry(0.6, 0.1, 0.06).translate(0, 0, (rung + 1) * 0.35),
  );
  const { x, y, z } = toScene(foot);
  return [...rails, ...rungs].map((bar) =>
    painted(
      bar.rotateZ(((wall?.along ?? 0) * Math.PI) / 180).translate(x, y, z),
      shade(HAZARD, 1.6),
    ),
  );
}
