import { createContext, use } from "react";
import type { Point } from "../protocol";
import type { Layers } from "../table/layers";
import type { Ask } from "./connection";
import type { View } from "./view";

/** What every part of the match screen shares, live or in a replay. */
export interface Screen {
  match: string;
  view: View;
  /** The seat that plays at this screen: null for a spectator, and in a replay. */
  seat: number | null;
  /** The line to the server, while this screen has a seat in a match that is not over. */
  ask: Ask | null;
  /** Shows the others a place or a measurement, while there are others to show. */
  gesture: ((points: Point[]) => void) | null;
  layers: Layers;
  /** The piece whose card is shown. */
  inspected: string | null;
  inspect: (piece: string | null) => void;
}

export const ScreenContext = createContext<Screen | null>(null);

export function useScreen(): Screen {
  const screen = use(ScreenContext);
  if (!screen) throw new Error("This component belongs inside a MatchScreen.");
  return screen;
}
