import { type RootState, useThree } from "@react-three/fiber";
import { useEffect, useEffectEvent, useRef } from "react";
import { Box3, type Object3D, Raycaster, Vector2 } from "three";
import { useScreen } from "../../match/screen";
import type { Point, TableView } from "../../protocol";
import { rounded, settled } from "../measure";
import { type Standing, stature } from "../standing";
import { fromScene, toScene } from "./space";

/** Pixels that a pointer may stray and still click. */
const SLOP = 5;
/** Inches out from a wall at which a click on it lands. */
const STAND_OFF = 0.6;
const EVENTS = [
  "pointerdown",
  "pointermove",
  "pointerup",
  "pointercancel",
  "pointerleave",
] as const;

function cast({ camera, gl }: RootState, { clientX, clientY }: PointerEvent): Raycaster {
  const { left, top, width, height } = gl.domElement.getBoundingClientRect();
  const caster = new Raycaster();
  caster.setFromCamera(
    new Vector2(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2),
    camera,
  );
  return caster;
}

/** The nearest piece on the ray, even behind terrain: its tag shows that it is there. */
function pieceOn({ ray }: Raycaster, pieces: Standing[]): Standing | undefined {
  const range = ({ at }: Standing) => toScene(at).distanceTo(ray.origin);
  return pieces
    .filter((piece) => {
      const {
        at: [x, y, z],
        radius,
      } = piece;
      return ray.intersectsBox(
        new Box3(
          toScene([x - radius, y - radius, z]),
          toScene([x + radius, y + radius, z + stature(piece)]),
        ),
      );
    })
    .sort((a, b) => range(a) - range(b))[0];
}

function placeOn(caster: Raycaster, scene: Object3D, table: TableView): Point | undefined {
  const [hit] = caster.intersectObjects(
    scene.getObjectsByProperty("type", "Mesh").filter((each) => each.userData.surface),
  );
  if (!hit?.face) return undefined;
  return settled(
    table,
    rounded(fromScene(hit.point.addScaledVector(hit.face.normal.clone().setZ(0), STAND_OFF))),
  );
}

/** Turns the canvas's pointer events into the choices that the layers offer. */
export function Pointer({ table, pieces }: { table: TableView; pieces: Standing[] }) {
  const get = useThree((state) => state.get);
  const { inspect, layers } = useScreen();
  const press = useRef<{ x: number; y: number; strayed: boolean; held?: string } | null>(null);

  const handle = useEffectEvent((event: PointerEvent) => {
    const state = get();
    const caster = cast(state, event);
    const piece = pieceOn(caster, pieces);
    const choosing = piece && layers.choosing(piece.id);
    const at = placeOn(caster, state.scene, table) ?? piece?.at;
    const aim = at ? { at, piece, shift: event.shiftKey } : null;
    const ground = layers.ground();
    const pressed = press.current;

    const hover = () => {
      layers.pointed.set(piece?.id ?? null);
      ground?.hover?.(choosing ? null : aim);
      state.gl.domElement.style.cursor = choosing ? "pointer" : ground ? "crosshair" : "";
    };
    const click = () => {
      if (!choosing && ground && aim) return ground.click(aim);
      inspect(piece?.id ?? null);
      if (piece) choosing?.choose(piece.id);
    };

    if (event.type === "pointerdown") {
      const held = choosing?.drag && event.button === 0 ? piece?.id : undefined;
      press.current = {
        x: event.clientX,
        y: event.clientY,
        strayed: event.button !== 0 || !event.isPrimary,
        held,
      };
      if (held) {
        event.stopImmediatePropagation(); // or the camera would orbit as well
        state.gl.domElement.setPointerCapture(event.pointerId);
      }
    } else if (event.type !== "pointermove") {
      if (event.type === "pointerup" && pressed && !pressed.strayed) click();
      press.current = null;
      layers.pointed.set(null);
      ground?.hover?.(null);
    } else if (pressed) {
      pressed.strayed ||= Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > SLOP;
      if (pressed.held && pressed.strayed && at)
        layers.choosing(pressed.held)?.drag?.(pressed.held, at);
    } else {
      hover();
    }
  });

  useEffect(() => {
    const listening = new AbortController();
    for (const type of EVENTS) {
      get().gl.domElement.addEventListener(type, (event) => handle(event), {
        capture: true,
        signal: listening.signal,
      });
    }
    return () => listening.abort();
  }, [get]);
  return null;
}
