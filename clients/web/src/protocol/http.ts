import { decodeMulti } from "@msgpack/msgpack";
import type {
  AddBot,
  Admission,
  Audience,
  Frame,
  Join,
  MatchInfo,
  NewMatch,
  Offering,
  Problem,
} from ".";

const matchPath = (match: string) => `/api/matches/${encodeURIComponent(match)}`;

/** Rejects with an error whose message is fit to show to a player. */
export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  const problem: Partial<Problem> = await response.json().catch(() => ({}));
  throw new Error(problem.reason ?? `The server answered with status ${response.status}.`);
}

export async function get<T>(path: string): Promise<T> {
  return (await request(path)).json();
}

export async function post<T>(path: string, body: object): Promise<T> {
  const headers = { "content-type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

export const fetchOffering = () => get<Offering>("/api/games");

export const fetchMatch = (match: string) => get<MatchInfo>(matchPath(match));

export const createMatch = (body: NewMatch) => post<Admission>("/api/matches", body);

export const takeSeat = (match: string, body: Join) =>
  post<Admission>(`${matchPath(match)}/seats`, body);

export const addBot = (match: string, body: AddBot) =>
  post<MatchInfo>(`${matchPath(match)}/bots`, body);

export async function fetchReplay(match: string, audience: Audience): Promise<Frame[]> {
  const response = await request(`${matchPath(match)}/replay?as=${audience}`);
  return [...decodeMulti(await response.arrayBuffer())] as Frame[];
}

export const logUrl = (match: string) => `${matchPath(match)}/log`;

export const socketUrl = (match: string) =>
  `${location.origin.replace(/^http/, "ws")}${matchPath(match)}/socket`;
