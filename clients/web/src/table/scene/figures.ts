/** Miniatures made of simple solids. Each looks along x, on a base of radius 1, and is 1 tall. */
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  IcosahedronGeometry,
  OctahedronGeometry,
  Quaternion,
  RingGeometry,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { livery, seatColour } from "../../match/colours";
import type { PieceView } from "../../protocol";
import { INCH } from "../measure";
import { stature } from "../standing";
import { painted } from "./space";

type Paint = "armour" | "cloth" | "metal" | "light";
type Triple = [number, number, number];
type Part = [Paint, BufferGeometry];

const BASE_HEIGHT = 0.1;
/** How many of its base's radii tall a trooper is. */
const SLENDERNESS = 3;

const box = (paint: Paint, size: Triple, at: Triple): Part => [
  paint,
  new BoxGeometry(...size).translate(...at),
];

const orb = (paint: Paint, size: Triple, at: Triple): Part => [
  paint,
  new IcosahedronGeometry(0.5, 1).scale(...size).translate(...at),
];

const spike = (paint: Paint, size: Triple, at: Triple): Part => [
  paint,
  new OctahedronGeometry(0.5).scale(...size).translate(...at),
];

const drum = (paint: Paint, top: number, bottom: number, height: number, z: number): Part => [
  paint,
  new CylinderGeometry(top, bottom, height, 6).rotateX(Math.PI / 2).translate(0, 0, z),
];

/** A tapering rod between two joints, which stays round although figures are drawn tall. */
function limb(paint: Paint, from: Triple, to: Triple, thick: number, thin = thick * 0.8): Part {
  const upright = ([x, y, z]: Triple) => new Vector3(x, y, z * SLENDERNESS);
  const [start, run] = [upright(from), upright(to).sub(upright(from))];
  const rod = new CylinderGeometry(thin, thick, run.length(), 6)
    .translate(0, run.length() / 2, 0)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), run.normalize()));
  return [paint, rod.translate(start.x, start.y, start.z).scale(1, 1, 1 / SLENDERNESS)];
}

const pair = (parts: (side: number) => Part[]): Part[] => [...parts(1), ...parts(-1)];

/** In mid-stride, with a rifle at the shoulder. */
const trooper = (bulk: number): Part[] => [
  ...pair((side) => {
    const knee: Triple = [0.08 + side * 0.26, side * 0.32 * bulk, 0.26];
    const foot: Triple = [side * 0.38 - 0.05, side * 0.4 * bulk, 0.03];
    const shoulder: Triple = [0, side * 0.46 * bulk, 0.74];
    const elbow: Triple = [0.3 + side * 0.15, side * 0.5 * bulk, 0.62];
    return [
      limb("cloth", [0, side * 0.2 * bulk, 0.5], knee, 0.22 * bulk),
      limb("armour", knee, foot, 0.2 * bulk),
      box("metal", [0.46, 0.28 * bulk, 0.05], [foot[0] + 0.08, foot[1], 0.025]),
      orb("armour", [0.52 * bulk, 0.5 * bulk, 0.15 * bulk], shoulder),
      limb("cloth", shoulder, elbow, 0.15 * bulk),
      limb("armour", elbow, [0.68 + side * 0.2, -0.18, 0.69], 0.14 * bulk),
    ];
  }),
  limb("armour", [0.04, 0, 0.79], [0, 0, 0.47], 0.46 * bulk, 0.3 * bulk),
  box("metal", [0.28 * bulk, 0.55 * bulk, 0.22], [-0.42 * bulk, 0, 0.68]),
  orb("armour", [0.56, 0.52, 0.2], [0.08, 0, 0.89]),
  box("light", [0.16, 0.36, 0.045], [0.3, 0, 0.9]),
  box("metal", [0.85, 0.16 * bulk ** 2, 0.09 * bulk], [0.6, -0.2, 0.72]),
  limb("metal", [1, -0.2, 0.73], [1.45, -0.2, 0.73], 0.06 * bulk ** 2),
];

/** In a long coat, with a case in one hand and no weapon. */
const civilian = (): Part[] => [
  ...pair((side) => [
    limb("cloth", [0, side * 0.16, 0.3], [0, side * 0.18, 0], 0.15),
    limb("armour", [0, side * 0.4, 0.76], [0.05, side * 0.55, 0.42], 0.14),
  ]),
  limb("armour", [0, 0, 0.22], [0, 0, 0.8], 0.48, 0.33),
  orb("light", [0.46, 0.44, 0.18], [0, 0, 0.9]),
  box("metal", [0.6, 0.14, 0.15], [0.05, -0.6, 0.33]),
];

