/** The generated types, with names for the unions and tuples that the schema leaves inline. */
import type {
  Frame,
  Line,
  MatchInfo,
  Option,
  Patch,
  Pick,
  Protocol,
  SeatView,
  Spot,
  Welcome,
} from "./generated";

export type * from "./generated";

export const PROTOCOL_VERSION: Protocol["version"] = 1;

export type ClientMessage = Protocol["client"];
export type ServerMessage = Protocol["server"];
export type Entity = Patch["add"][number];
export type Narration = Frame["events"][number];
export type Parameter = Option["parameters"][number];
export type Value = Pick["values"][string];
export type Point = Spot["at"];
export type Polygon = [number, number][];
export type Waiting = SeatView["waiting"];
export type Stage = MatchInfo["stage"];
export type Role = Welcome["role"];
export type Channel = Line["channel"];
export type Audience = "all" | "spectator" | `seat:${number}`;
