/** Scenery from above, in the map's own units. */
import type { Feature, TableMap } from "../../protocol";
import { bottomUp, isArea, type Kind, SIDES } from "./features";

const COLOURS: Record<Kind, string> = {
  building: "#b4c1cf",
  crate: "#b0764f",
  wall: "#d3dbe4",
  barrier: "#d8b24c",
  pillar: "#9b95bd",
  walkway: "#58a6b8c0",
  rubble: "#8b7f6e80",
  woods: "#3f8f5e99",
};
export const GROUND = "#222d3b";
const FLOOR = "#4a5a6e";
const WALL = 70;
const DOOR = 640;
const WINDOW = 360;
const LADDER_INSET = 180;

export const placing = ({ x, y, turn }: Feature) => `translate(${x} ${y}) rotate(${turn})`;

/** The table's y runs away from the player, so up the screen. */
export const upright = ({ depth }: TableMap) => `matrix(1 0 0 -1 0 ${depth})`;

function outline({ kind, width, depth }: Feature): string {
  const [x, y] = [width / 2, depth / 2];
  const [u, v] = kind === "pillar" || isArea(kind) ? [0.41 * x, 0.41 * y] : [x, y];
  return [-u, -y, u, -y, x, -v, x, v, u, y, -u, y, -x, v, -x, -v].join(" ");
}

/** One feature around the origin, with its doors, windows and ladders. */
export function Shape({ feature }: { feature: Feature }) {
  const { kind, width, depth, doors, windows, ladders } = feature;
  const inside = { ...feature, width: width - 2 * WALL, depth: depth - 2 * WALL };
  return (
    <>
      <polygon points={outline(feature)} fill={COLOURS[kind]} stroke="#0b1118" strokeWidth={14} />
      {kind === "building" && <polygon points={outline(inside)} fill={FLOOR} />}
      {SIDES.map((side, quarter) => {
        const [half, out] = quarter % 2 ? [depth / 2, width / 2] : [width / 2, depth / 2];
        const rungs = kind === "building" ? half - LADDER_INSET : 0;
        return (
          <g key={side} transform={`rotate(${90 * quarter}) translate(0 ${-out})`}>
            {windows.includes(side) && (
              <rect x={-WINDOW / 2} width={WINDOW} height={WALL} fill="#2fb6ff" />
            )}
            {doors.includes(side) && (
              <rect x={-DOOR / 2} width={DOOR} height={WALL + 4} fill={FLOOR} />
            )}
            {ladders.includes(side) && (
              <path
                d={`M${rungs - 70} 0v-190m140 0v190m0 -60h-140m0 -75h140`}
                fill="none"
                stroke="#ffd966"
                strokeWidth={28}
              />
            )}
          </g>
        );
      })}
    </>
  );
}

export function Thumbnail({ map }: { map: TableMap }) {
  return (
    <svg viewBox={`0 0 ${map.width} ${map.depth}`} aria-hidden="true">
      <rect width={map.width} height={map.depth} fill={GROUND} />
      <g transform={upright(map)}>
        {bottomUp(map.features).map(([index, feature]) => (
          <g key={index} transform={placing(feature)}>
            <Shape feature={feature} />
          </g>
        ))}
      </g>
    </svg>
  );
}
