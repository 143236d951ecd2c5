import { useMemo } from "react";
import { CanvasTexture, SRGBColorSpace } from "three";
import type { TableView } from "../../protocol";
import { INCH } from "../measure";
import { paint, useDisposed } from "./space";

const PLATE = 6;
const RIM = 0.5;
/** How far a shadow falls for each unit of height, away from the scene's sun. */
const SHADOW = [0.55, 0.35] as const;

function paintPlates(pen: CanvasRenderingContext2D, width: number, depth: number): void {
  for (let x = 0; x < width; x += PLATE) {
    for (let y = 0; y < depth; y += PLATE) {
      pen.fillStyle = `hsl(213 21% ${23 + ((x * x * 7 + y * y * 3 + x * y) % 5) * 0.6}%)`;
      pen.fillRect(x, y, PLATE, PLATE);
    }
  }
  for (const [step, line, alpha] of [
    [1, 0.035, 0.11],
    [PLATE, 0.07, 0.2],
  ] as const) {
    pen.fillStyle = `rgb(170 205 235 / ${alpha})`;
    for (let x = step; x < width; x += step) pen.fillRect(x - line / 2, 0, line, depth);
    for (let y = step; y < depth; y += step) pen.fillRect(0, y - line / 2, width, line);
  }
}

/** Terrain never moves, so its shadows are painted once and cost nothing to draw. */
function paintShadows(pen: CanvasRenderingContext2D, { prisms }: TableView): void {
  pen.beginPath();
  for (const { polygon, base, height } of prisms) {
    for (let z = base; z <= base + height; z += INCH / 4) {
      const corners = polygon.map(
        ([x, y]) => [(x + z * SHADOW[0]) / INCH, (y + z * SHADOW[1]) / INCH] as const,
      );
      for (const [index, [x, y]] of corners.entries()) pen[index ? "lineTo" : "moveTo"](x, y);
    }
  }
  pen.fillStyle = "rgb(4 8 16 / 0.42)";
  pen.filter = "blur(3px)";
  pen.fill();
}

export function Ground({ table, plain }: { table: TableView; plain: boolean }) {
  const [width, depth] = [table.width / INCH, table.depth / INCH];
  const map = useDisposed(
    useMemo(() => {
      const scale = plain ? 20 : 40;
      const canvas = paint(width * scale, depth * scale, (pen) => {
        pen.setTransform(scale, 0, 0, -scale, 0, depth * scale);
        paintPlates(pen, width, depth);
        paintShadows(pen, table);
      });
      return Object.assign(new CanvasTexture(canvas), {
        colorSpace: SRGBColorSpace,
        anisotropy: plain ? 1 : 4,
      });
    }, [table, width, depth, plain]),
  );
  return (
    <group position={[width / 2, depth / 2, 0]}>
      <mesh userData={{ surface: true }}>
        <planeGeometry args={[width, depth]} />
        <meshBasicMaterial map={map} />
      </mesh>
      <mesh position-z={-0.65}>
        <boxGeometry args={[width + 2 * RIM, depth + 2 * RIM, 1.2]} />
        <meshLambertMaterial color="#1a2431" />
      </mesh>
    </group>
  );
}
