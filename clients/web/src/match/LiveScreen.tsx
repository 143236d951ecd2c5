import { type ReactNode, useState } from "react";
import { MatchResult } from "../aftermath/MatchResult";
import { Clocks } from "../conduct/Clocks";
import { MatchMenu } from "../conduct/MatchMenu";
import { Absence, Motions } from "../conduct/Motions";
import { Decision } from "../decision/Decision";
import { Guide } from "../guide/Guide";
import { span } from "../lobby/clocks";
import { Drawer } from "../panels/Drawer";
import type { Role } from "../protocol";
import { Chat } from "../talk/Chat";
import { Gestures } from "../talk/Gestures";
import { useTalk } from "../talk/talk";
import { useAttendance } from "./attendance";
import { MatchScreen } from "./MatchScreen";
import { every, seatName, sole, type View } from "./view";

const ONLOOKERS: Record<Role, string> = {
  player: "Playing",
  spectator: "Watching",
  commentator: "Seeing everything",
  referee: "Refereeing",
  organiser: "Organising",
};

interface Props {
  view: View;
  delay: number;
  alert: ReactNode;
}

/** A match in play, or just over: the table, and all that goes on around it. */
export function LiveScreen({ view, delay, alert }: Props) {
  const { info, connection, seat, role } = useAttendance();
  const [drawer, setDrawer] = useState<"Chat" | "Match" | null>(null);
  const talk = useTalk(view, drawer === "Chat");
  const result = sole(view, "match")?.result;
  const minded = every(view, "seat").some(
    (each) => each.seat === seat && (each.away || each.resigned),
  );
  const opener = (name: "Chat" | "Match", unread = 0) => (
    <button
      type="button"
      aria-expanded={drawer === name}
      onClick={() => setDrawer(drawer === name ? null : name)}
    >
      {name}
      {unread > 0 && <b className="unread">{unread}</b>}
    </button>
  );

  return (
    <MatchScreen
      match={info.match}
      view={view}
      seat={seat}
      side={seat}
      status={seat === null ? ONLOOKERS[role] : `Playing as ${seatName(view, seat)}`}
      ask={seat === null || result ? null : connection.ask}
      gesture={talk.gesture}
      menu={
        <>
          {opener("Chat", talk.unread)}
          {opener("Match")}
        </>
      }
      overTable={
        <>
          <div className="notices">
            {alert}
            {delay > 0 && <p className="notice hint">You see play {span(delay)} late.</p>}
            {!result && <Clocks late={delay} />}
            {!result && <Absence />}
            <Motions />
          </div>
          <Gestures muted={talk.isMuted} />
          {drawer && (
            <Drawer key={drawer} title={drawer} close={() => setDrawer(null)}>
              {drawer === "Chat" ? (
                <Chat talk={talk} />
              ) : (
                <MatchMenu close={() => setDrawer(null)} />
              )}
            </Drawer>
          )}
        </>
      }
    >
      <Guide />
      {view.prompt && !minded && (
        <Decision key={view.prompt.id} prompt={view.prompt} ask={connection.ask} />
      )}
      {result && <MatchResult result={result} />}
    </MatchScreen>
  );
}
