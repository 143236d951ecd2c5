import { decode, encode } from "@msgpack/msgpack";
import { unzlibSync } from "fflate";
import { Store } from "../browser/store";
import {
  type ClientMessage,
  type Frame,
  type Gestured,
  type Hello,
  type Line,
  PROTOCOL_VERSION,
  type Refused,
  type Role,
  type ServerMessage,
} from "../protocol";
import { randomToken } from "../protocol/token";
import { applyFrame, type View, viewOf } from "./view";

export const HEARTBEAT_MS = 10_000;
const GESTURE_MS = 6_000;
export const RETRY_MS = 250;
export const LONGEST_BACKOFF_MS = 5_000;

export type Link =
  | { state: "connecting" | "open" | "lost" }
  | { state: "paused"; reason: string }
  | ({ state: "refused" } & Pick<Refused, "code" | "reason">);

export interface Live {
  link: Link;
  seat: number | null;
  role: Role;
  /** How many seconds late this screen sees play. */
  delay: number;
  /** How many milliseconds the server's clock is ahead of this one. */
  skew: number;
  view: View | null;
}

export type Socket = Pick<
  WebSocket,
  "binaryType" | "onopen" | "onmessage" | "onclose" | "send" | "close"
>;

type Request = Exclude<ClientMessage, { type: "hello" }>;
type Unsent<R> = R extends Request ? Omit<R, "id"> : never;
export type Reply = Extract<ServerMessage, { id: unknown }>;

/** Sends a request, again and again under one id if it must, until the server replies. */
export type Ask = (request: Unsent<Request>) => Promise<Reply>;

/** A line to one match that mends itself, and the view that it keeps up to date. */
export class Connection extends Store<Live> {
  readonly chat = new Store<Line[]>([]);
  /** Pings and measurements, for as long as they show. */
  readonly gestures = new Store<Gestured[]>([]);
  readonly #dial: () => Socket;
  readonly #identity: Pick<Hello, "credential" | "commentator">;
  readonly #unanswered = new Map<string, { request: Request; settle: (reply: Reply) => void }>();
  #socket: Socket | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #failures = 0;
  #heard = false;
  /** The projection that this socket's welcome named; null until then. */
  #offered: number | null = null;
  /** The projection that made the view; null if the view cannot be resumed. */
  #projection: number | null = null;

  constructor(dial: () => Socket, identity: Pick<Hello, "credential" | "commentator">) {
    super({
      link: { state: "connecting" },
      seat: null,
      role: "spectator",
      delay: 0,
      skew: 0,
      view: null,
    });
    this.#dial = dial;
    this.#identity = identity;
  }

  open(): void {
    const socket = this.#dial();
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#greet();
    socket.onmessage = ({ data }) => this.#receive(unpack(data));
    socket.onclose = () => this.#redial();
    this.#socket = socket;
    this.#awaitSignOfLife();
  }

  close(): void {
    clearTimeout(this.#timer);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    }
    this.#socket = this.#offered = null;
  }

  readonly ask: Ask = (unsent) =>
    new Promise((settle) => {
      const request = { ...unsent, id: randomToken() };
      this.#unanswered.set(request.id, { request, settle });
      this.#transmit(request.id);
    });

  #update(change: Partial<Live>): void {
    this.set({ ...this.get(), ...change });
  }

  #send(message: ClientMessage): void {
    this.#socket?.send(encode(message));
  }

  #transmit(id: string): void {
    const waiting = this.#unanswered.get(id);
    if (waiting && this.#offered !== null) this.#send(waiting.request);
  }

  #greet(): void {
    const { view } = this.get();
    const projection = this.#projection;
    const resume = view && projection !== null ? { n: view.n, projection } : null;
    this.#send({ type: "hello", protocol: PROTOCOL_VERSION, ...this.#identity, resume });
  }

  /** A socket that dies without closing is known by its silence after a hello or a ping. */
  #awaitSignOfLife(): void {
    this.#heard = false;
    this.#timer = setTimeout(() => {
      if (!this.#heard) return this.#redial();
      this.#awaitSignOfLife();
      this.#send({ type: "ping", id: randomToken() });
    }, HEARTBEAT_MS);
  }

  #redial(): void {
    this.close();
    if (this.get().link.state !== "paused") this.#update({ link: { state: "lost" } });
    const backoff = Math.min(RETRY_MS * 2 ** this.#failures++, LONGEST_BACKOFF_MS);
    this.#timer = setTimeout(() => this.open(), backoff * (0.5 + Math.random() / 2));
  }

  #receive(message: ServerMessage): void {
    this.#heard = true;
    switch (message.type) {
      case "welcome":
        this.#offered = message.projection;
        this.#failures = 0;
        this.#update({
          link: { state: "open" },
          seat: message.seat,
          role: message.role,
          delay: message.delay,
          skew: message.now - Date.now(),
        });
        for (const id of this.#unanswered.keys()) this.#transmit(id);
        break;
      case "snapshot":
        this.#projection = this.#offered;
        this.#update({ view: viewOf(message) });
        break;
      case "frame":
        this.#follow(message);
        break;
      case "paused":
        this.#update({ link: { state: "paused", reason: message.reason } });
        break;
      case "heard":
        this.chat.set([...(message.afresh ? [] : this.chat.get()), ...message.lines]);
        break;
      case "gestured":
        this.gestures.set([...this.gestures.get(), message]);
        setTimeout(() => this.gestures.set(this.gestures.get().slice(1)), GESTURE_MS);
        break;
      default:
        if (message.type === "refused" && this.#endsTheLine(message)) this.#turnedAway(message);
        else this.#settle(message);
    }
  }

  #follow(frame: Frame): void {
    const { view } = this.get();
    if (view && frame.n === view.n + 1) {
      this.#update({ view: applyFrame(view, frame), link: { state: "open" } });
    } else if (!view || frame.n > view.n) {
      this.#projection = null;
      this.#redial();
    }
  }

  /** Whether it answers the hello, or says that a substitute has the seat. */
  #endsTheLine({ id, code }: Refused): boolean {
    return this.#offered === null || (id === null && code === "forbidden");
  }

  #turnedAway({ code, reason }: Refused): void {
    if (code === "try_again") {
      this.#redial();
    } else {
      this.close();
      this.#update({ link: { state: "refused", code, reason } });
    }
  }

  #settle(reply: Reply): void {
    const { id } = reply;
    if (id === null) return;
    if (reply.type === "refused" && reply.code === "try_again") {
      setTimeout(() => this.#transmit(id), RETRY_MS);
    } else {
      this.#unanswered.get(id)?.settle(reply);
      this.#unanswered.delete(id);
    }
  }
}

/** A long message comes deflated, as a msgpack binary in place of a map. */
function unpack(data: ArrayBuffer): ServerMessage {
  const message = decode(data);
  return (message instanceof Uint8Array ? decode(unzlibSync(message)) : message) as ServerMessage;
}
