/** A zone with height: its true shape, faintly, and inside that what it is made of. */
import { useMemo } from "react";
import { type BufferGeometry, ConeGeometry, IcosahedronGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { seatColour } from "../../match/colours";
import type { ZoneView } from "../../protocol";
import { atHeight, centre, INCH, nearestEdge } from "../measure";
import { extruded, toScene, useDisposed } from "./space";

/** A zone that reaches higher than this is drawn no higher, or it would hide the table. */
const TALLEST = 4 * INCH;
const CLUMPS = 14;
const GOLDEN_ANGLE = 2.39996;

interface Filling {
  colour: string;
  /** One clump, given the room that the zone has and a share from 0 to 1 to vary it by. */
  clump: (radius: number, height: number, share: number) => BufferGeometry;
}

const FILLINGS: Record<string, Filling> = {
  smoke: {
    colour: "#dfe6ee",
    clump: (radius, height, share) =>
      new IcosahedronGeometry(radius * (0.3 + 0.15 * share), 1).translate(
        0,
        0,
        height * (0.15 + 0.5 * share),
      ),
  },
  woods: {
    colour: "#4f9a6a",
    clump: (_, height, share) =>
      new ConeGeometry(0.55, height * (0.6 + 0.4 * share), 6)
        .rotateX(Math.PI / 2)
        .translate(0, 0, height * (0.3 + 0.2 * share)),
  },
};

function filled({ polygon, base, height }: ZoneView, { clump }: Filling): BufferGeometry {
  const middle = centre(atHeight(polygon, base));
  const [{ x, y, z }, radius] = [toScene(middle), nearestEdge(polygon, middle).gap / INCH];
  const clumps = Array.from({ length: CLUMPS }, (_, index) => {
    const [turn, out] = [index * GOLDEN_ANGLE, 0.7 * radius * Math.sqrt(index / CLUMPS)];
    return clump(radius, height / INCH, (index * 0.618) % 1).translate(
      x + out * Math.cos(turn),
      y + out * Math.sin(turn),
      z,
    );
  });
  return mergeGeometries(clumps);
}

export function Volume({ zone }: { zone: ZoneView }) {
  const filling = FILLINGS[zone.style];
  const geometry = useDisposed(
    useMemo(() => {
      const shown = { ...zone, height: Math.min(zone.height, TALLEST) };
      const shell = extruded(shown);
      if (!filling) return shell;
      const inside = filled(shown, filling);
      return mergeGeometries([shell, inside.index ? inside.toNonIndexed() : inside]);
    }, [zone, filling]),
  );
  return (
    <mesh geometry={geometry} renderOrder={3}>
      <meshLambertMaterial
        color={filling?.colour ?? seatColour(zone.seat)}
        transparent
        opacity={0.2}
        depthWrite={false}
      />
    </mesh>
  );
}
