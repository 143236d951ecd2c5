import type { CSSProperties } from "react";
import type { PieceView } from "../protocol";

/** Five of Okabe and Ito's colours and a white, which stay apart under colour blindness. */
const SEAT_COLOURS = ["#56b4e9", "#e69f00", "#00b383", "#cc79a7", "#f0e442", "#eceff7"];
const NEUTRAL = "#93a4b8";

export const ACCENT = "#5fe3d0";
export const DANGER = "#ff7469";

export const seatColour = (seat: number | null): string => SEAT_COLOURS[seat ?? -1] ?? NEUTRAL;

/** The seat whose colour a piece wears: none for a civilian. */
export const livery = ({ seat, neutral }: PieceView): number | null => (neutral ? null : seat);

/** A style that gives an element's stylesheet rules the seat's colour, as `--seat`. */
export const tint = (seat: number | null) => ({ "--seat": seatColour(seat) }) as CSSProperties;
