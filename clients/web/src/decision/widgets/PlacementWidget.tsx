import { useState } from "react";
import { ACCENT } from "../../match/colours";
import { useScreen } from "../../match/screen";
import { pieceOf } from "../../match/view";
import { PieceButton } from "../../panels/PieceButton";
import type { PieceView, PlacementParameter, Spot } from "../../protocol";
import { type Aim, useLayer } from "../../table/layers";
import { atHeight, bearing } from "../../table/measure";
import { Alternatives } from "./choosing";
import { FacingField, PointFields, type WidgetProps } from "./fields";

export function PlacementWidget({
  parameter: { pieces, zones },
  value,
  active,
  onChange,
}: WidgetProps<PlacementParameter>) {
  const { view, inspect } = useScreen();
  const [held, setHeld] = useState(value[0]?.piece);
  const offer = (spot: Spot) => pieces.find(({ piece }) => piece === spot.piece);
  const modeOf = (spot: Spot) => offer(spot)?.modes.find(({ id }) => id === spot.mode)?.label;

  const change = (piece: string | undefined, fields: Partial<Spot>) =>
    onChange(value.map((spot) => (spot.piece === piece ? { ...spot, ...fields } : spot)));
  const choose = (piece: string) => {
    setHeld(piece);
    inspect(piece);
  };
  const click = ({ at, shift }: Aim) => {
    const spot = value.find(({ piece }) => piece === held);
    if (spot)
      change(
        held,
        shift && offer(spot)?.faces ? { facing: bearing(spot.at, at) ?? spot.facing } : { at },
      );
  };
  const pose = (spot: Spot): PieceView[] => {
    const piece = pieceOf(view, spot.piece);
    return piece
      ? [{ ...piece, at: spot.at, facing: offer(spot)?.faces ? spot.facing : null }]
      : [];
  };

  useLayer({
    rank: 2,
    drawings: zones.map((zone) => ({ shape: "area", points: atHeight(zone, 0), colour: ACCENT })),
    poses: value.flatMap(pose),
    chosen: held ? [held] : [],
    pieces: {
      among: active ? value.map(({ piece }) => piece) : [],
      choose,
      drag: (piece, at) => {
        choose(piece);
        change(piece, { at });
      },
    },
    ground: active ? { click, mover: pieceOf(view, held ?? null) } : undefined,
  });

  return (
    <>
      <p className="hint">
        Drag a piece, or choose one and click the table.
        {pieces.some(({ faces }) => faces) && (
          <span className="with-keys"> Shift-click turns it to face there.</span>
        )}
      </p>
      {value.map((spot) => (
        <div key={spot.piece}>
          <PieceButton
            piece={spot.piece}
            aria-pressed={spot.piece === held}
            onClick={() => choose(spot.piece)}
          >
            <small className="hint">{modeOf(spot)}</small>
          </PieceButton>
          {spot.piece === held && (
            <div className="spot">
              <Alternatives
                alternatives={offer(spot)?.modes ?? []}
                value={spot.mode}
                onChange={(mode) => change(held, { mode })}
              />
              {offer(spot)?.faces && (
                <FacingField value={spot.facing} onChange={(facing) => change(held, { facing })}>
                  <span className="hint">Facing</span>
                </FacingField>
              )}
              <PointFields value={spot.at} onChange={(at) => change(held, { at })} />
            </div>
          )}
        </div>
      ))}
    </>
  );
}
