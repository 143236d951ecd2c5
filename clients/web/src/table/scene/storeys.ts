/** Terrain as a few merged meshes: one for all that stays solid, and one for each roof. */
import { Box3, type BufferGeometry, EdgesGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { PrismView, TableView } from "../../protocol";
import { dressed, ladder } from "./dressing";
import { toScene } from "./space";

export interface Storey {
  solid: BufferGeometry;
  edges: BufferGeometry;
  /** The slab that the storey stands on; null for the ground's. */
  roof: Box3 | null;
}

function storey(
  prisms: PrismView[],
  all: PrismView[],
  fittings: BufferGeometry[],
  roof: PrismView | undefined,
): Storey {
  const parts = prisms.map((prism) => dressed(prism, all));
  return {
    solid: mergeGeometries([...parts.flat(), ...fittings]),
    edges: mergeGeometries(parts.map(([solid]) => new EdgesGeometry(solid, 30))),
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
      storey(members, prisms, roof ? [] : ladders.flatMap((each) => ladder(each, prisms)), roof),
    );
}
