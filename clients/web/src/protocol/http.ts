import { decode } from "@msgpack/msgpack";
import type {
  AddBot,
  Admission,
  Audience,
  Fork,
  Frame,
  Invitation,
  InviteInfo,
  Join,
  Listing,
  Login,
  MatchInfo,
  Me,
  NewInvite,
  NewMatch,
  NewPassword,
  Offering,
  Problem,
  Stage,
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

async function send<T>(
  method: string,
  path: string,
  body: object,
  credential?: string | null,
): Promise<T> {
  const headers = new Headers({ "content-type": "application/json" });
  if (credential) headers.set("authorization", `Bearer ${credential}`);
  return (await request(path, { method, headers, body: JSON.stringify(body) })).json();
}

export const post = <T>(path: string, body: object) => send<T>("POST", path, body);

export const put = <T>(path: string, body: object) => send<T>("PUT", path, body);

/** A request to a match in the name of a place in it. */
const postAs = <T>({ match, credential }: Admission, route: string, body: object) =>
  send<T>("POST", `${matchPath(match)}/${route}`, body, credential);

export const fetchOffering = () => get<Offering>("/api/games");

export const fetchMatch = (match: string) => get<MatchInfo>(matchPath(match));

export const createMatch = (body: NewMatch) => post<Admission>("/api/matches", body);

export const takeSeat = (match: string, body: Join) =>
  post<Admission>(`${matchPath(match)}/seats`, body);

export const addBot = (match: string, body: AddBot) =>
  post<MatchInfo>(`${matchPath(match)}/bots`, body);

export const fetchPublicMatches = async (stage: Stage, before?: number) =>
  (await get<Listing>(`/api/matches?stage=${stage}${before ? `&before=${before}` : ""}`)).matches;

export const fetchMyMatches = async () => (await get<Listing>("/api/me/matches")).matches;

export const reenter = (match: string) => post<Admission>(`${matchPath(match)}/admissions`, {});

export const readInvite = (match: string, invite: string) =>
  post<InviteInfo>(`${matchPath(match)}/invites/read`, { invite });

export const makeInvite = (place: Admission, body: NewInvite) =>
  postAs<Invitation>(place, "invites", body);

export const releaseLog = (place: Admission) => postAs<MatchInfo>(place, "release", {});

export const askRematch = (place: Admission) => postAs<Admission>(place, "rematch", {});

export const forkMatch = (match: string, body: Fork) =>
  post<Admission>(`${matchPath(match)}/forks`, body);

export async function uploadLog(body: Blob): Promise<MatchInfo> {
  const headers = { "content-type": "application/jsonl" };
  return (await request("/api/logs", { method: "POST", headers, body })).json();
}

export const fetchMe = () => get<Me>("/api/me");

export const signUp = (login: Login) => post<Me>("/api/accounts", login);

export const signIn = (login: Login) => post<Me>("/api/session", login);

export const signOut = () => request("/api/session", { method: "DELETE" });

export const changePassword = (body: NewPassword) => put<Me>("/api/me/password", body);

export const setWebhook = (url: string | null) => put<Me>("/api/me/webhook", { url });

export async function fetchReplay(match: string, audience: Audience): Promise<Frame[]> {
  const response = await request(`${matchPath(match)}/replay?as=${audience}`);
  return decode(await response.arrayBuffer()) as Frame[];
}

export const logUrl = (match: string) => `${matchPath(match)}/log`;

export const socketUrl = (match: string) =>
  `${location.origin.replace(/^http/, "ws")}${matchPath(match)}/socket`;
