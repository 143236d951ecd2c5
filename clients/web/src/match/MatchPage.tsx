import { useEffect, useState } from "react";
import { useStore } from "../browser/store";
import { Decision } from "../decision/Decision";
import { Notice } from "../lobby/Page";
import { Seating } from "../lobby/Seating";
import type { Ticket } from "../lobby/tickets";
import { MatchResult } from "../panels/MatchResult";
import { socketUrl } from "../protocol/http";
import { Connection, type Link } from "./connection";
import { MatchScreen } from "./MatchScreen";
import { recordRolls } from "./receipt";
import { seatName, sole } from "./view";

/** A live match: played if the ticket holds a seat's credential, and otherwise watched. */
export function MatchPage({ match, ticket }: { match: string; ticket: Ticket | null }) {
  const [connection] = useState(
    () => new Connection(() => new WebSocket(socketUrl(match)), ticket?.credential ?? null),
  );
  const { link, seat, view } = useStore(connection);

  useEffect(() => {
    connection.open();
    return () => connection.close();
  }, [connection]);

  useEffect(() => {
    if (view) recordRolls(match, seat, view);
  }, [match, seat, view]);

  if (link.state === "refused")
    return <Notice title="No way into this match">{link.reason}</Notice>;
  const state = view && sole(view, "match");
  if (!view || !state) return <Notice title="Joining the match…">{trouble(link)}</Notice>;

  const alert = trouble(link) && (
    <p className="link-alert" role="alert">
      {trouble(link)}
    </p>
  );
  if (state.stage === "seating") {
    return (
      <Seating match={match} view={view} seat={seat} ticket={ticket}>
        {alert}
      </Seating>
    );
  }
  return (
    <MatchScreen
      match={match}
      view={view}
      seat={seat}
      side={seat}
      status={seat === null ? "Watching" : `Playing as ${seatName(view, seat)}`}
      overTable={alert}
      ask={seat === null || state.result ? null : connection.ask}
    >
      <title>{view.prompt ? "● Your decision · Enfilade" : "Enfilade"}</title>
      {view.prompt && <Decision key={view.prompt.id} prompt={view.prompt} ask={connection.ask} />}
      {state.result && <MatchResult result={state.result} />}
    </MatchScreen>
  );
}

function trouble(link: Link): string | null {
  if (link.state === "lost") return "Connection lost. Reconnecting…";
  return link.state === "paused" ? `The match is paused. ${link.reason}` : null;
}
