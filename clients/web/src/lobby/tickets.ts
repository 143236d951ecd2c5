import { recall, remember } from "../browser/stored";
import type { Admission } from "../protocol";

/** This browser's way into a match. */
export interface Ticket extends Admission {
  title: string;
  /** When it was issued, in milliseconds since the epoch. */
  issued: number;
}

/** Newest first. */
export const tickets = (): Ticket[] => recall("tickets") ?? [];

export const ticketFor = (match: string): Ticket | null =>
  tickets().find((ticket) => ticket.match === match) ?? null;

/** Keeps the admission and goes to its match. A credential is shown once, so storage is tried first. */
export async function enter(title: string, admit: () => Promise<Admission>): Promise<void> {
  if (!remember("tickets", tickets())) {
    throw new Error("This browser cannot keep your seat. Allow this site to store data.");
  }
  const ticket: Ticket = { ...(await admit()), title, issued: Date.now() };
  remember("tickets", [ticket, ...tickets()]);
  location.assign(`/m/${ticket.match}`);
}
