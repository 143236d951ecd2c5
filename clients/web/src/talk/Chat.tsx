import { type SyntheticEvent, useState } from "react";
import { useAttempt } from "../browser/requests";
import { useCommand } from "../conduct/command";
import { Fault } from "../forms/Fault";
import { useMyName } from "../lobby/name";
import { useAttendance } from "../match/attendance";
import { tint } from "../match/colours";
import { placed } from "../panels/marks";
import type { Channel } from "../protocol";
import { speakerKey, type Talk } from "./talk";

const HEARERS: Record<Channel, string> = {
  table: "Everyone",
  team: "Team",
  spectators: "Spectators",
};

export function Chat({ talk }: { talk: Talk }) {
  const { seat, ticket } = useAttendance();
  const { lines, channels, channel, muted, setMuted } = talk;
  const [text, setText] = useState("");
  const [name, setName] = useMyName();
  const send = useCommand();
  const { error, attempt } = useAttempt();
  const say = (event: SyntheticEvent) => {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    attempt(() =>
      send(talk.saying(text)).catch((refusal: Error) => {
        setText((typed) => typed || text);
        throw refusal;
      }),
    );
  };

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section className="scroller chat" aria-label="Messages" aria-live="polite" tabIndex={0}>
        <div>
          {lines.length === 0 && <p className="hint">Nothing has been said.</p>}
          {placed(lines).map(([key, { speaker, channel, text }]) => (
            <p key={key} className="line row" style={tint(speaker.seat)}>
              <span className="grow">
                <b>
                  <bdi>{speaker.name}</bdi>
                </b>{" "}
                {speaker.role !== "player" && <span className="chip">{speaker.role}</span>}{" "}
                {channel !== "table" && speaker.role !== "spectator" && (
                  <span className="chip" data-tone="secret">
                    to {channel}
                  </span>
                )}{" "}
                <bdi>{text}</bdi>
              </span>
              {(seat === null || speaker.seat !== seat) && (
                <button
                  type="button"
                  className="quiet"
                  aria-label={`Mute ${speaker.name}`}
                  onClick={() => setMuted([...muted, speaker])}
                >
                  Mute
                </button>
              )}
            </p>
          ))}
        </div>
      </section>
      {muted.map((speaker) => (
        <button
          key={speakerKey(speaker)}
          type="button"
          className="quiet"
          onClick={() => setMuted(muted.filter((each) => each !== speaker))}
        >
          Unmute <bdi>{speaker.name}</bdi>
        </button>
      ))}
      {channels.length > 1 && (
        <div className="row">
          <span className="hint">Talk and ping to</span>
          {channels.map((each) => (
            <button
              key={each}
              type="button"
              className="quiet"
              aria-pressed={each === channel}
              onClick={() => talk.setChannel(each)}
            >
              {HEARERS[each]}
            </button>
          ))}
        </div>
      )}
      {!ticket?.credential && (
        <input
          aria-label="Your name"
          placeholder="Your name"
          maxLength={32}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      )}
      <form className="row" onSubmit={say}>
        <input
          className="grow"
          aria-label="Message"
          data-first
          placeholder={`To ${HEARERS[channel].toLowerCase()}`}
          maxLength={500}
          autoComplete="off"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <button type="submit">Send</button>
      </form>
      {channel === "spectators" && (
        <p className="hint">The players read this once the match is over.</p>
      )}
      <Fault>{error}</Fault>
    </>
  );
}
