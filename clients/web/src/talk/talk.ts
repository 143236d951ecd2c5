import { useCallback, useState } from "react";
import { useStore } from "../browser/store";
import { usePreference } from "../browser/stored";
import { myName } from "../lobby/name";
import { useAttendance } from "../match/attendance";
import { every, type View } from "../match/view";
import type { Channel, Point, Role, Speaker } from "../protocol";

export const speakerKey = ({ role, seat, name }: Speaker): string => `${role}:${seat ?? name}`;

function channelsOpenTo(role: Role, seat: number | null, view: View): [Channel, ...Channel[]] {
  if (role === "spectator" || role === "commentator") return ["spectators"];
  if (role !== "player") return ["table", "spectators"];
  const team = every(view, "force").find((force) => force.seat === seat)?.team ?? null;
  return team === null ? ["table"] : ["table", "team"];
}

export type Talk = ReturnType<typeof useTalk>;

/**
 * What this person hears and where they speak. Gestures go to the channel that chat does. The server
 * heeds the name that comes with either only from a spectator.
 */
export function useTalk(view: View, reading: boolean) {
  const { info, connection, role, seat } = useAttendance();
  const channels = channelsOpenTo(role, seat, view);
  const [channel, setChannel] = useState(channels[0]);
  const [muted, setMuted] = usePreference<Speaker[]>(`muted.${info.match}`, []);
  const [read, setRead] = usePreference(`chat-read.${info.match}`, 0);

  const isMuted = (speaker: Speaker) =>
    muted.some((each) => speakerKey(each) === speakerKey(speaker));
  const lines = useStore(connection.chat).filter(({ speaker }) => !isMuted(speaker));
  const latest = lines.at(-1)?.at ?? 0;
  if (reading && latest > read) setRead(latest);

  const gesture = useCallback(
    (points: Point[]) => void connection.ask({ type: "gesture", channel, points, name: myName() }),
    [connection, channel],
  );
  return {
    lines,
    unread: lines.filter(({ at, speaker }) => at > read && (seat === null || speaker.seat !== seat))
      .length,
    channels,
    channel,
    setChannel,
    muted,
    setMuted,
    isMuted,
    gesture,
    saying: (text: string) => ({ type: "say", channel, text, name: myName() }) as const,
  };
}
