import type { ReactNode } from "react";
import { useAttempt, useLoaded } from "../browser/requests";
import { every, sole, type View } from "../match/view";
import { SeatBadge } from "../panels/marks";
import type { SeatView } from "../protocol";
import { addBot, fetchOffering } from "../protocol/http";
import { LinkField } from "./fields";
import { describe } from "./offering";
import { Fault, Page } from "./Page";
import type { Ticket } from "./tickets";

interface Props {
  match: string;
  view: View;
  seat: number | null;
  ticket: Ticket | null;
  children: ReactNode;
}

/** A match that still has empty seats. */
export function Seating({ match, view, seat, ticket, children }: Props) {
  const { value: offering } = useLoaded(fetchOffering);
  const { busy, error, attempt } = useAttempt();
  const state = sole(view, "match");

  const botButtons = (seat: number) =>
    ticket &&
    offering?.bots.map((bot) => (
      <button
        key={bot}
        type="button"
        disabled={busy}
        onClick={() =>
          attempt(() => addBot(match, { invite: ticket.invite, bot: { seat, bot, force: null } }))
        }
      >
        Add a bot{offering.bots.length > 1 && `: ${bot}`}
      </button>
    ));

  return (
    <Page
      title={state && offering ? describe(offering, state).title : "Enfilade"}
      lead="The match starts when every seat is taken."
    >
      <section className="sheet">
        <h2>Waiting for players</h2>
        <SeatList seats={every(view, "seat")} mine={seat} whenEmpty={botButtons} />
        <Fault>{error}</Fault>
        {ticket && (
          <LinkField
            label="Invite link: whoever opens it can take a seat"
            url={ticket.invite_url}
          />
        )}
        <LinkField
          label="Watch link: shows only what is public"
          url={ticket?.watch_url ?? `${location.origin}/m/${match}/watch`}
        />
      </section>
      {children}
    </Page>
  );
}

interface SeatListProps {
  seats: SeatView[];
  mine: number | null;
  whenEmpty?: (seat: number) => ReactNode;
}

export function SeatList({ seats, mine, whenEmpty }: SeatListProps) {
  return (
    <ol className="seat-list">
      {seats.map(({ seat, name, bot }) => (
        <li key={seat} className="row">
          <SeatBadge seat={seat} />
          {name === null ? (
            <span className="hint grow">Empty</span>
          ) : (
            <bdi className="grow">{name}</bdi>
          )}
          {seat === mine && <span className="chip">You</span>}
          {bot && <span className="chip">Bot</span>}
          {name === null && whenEmpty?.(seat)}
        </li>
      ))}
    </ol>
  );
}
