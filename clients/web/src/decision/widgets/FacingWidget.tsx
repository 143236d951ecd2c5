import { useScreen } from "../../match/screen";
import { pieceOf } from "../../match/view";
import type { FacingParameter, Point } from "../../protocol";
import { type Aim, useLayer } from "../../table/layers";
import { bearing, distance } from "../../table/measure";
import { FacingField, type WidgetProps } from "./fields";

/** `end` is where a path of the same option leaves the piece. */
export function FacingWidget({
  parameter,
  value,
  active,
  onChange,
  end,
}: WidgetProps<FacingParameter> & { end?: Point }) {
  const piece = pieceOf(useScreen().view, parameter.piece);
  const at = end ?? piece?.at;
  const turned = piece && at ? [{ ...piece, at, facing: value }] : [];
  const stays = at && piece?.at && distance(at, piece.at) === 0;
  const click = (aim: Aim) => onChange((at && bearing(at, aim.piece?.at ?? aim.at)) ?? value);
  useLayer({ [stays ? "poses" : "ghosts"]: turned, ground: active ? { click } : undefined });
  return <FacingField value={value} onChange={onChange} />;
}
