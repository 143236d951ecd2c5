import type { ComponentProps } from "react";
import { useScreen } from "../match/screen";
import { pieceOf } from "../match/view";
import { PieceLine } from "./marks";

/** A piece in a list. Pointing at it picks it out on the table. */
export function PieceButton({
  piece: id,
  children,
  ...button
}: { piece: string } & ComponentProps<"button">) {
  const { view, layers } = useScreen();
  const piece = pieceOf(view, id);
  const point = () => layers.pointed.set(id);
  const leave = () => layers.pointed.set(null);
  return (
    <button
      type="button"
      className="piece-button"
      data-piece={id}
      onPointerEnter={point}
      onPointerLeave={leave}
      onFocus={point}
      onBlur={leave}
      {...button}
    >
      {piece ? <PieceLine piece={piece} /> : id}
      {children}
    </button>
  );
}
