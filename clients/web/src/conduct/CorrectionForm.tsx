import { useState } from "react";
import { PointFields, Stepper } from "../decision/widgets/fields";
import { ActionForm } from "../forms/actions";
import { Menu, TextField } from "../forms/fields";
import { useScreen } from "../match/screen";
import { every, pieceOf, seatName } from "../match/view";
import type { Correction } from "../protocol";
import { TOOL_RANK, useLayer } from "../table/layers";
import { rounded } from "../table/measure";
import { proposal, useCommand } from "./command";

const MOST_ORDERS = 20;

const unchanged = (piece: string): Correction => ({
  piece,
  at: null,
  health: null,
  gain: null,
  lose: null,
  orders: 0,
});

/** Mends a wrong ruling: at once for an `official`, and otherwise by everyone's consent. */
export function CorrectionForm({ official, done }: { official: boolean; done: () => void }) {
  const { view, inspected } = useScreen();
  const pieces = every(view, "piece");
  const [correction, setCorrection] = useState(unchanged(inspected ?? pieces[0]?.id ?? ""));
  const send = useCommand();
  const change = (part: Partial<Correction>) => setCorrection({ ...correction, ...part });
  const piece = pieceOf(view, correction.piece);
  const { at, health, gain, lose, orders } = correction;

  useLayer({
    rank: TOOL_RANK,
    chosen: [correction.piece],
    ghosts: piece && at ? [{ ...piece, at }] : [],
    pieces: {
      among: pieces.map(({ id }) => id),
      choose: (id) => setCorrection(unchanged(id)),
      quiet: true,
    },
    ground: { click: (aim) => change({ at: rounded(aim.at) }) },
  });

  const submit = () =>
    send(official ? { type: "correct", correction } : proposal("correct", { correction })).then(
      done,
    );
  if (!piece) return <p className="hint">There is no piece to correct yet.</p>;
  return (
    <ActionForm
      className="stack scrolls"
      aria-label="Correction"
      deed={official ? "Make the correction" : "Propose the correction"}
      act={submit}
    >
      <h3>Correct the table</h3>
      <p className="hint">
        Click a piece, and then the table if it should stand elsewhere. Everyone sees the change in
        the log.
      </p>
      <Menu
        label="Piece"
        items={pieces.map(({ id, name, seat }) => ({
          id,
          title: `${name} (${seatName(view, seat)})`,
        }))}
        value={piece.id}
        onChange={(id) => setCorrection(unchanged(id))}
      />
      <PointFields value={at ?? piece.at ?? [0, 0, 0]} onChange={(at) => change({ at })} />
      {piece.health && (
        <div className="row">
          <span className="grow">{piece.health.label}</span>
          <Stepper
            label={piece.health.label}
            least={0}
            most={piece.health.of ?? piece.health.value}
            value={health ?? piece.health.value}
            onChange={(health) => change({ health })}
          />
        </div>
      )}
      <div className="row">
        <span className="grow">Orders to give back or take</span>
        <Stepper
          label="Orders"
          least={-MOST_ORDERS}
          most={MOST_ORDERS}
          value={orders}
          onChange={(orders) => change({ orders })}
        />
      </div>
      <TextField
        label="Gains a state"
        maxLength={32}
        placeholder="Its name, as on a card"
        value={gain ?? ""}
        onChange={(gain) => change({ gain: gain || null })}
      />
      {piece.badges.length > 0 && (
        <Menu
          label="Loses a state"
          items={[
            { id: null, title: "None" },
            ...piece.badges.map(({ label }) => ({ id: label, title: label })),
          ]}
          value={lose}
          onChange={(lose) => change({ lose })}
        />
      )}
    </ActionForm>
  );
}
