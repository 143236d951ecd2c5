import { recall, remember } from "../browser/stored";
import type { Admission } from "../protocol";
import { fetchMyMatches, reenter } from "../protocol/http";

/** This browser's way into a match. */
export type Ticket = Admission;

const tickets = (): Ticket[] => recall("tickets") ?? [];

const ticketFor = (match: string): Ticket | null =>
  tickets().find((ticket) => ticket.match === match) ?? null;

export const forgetTicket = (match: string) =>
  remember(
    "tickets",
    tickets().filter((ticket) => ticket.match !== match),
  );

export const forgetTickets = () => remember("tickets", []);

function keep(ticket: Ticket): Ticket {
  forgetTicket(ticket.match);
  remember("tickets", [ticket, ...tickets()]);
  return ticket;
}

/** The ticket that is here or, for a place that was taken on another device, a new one. */
export async function findTicket(match: string): Promise<Ticket | null> {
  const kept = ticketFor(match);
  if (kept) return kept;
  const mine = (await fetchMyMatches()).some(({ info }) => info.match === match);
  return mine ? keep(await reenter(match)) : null;
}

export function enter(admission: Admission): void {
  location.assign(`/m/${keep(admission).match}`);
}
