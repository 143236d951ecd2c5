/** Terrain as a few merged meshes: one for all that stays solid, and one for each roof. */
import { Box3, BoxGeometry, type BufferGeometry, Color, EdgesGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { LadderView, PrismView, TableView } from "../../protocol";
import { INCH } from "../measure";
import { extruded, painted, toScene } from "./space";

const BUILDING_COLOURS = ["#8493a5", "#9c968b", "#78959b", "#8b8ba1"];
const STYLE_COLOURS: Record<string, string> = { crate: "#8f7759", barrier: "#a39a72" };
const LOOSE_COLOUR = "#707c8a";
const LADDER_COLOUR = "#e3c25a";

export interface Storey {
  solid: BufferGeometry;
  edges: BufferGeometry;
  /** The slab that the storey stands on; null for the ground's. */
  roof: Box3 | null;
}

function prismGeometry(prism: PrismView): BufferGeometry {
  const own =
    prism.building === null
      ? LOOSE_COLOUR
      : BUILDING_COLOURS[prism.building % BUILDING_COLOURS.length];
  const colour = new Color(STYLE_COLOURS[prism.style] ?? own);
  return painted(extruded(prism), colour.multiplyScalar(prism.style === "roof" ? 0.55 : 1));
}

function ladderGeometries({ foot, top }: LadderView): BufferGeometry[] {
  const height = (top[2] - foot[2]) / INCH;
  const { x, y } = toScene(foot).lerp(toScene(top), 0.4);
  const rails = [-0.3, 0.3].map((side) =>
    new BoxGeometry(0.07, 0.07, height + 0.4).translate(0, side, height / 2 + 0.2),
  );
  const rungs = Array.from({ length: Math.floor(height / 0.35) }, (_, rung) =>
    new BoxGeometry(0.05, 0.6, 0.05).translate(0, 0, (rung + 1) * 0.35),
  );
  const turn = Math.atan2(top[1] - foot[1], top[0] - foot[0]);
  return [...rails, ...rungs].map((bar) =>
    painted(bar.rotateZ(turn).translate(x, y, foot[2] / INCH), LADDER_COLOUR),
  );
}

function storey(
  prisms: PrismView[],
  fittings: BufferGeometry[],
  roof: PrismView | undefined,
): Storey {
  const parts = prisms.map(prismGeometry);
  return {
    solid: mergeGeometries([...parts, ...fittings]),
    edges: mergeGeometries(parts.map((part) => new EdgesGeometry(part, 30))),
    roof: roof
      ? new Box3().setFromPoints(roof.polygon.map(([x, y]) => toScene([x, y, roof.base])))
      : null,
  };
}

export function storeysOf({ prisms, ladders }: TableView): Storey[] {
  const roofs = prisms.filter(({ style }) => style === "roof").sort((a, b) => b.base - a.base);
  const under = (prism: PrismView) =>
    roofs.find(
      (roof) =>
        roof === prism ||
        (roof.building !== null && roof.building === prism.building && roof.base < prism.base),
    );
  return [undefined, ...roofs]
    .map((roof) => ({ roof, members: prisms.filter((prism) => under(prism) === roof) }))
    .filter(({ members }) => members.length > 0)
    .map(({ roof, members }) =>
      storey(members, roof ? [] : ladders.flatMap(ladderGeometries), roof),
    );
}
