import { decode, encode } from "@msgpack/msgpack";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { ClientMessage, ServerMessage } from "../protocol";
import { frame, piece, snapshot } from "../protocol/samples";
import { Connection, HEARTBEAT_MS, LONGEST_BACKOFF_MS, RETRY_MS, type Socket } from "./connection";

class Line {
  sent: ClientMessage[] = [];
  onopen?: () => void;
  onclose?: () => void;
  onmessage?: (event: { data: Uint8Array }) => void;
  send = (data: Uint8Array) => this.sent.push(decode(data) as ClientMessage);
  close = () => {};

  say(...messages: ServerMessage[]) {
    for (const message of messages) this.onmessage?.({ data: encode(message) });
  }

  welcome() {
    this.onopen?.();
    this.say({ type: "welcome", protocol: 1, projection: 1, seat: 0 } as ServerMessage);
  }
}

let line: Line;
let connection: Connection;

beforeEach(() => {
  vi.useFakeTimers();
  connection = new Connection(
    () => {
      line = new Line();
      return line as unknown as Socket;
    },
    { credential: "secret" },
  );
  connection.open();
  line.welcome();
  line.say(snapshot(3));
});
afterEach(() => vi.useRealTimers());

test("a frame that comes twice applies once", () => {
  line.say(frame(4, [piece("a")]), frame(5, [], [], ["a"]), frame(4, [piece("a")]));
  expect(connection.get().view).toMatchObject({ n: 5, entities: new Map() });
});

test("after a drop it resumes, and sends what is unanswered under the same id", async () => {
  const reply = connection.ask({ type: "set_waiting", waiting: "never" });
  const request = line.sent[1] as { id: string };
  line.onclose?.();
  expect(connection.get().link.state).toBe("lost");

  vi.advanceTimersByTime(RETRY_MS);
  line.welcome();
  expect(line.sent).toMatchObject([{ type: "hello", resume: { n: 3 } }, request]);
  line.say({ type: "accepted", id: request.id });
  expect((await reply).type).toBe("accepted");
});

test("a gap in the frames is mended by a fresh view", () => {
  line.say(frame(5));
  vi.advanceTimersByTime(RETRY_MS);
  line.welcome();
  expect(line.sent).toMatchObject([{ type: "hello", resume: null }]);
});

test("a line that falls silent is given up", () => {
  vi.advanceTimersByTime(2 * HEARTBEAT_MS);
  expect(connection.get().link.state).toBe("lost");
});

test("a refused hello is final", () => {
  line.onclose?.();
  vi.advanceTimersByTime(RETRY_MS);
  const last = line;
  line.say({ type: "refused", id: null, code: "forbidden", reason: "No." });
  vi.advanceTimersByTime(10 * LONGEST_BACKOFF_MS);
  expect(line).toBe(last);
  expect(connection.get().link).toEqual({ state: "refused", code: "forbidden", reason: "No." });
});

test("a player whom a substitute replaces is told so, and does not dial again", () => {
  const last = line;
  line.say({ type: "refused", id: null, code: "forbidden", reason: "Replaced." });
  vi.advanceTimersByTime(10 * HEARTBEAT_MS);
  expect(line).toBe(last);
  expect(connection.get().link).toMatchObject({ state: "refused", reason: "Replaced." });
});
