import { type SyntheticEvent, useState } from "react";
import { useAttempt } from "../browser/requests";
import { type Force, RosterPicker } from "../building/pickers";
import type { ForceInfo, NewInvite } from "../protocol";
import { makeInvite } from "../protocol/http";
import { Check, LinkField, TextField } from "./fields";
import { Fault } from "./Page";
import type { Ticket } from "./tickets";

function useInvite(ticket: Ticket) {
  const [url, setUrl] = useState<string | null>(null);
  const { busy, error, attempt } = useAttempt();
  const make = (wanted: NewInvite) =>
    attempt(async () => setUrl((await makeInvite(ticket, wanted)).invite_url));
  return { url, busy, error, make };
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
  const { url, busy, error, make } = useInvite(ticket);
  const about =
    seat === null
      ? "Referee’s link: whoever opens it may correct the table"
      : `Substitute’s link: whoever opens it takes over seat ${seat + 1}`;
  if (url) return <LinkField label={about} url={url} />;
  return (
    <>
      <button type="button" disabled={busy} onClick={() => make({ seat })}>
        {label}
      </button>
      <Fault>{error}</Fault>
    </>
  );
}

interface Props {
  ticket: Ticket;
  seat: number;
  game: string;
  forces: ForceInfo[];
}

/** The organiser's link to an empty seat, with the player's name and list locked in it. */
export function Reservation({ ticket, seat, game, forces }: Props) {
  const { url, busy, error, make } = useInvite(ticket);
  const [name, setName] = useState("");
  const [force, setForce] = useState<Force | null>(null);
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    make({ seat, name: name.trim() || null, force });
  };
  return (
    <form className="stack reservation" aria-label={`Seat ${seat + 1}`} onSubmit={submit}>
      <h3>Seat {seat + 1}</h3>
      {url ? (
        <LinkField label={`Link for ${name.trim() || "the player"}: it works once`} url={url} />
      ) : (
        <>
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
          <Fault>{error}</Fault>
          <button type="submit" disabled={busy}>
            Make a link
          </button>
        </>
      )}
    </form>
  );
}
