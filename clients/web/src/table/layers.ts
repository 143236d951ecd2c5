/** How panels draw on the table and take its pointer, without loading any 3D code. */
import { useEffect, useId } from "react";
import { Store } from "../browser/store";
import { useScreen } from "../match/screen";
import type { PieceView, Point, Sight } from "../protocol";

export interface Drawing {
  shape: "line" | "fire" | "dashes" | "fault" | "outline" | "area";
  points: Point[];
  colour: string;
  label?: string;
  /** Where the label goes, if not in the middle. */
  labelAt?: Point;
}

/** A place on a surface, and the piece in front of it if the pointer is over one. */
export interface Aim {
  at: Point;
  piece: PieceView | undefined;
  shift: boolean;
}

export interface Ground {
  /** The piece that would go there. Places snap to suit its base, and it can be dragged to them. */
  mover?: PieceView;
  click: (aim: Aim) => void;
  hover?: (aim: Aim | null) => void;
}

export interface Choosing {
  among: string[];
  choose: (piece: string) => void;
  /** Those that can be dragged along a route, which chooses them first. */
  movers?: string[];
  /** Leaves out the halos that say which pieces are on offer. */
  quiet?: boolean;
  /** Lets the pieces be picked up and put down. */
  drag?: (piece: string, to: Point) => void;
}

export type Field = Pick<Sight, "field" | "step">;

/** A tool in the hand takes the pointer from every decision. */
export const TOOL_RANK = 10;

export interface Layer {
  field?: Field;
  drawings?: Drawing[];
  /** Pieces as a draft would have them, shown in place of the view's. */
  poses?: PieceView[];
  /** Faint copies of pieces, where a draft would take them. */
  ghosts?: PieceView[];
  /** Pieces to pick out as chosen. */
  chosen?: string[];
  /** Pieces to pick out as in harm's way, or as a danger. */
  threatened?: string[];
  pieces?: Choosing;
  ground?: Ground;
  /** Where two layers offer the same piece, the higher rank takes the click. */
  rank?: number;
}

export class Layers extends Store<Layer[]> {
  /** The piece under the pointer, on the table or in a list. */
  readonly pointed = new Store<string | null>(null);
  readonly #byOwner = new Map<string, Layer>();

  constructor() {
    super([]);
  }

  put(owner: string, layer: Layer | null): void {
    if (layer) this.#byOwner.set(owner, layer);
    else this.#byOwner.delete(owner);
    this.set([...this.#byOwner.values()].sort((a, b) => (b.rank ?? 0) - (a.rank ?? 0)));
  }

  choosing(piece: string): Choosing | undefined {
    return this.get().find(({ pieces }) => pieces?.among.includes(piece))?.pieces;
  }

  ground(): Ground | undefined {
    return this.get().find(({ ground }) => ground)?.ground;
  }

  /** Gives a click to the layer that offers its piece, or else to the one that has the ground. */
  click(aim: Aim): void {
    const choosing = aim.piece && this.choosing(aim.piece.id);
    if (aim.piece && choosing) choosing.choose(aim.piece.id);
    else this.ground()?.click(aim);
  }
}

/** Keeps a layer on the table for as long as the component is on the page. */
export function useLayer(layer: Layer): void {
  const { layers } = useScreen();
  const owner = useId();
  useEffect(() => layers.put(owner, layer));
  useEffect(() => () => layers.put(owner, null), [layers, owner]);
}
