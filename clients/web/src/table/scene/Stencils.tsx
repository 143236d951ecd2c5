import { memo, useMemo } from "react";
import { CanvasTexture, MathUtils } from "three";
import { seatColour } from "../../match/colours";
import type { TableView, TokenView, ZoneView } from "../../protocol";
import { INCH, raised } from "../measure";
import { type Stencil, stencilled } from "../stencils";
import { paint, toScene, useDisposed } from "./space";

const PIXELS = 48;
const LIFT = 4;

interface Props {
  table: TableView;
  zones: ZoneView[];
  tokens: TokenView[];
  bearing: number;
}

/** The names of flat zones, painted on the ground, where pieces can stand on them. */
export const Stencils = memo(function Stencils({ table, zones, tokens, bearing }: Props) {
  const flat = zones.filter(({ height }) => height === 0);
  return stencilled(table, flat, tokens, bearing).map((stencil) => (
    <Lettering key={stencil.zone.id} stencil={stencil} />
  ));
});

function Lettering({ stencil: { zone, at, turn, width, height } }: { stencil: Stencil }) {
  const span = Math.round((PIXELS * width) / height);
  const map = useDisposed(
    useMemo(() => {
      const canvas = paint(span, PIXELS, (pen) => {
        pen.font = `700 ${PIXELS}px system-ui, sans-serif`;
        pen.letterSpacing = "4px";
        pen.textAlign = "center";
        pen.fillStyle = "#fff";
        pen.fillText(zone.label.toUpperCase(), span / 2, 0.87 * PIXELS, span);
      });
      return Object.assign(new CanvasTexture(canvas), { anisotropy: 4 });
    }, [zone.label, span]),
  );
  return (
    <mesh position={toScene(raised(at, LIFT))} rotation-z={MathUtils.degToRad(turn)}>
      <planeGeometry args={[width / INCH, height / INCH]} />
      <meshBasicMaterial
        map={map}
        color={seatColour(zone.seat)}
        transparent
        opacity={0.7}
        depthWrite={false}
      />
    </mesh>
  );
}
