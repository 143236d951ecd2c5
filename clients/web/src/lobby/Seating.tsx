import type { ReactNode } from "react";
import { useLoaded } from "../browser/requests";
import { Resignation } from "../conduct/Resignation";
import { ActionButton } from "../forms/actions";
import { LinkField } from "../forms/fields";
import { useAttendance } from "../match/attendance";
import { every, type View } from "../match/view";
import { addBot, fetchOffering } from "../protocol/http";
import { InviteButton, Reservation } from "./Invite";
import { describe, forcesFor, termsOf } from "./offering";
import { Page } from "./Page";
import { SeatList } from "./SeatList";

/** A match that still has empty seats. */
export function Seating({ view, children }: { view: View; children: ReactNode }) {
  const { info, ticket, role, seat } = useAttendance();
  const { value: offering } = useLoaded(fetchOffering);
  const { scenario, title } = describe(offering, info);
  const seats = every(view, "seat");
  const alone = seats.every((each) => each.seat === seat || each.bot || each.name === null);

  const botButtons = (seat: number) =>
    ticket?.invite &&
    offering?.bots.map((bot) => (
      <ActionButton
        key={bot}
        act={() => addBot(info.match, { invite: ticket.invite, bot: { seat, bot, force: null } })}
      >
        Add bot: {bot}
      </ActionButton>
    ));

  return (
    <Page title={offering ? title : "Enfilade"} lead="The match starts when every seat is taken.">
      <section className="sheet">
        <h2>Waiting for players</h2>
        <p className="hint">{termsOf(scenario, info)}</p>
        <SeatList seats={seats} mine={seat} whenEmpty={botButtons} />
        {ticket?.invite && role !== "organiser" && (
          <LinkField
            label="Invite link: whoever opens it can take a seat"
            url={ticket.invite_url}
          />
        )}
        {seat !== null && !ticket?.invite && !info.terms.organiser && !info.open && (
          <p className="hint">The other seats are kept for their players.</p>
        )}
        {seat === null && info.open && (
          <a className="button primary" href={`/m/${info.match}/join`}>
            Take a seat
          </a>
        )}
        <LinkField label="Watch link: shows only what is public" url={info.watch_url} />
        {(info.terms.organiser ? role === "organiser" : seat !== null && alone) && (
          <Resignation deed="Call the match off" instead="Keep waiting" />
        )}
      </section>
      {ticket && role === "organiser" && (
        <section className="sheet" aria-label="Organiser">
          <h2>Seat the players</h2>
          <div className="cards">
            {seats
              .filter(({ name }) => name === null)
              .map(({ seat }) => (
                <Reservation
                  key={seat}
                  ticket={ticket}
                  seat={seat}
                  game={info.game}
                  forces={forcesFor(scenario, seats.length)}
                />
              ))}
          </div>
          <InviteButton ticket={ticket} seat={null} label="Invite a referee" />
        </section>
      )}
      {children}
    </Page>
  );
}
