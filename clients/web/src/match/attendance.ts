import { createContext, use } from "react";
import type { Ticket } from "../lobby/tickets";
import type { MatchInfo } from "../protocol";
import type { Connection, Live } from "./connection";

/** Who is at a live match, and their line to it. A replay has none. */
export interface Attendance extends Pick<Live, "seat" | "role" | "skew"> {
  /** As it was when the page opened. */
  info: MatchInfo;
  ticket: Ticket | null;
  connection: Connection;
}

export const AttendanceContext = createContext<Attendance | null>(null);

export function useAttendance(): Attendance {
  const attendance = use(AttendanceContext);
  if (!attendance) throw new Error("This component belongs inside a MatchPage.");
  return attendance;
}
