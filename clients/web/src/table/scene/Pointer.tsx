import { type RootState, useThree } from "@react-three/fiber";
import { useEffect, useEffectEvent, useRef } from "react";
import { Box3, type Object3D, Raycaster, Vector2 } from "three";
import { useScreen } from "../../match/screen";
import type { Point, TableView } from "../../protocol";
import type { Aim } from "../layers";
import { raised, rounded, settled } from "../measure";
import { snapped } from "../snap";
import { type Standing, stature } from "../standing";
import { fromScene, toScene } from "./space";

/** Pixels that a pointer may stray and still click. */
const SLOP = 7;
/** Inches out from a wall at which a click on it lands. */
const STAND_OFF = 0.6;
/** Pixels by which a touch may miss a piece, and the angle that a canvas's height spans. */
const FINGERTIP = 12;
const FIELD_RADIANS = 0.56;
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

/** The piece that the ray passes nearest the middle of, even behind terrain: its tag shows it. */
function pieceOn({ ray }: Raycaster, pieces: Standing[], event: PointerEvent) {
  const { clientHeight } = event.currentTarget as Element;
  const margin = event.pointerType === "touch" ? (FINGERTIP * FIELD_RADIANS) / clientHeight : 0;
  const bounds = (piece: Standing) => {
    const { at, radius } = piece;
    const [x, y, z] = at;
    return new Box3(
      toScene([x - radius, y - radius, z]),
      toScene([x + radius, y + radius, z + stature(piece)]),
    );
  };
  const miss = (piece: Standing) =>
    ray.distanceToPoint(toScene(raised(piece.at, stature(piece) / 3)));
  return pieces
    .filter((piece) => {
      const box = bounds(piece);
      return ray.intersectsBox(box.expandByScalar(margin * box.distanceToPoint(ray.origin)));
    })
    .sort((a, b) => miss(a) - miss(b))[0];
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

interface Press {
  x: number;
  y: number;
  strayed: boolean;
  /** The piece that a drag would take along. Otherwise a drag is the camera's. */
  held: Standing | undefined;
}

/** Turns the canvas's pointer events into the choices that the layers offer. */
export function Pointer({ table, pieces }: { table: TableView; pieces: Standing[] }) {
  const get = useThree((state) => state.get);
  const { inspect, layers } = useScreen();
  const press = useRef<Press | null>(null);

  const canDrag = ({ id }: Standing) => {
    const choosing = layers.choosing(id);
    return choosing?.drag || choosing?.movers?.includes(id) || layers.ground()?.mover?.id === id;
  };

  function aimOf(event: PointerEvent, held?: Standing): Aim | null {
    const caster = cast(get(), event);
    const others = pieces.filter(({ id }) => id !== held?.id);
    const piece = pieceOn(caster, others, event);
    const at = placeOn(caster, get().scene, table) ?? piece?.at;
    const mover = event.altKey ? undefined : (held ?? layers.ground()?.mover);
    return at
      ? { at: mover ? snapped(table, others, mover, at) : at, piece, shift: event.shiftKey }
      : null;
  }

  function hover(aim: Aim | null): void {
    const choosing = aim?.piece && layers.choosing(aim.piece.id);
    const ground = layers.ground();
    layers.pointed.set(aim?.piece?.id ?? null);
    ground?.hover?.(choosing ? null : aim);
    get().gl.domElement.style.cursor = choosing ? "pointer" : ground ? "crosshair" : "";
  }

  function click(aim: Aim | null): void {
    const piece = aim?.piece?.id ?? null;
    if (!aim || !layers.ground() || (piece && layers.choosing(piece))) inspect(piece);
    if (aim) layers.click(aim);
  }

  function drag({ id }: Standing, aim: Aim | null, dropped: boolean): void {
    const [choosing, ground] = [layers.choosing(id), layers.ground()];
    layers.pointed.set(null);
    if (choosing?.drag) aim && choosing.drag(id, aim.at);
    else if (ground?.mover?.id !== id) choosing?.choose(id);
    else if (dropped && aim) ground.click(aim);
    else ground.hover?.(aim);
  }

  const handle = useEffectEvent((event: PointerEvent) => {
    const pressed = press.current;
    if (pressed?.held && !event.isPrimary) {
      event.stopImmediatePropagation(); // a stray finger neither drops the piece nor turns the table
    } else if (event.type === "pointerdown") {
      const strayed = event.button !== 0 || !event.isPrimary;
      const piece = strayed ? undefined : pieceOn(cast(get(), event), pieces, event);
      const held = piece && canDrag(piece) ? piece : undefined;
      press.current = { x: event.clientX, y: event.clientY, strayed, held };
      if (held) {
        event.stopImmediatePropagation(); // or the camera would orbit as well
        get().gl.domElement.setPointerCapture(event.pointerId);
      }
    } else if (event.type !== "pointermove") {
      if (event.type === "pointerup" && pressed) {
        if (!pressed.strayed) click(aimOf(event));
        else if (pressed.held) drag(pressed.held, aimOf(event, pressed.held), true);
      }
      press.current = null;
      hover(null);
    } else if (pressed) {
      pressed.strayed ||= Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > SLOP;
      if (pressed.held && pressed.strayed) drag(pressed.held, aimOf(event, pressed.held), false);
    } else {
      hover(aimOf(event));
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