const FIGURES: Record<PieceView["figure"], () => Part[]> = {
  light: () => trooper(1),
  heavy: () => [
    ...trooper(1.35),
    ...pair((side) => [box("metal", [0.2, 0.2, 0.25], [-0.55, side * 0.3, 0.87])]),
  ],
  leader: () => [
    ...trooper(1.1),
    drum("armour", 0.4, 0.66, 0.26, 0.38),
    box("metal", [0.07, 0.07, 0.6], [-0.5, 0, 1]),
    box("light", [0.05, 0.6, 0.18], [-0.5, 0, 1.2]),
  ],
  mech: () => [
    ...pair((side) => [
      box("metal", [0.75, 0.32, 0.07], [0.05, side * 0.42, 0.04]),
      box("cloth", [0.3, 0.26, 0.5], [-0.1, side * 0.42, 0.3]),
      box("armour", [0.55, 0.36, 0.2], [-0.05, side * 0.68, 0.86]),
      box("metal", [1.1, 0.18, 0.12], [0.4, side * 0.7, 0.66]),
    ]),
    orb("armour", [1.1, 1.05, 0.48], [0, 0, 0.72]),
    box("light", [0.2, 0.45, 0.07], [0.45, 0, 0.78]),
  ],
  remote: () => [
    ...pair((side) =>
      [0.5, -0.5].map((x) => spike("cloth", [0.35, 0.35, 0.7], [x, side * 0.55, 0.33])),
    ),
    orb("armour", [1.4, 1.1, 0.45], [0, 0, 0.55]),
    box("metal", [1, 0.16, 0.12], [0.35, 0, 0.86]),
    orb("light", [0.25, 0.3, 0.16], [0.66, 0, 0.56]),
  ],
  beast: () => [
    ...pair((side) =>
      [0.4, -0.5].map((x) => box("cloth", [0.24, 0.22, 0.45], [x, side * 0.36, 0.22])),
    ),
    orb("armour", [1.5, 0.9, 0.45], [-0.08, 0, 0.55]),
    orb("cloth", [0.7, 0.5, 0.28], [0.7, 0, 0.66]),
    ...[0.25, -0.1, -0.45].map((x) => spike("light", [0.3, 0.14, 0.4], [x, 0, 0.8])),
  ],
  marker: () => [
    spike("armour", [1.1, 1.1, 0.7], [0, 0, 0.62]),
    drum("light", 0.4, 0.4, 0.02, 0.62),
    drum("cloth", 0.15, 0.7, 0.14, 0.07),
  ],
  device: () => [
    drum("armour", 0.5, 0.75, 0.3, 0.15),
    drum("metal", 0.07, 0.12, 0.55, 0.55),
    orb("light", [0.35, 0.35, 0.15], [0, 0, 0.88]),
  ],
};

function body(piece: PieceView, radius: number): BufferGeometry {
  const dim = piece.posture === "fallen" ? 0.3 : piece.spent ? 0.45 : 1;
  const armour = new Color(seatColour(livery(piece))).multiplyScalar(dim);
  const paints = {
    armour,
    cloth: armour.clone().multiplyScalar(0.5),
    metal: "#66717f",
    light: "#ffffff",
  };
  const whole = mergeGeometries(
    (piece.neutral ? civilian : FIGURES[piece.figure])().map(([paint, part]) =>
      painted(part, paints[paint]),
    ),
  );
  const height = stature(piece) / INCH;
  if (piece.posture === "fallen")
    whole
      .translate(0.5, 0, -0.5)
      .rotateY(-Math.PI / 2)
      .scale(2, 1, 1);
  return whole.scale(radius, radius, height - BASE_HEIGHT).translate(0, 0, BASE_HEIGHT);
}

/** The base, and around it the front arc: a whole ring for a piece that sees all round. */
function base(piece: PieceView, radius: number): BufferGeometry[] {
  const colour = seatColour(piece.seat);
  const disc = new CylinderGeometry(radius * 0.94, radius, BASE_HEIGHT, 24)
    .rotateX(Math.PI / 2)
    .translate(0, 0, BASE_HEIGHT / 2);
  const arc = new RingGeometry(
    radius * 0.8,
    radius * 1.08,
    24,
    1,
    -Math.PI / 2,
    Math.PI * (piece.facing === null ? 2 : 1),
  );
  const nose = new RingGeometry(0, 0.22, 3).translate(radius * 1.12, 0, 0);
  const marks = piece.posture === "fallen" ? [] : piece.facing === null ? [arc] : [arc, nose];
  return [
    painted(disc, new Color(colour).multiplyScalar(0.1)),
    ...marks.map((mark) => painted(mark.translate(0, 0, BASE_HEIGHT + 0.01), colour)),
  ];
}

const made = new Map<string, BufferGeometry>();

/** A piece as one mesh, shared with every piece that looks the same. */
export function figureOf(piece: PieceView): BufferGeometry {
  const { figure, seat, neutral, posture, spent, radius, height, facing } = piece;
  const key = [figure, seat, neutral, posture, spent, radius, height, facing === null].join();
  const geometry =
    made.get(key) ?? mergeGeometries([body(piece, radius / INCH), ...base(piece, radius / INCH)]);
  made.set(key, geometry);
  return geometry;
}
