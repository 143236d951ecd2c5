import { useState } from "react";
import { type Force, RosterPicker } from "../building/pickers";
import { ActionButton, ActionForm } from "../forms/actions";
import { Check, LinkField, TextField } from "../forms/fields";
import type { ForceInfo, NewInvite } from "../protocol";
import { makeInvite } from "../protocol/http";
import type { Ticket } from "./tickets";

function useInvite(ticket: Ticket) {
  const [url, setUrl] = useState<string | null>(null);
  const make = async (wanted: NewInvite) => setUrl((await makeInvite(ticket, wanted)).invite_url);
  return { url, make };
}

/** Gives way to a link that lets a substitute into a `seat` or, with none, a referee. */
export function InviteButton({
  ticket,
  seat,
  label,
}: {
  ticket: Ticket;
  seat: number | null;
  label: string;
}) {
  const { url, make } = useInvite(ticket);
  const about =
    seat === null
      ? "Referee’s link: whoever opens it may correct the table"
      : `Substitute’s link: whoever opens it takes over seat ${seat + 1}`;
  if (url) return <LinkField label={about} url={url} />;
  return <ActionButton act={() => make({ seat })}>{label}</ActionButton>;
}

interface Props {
  ticket: Ticket;
  seat: number;
  game: string;
  forces: ForceInfo[];
}

/** The organiser's link to an empty seat, with the player's name and list locked in it. */
export function Reservation({ ticket, seat, game, forces }: Props) {
  const { url, make } = useInvite(ticket);
  const [name, setName] = useState("");
  const [force, setForce] = useState<Force | null>(null);
  const reserve = () => make({ seat, name: name.trim() || null, force });
  return (
    <div className="stack reservation">
      <h3>Seat {seat + 1}</h3>
      {url ? (
        <LinkField label={`Link for ${name.trim() || "the player"}: it works once`} url={url} />
      ) : (
        <ActionForm aria-label={`Seat ${seat + 1}`} deed="Make a link" act={reserve}>
          <TextField
            label="Player’s name"
            maxLength={32}
            placeholder="The player chooses"
            value={name}
            onChange={setName}
          />
          <Check
            label="Lock the list"
            hint="Otherwise the player picks one."
            value={force !== null}
            onChange={(locked) => setForce(locked ? (forces[0]?.id ?? null) : null)}
          />
          {force !== null && (
            <RosterPicker
              legend="Locked list"
              game={game}
              forces={forces}
              value={force}
              onChange={setForce}
            />
          )}
        </ActionForm>
      )}
    </div>
  );
}
