import { useCallback, useEffect, useMemo, useState } from "react";
import { useNotification } from "../browser/notifications";
import { useLoaded } from "../browser/requests";
import { useStore } from "../browser/store";
import { span } from "../lobby/clocks";
import { hasEmptySeat } from "../lobby/offering";
import { Notice, Page } from "../lobby/Page";
import { Seating } from "../lobby/Seating";
import { findTicket, forgetTicket, type Ticket } from "../lobby/tickets";
import type { MatchInfo } from "../protocol";
import { fetchMatch, socketUrl } from "../protocol/http";
import { useChime } from "../table/sound";
import { AttendanceContext } from "./attendance";
import { Connection, type Link } from "./connection";
import { LiveScreen } from "./LiveScreen";
import { recordRolls } from "./receipt";
import { every, sole, type View } from "./view";

interface Props {
  match: string;
  /** Whether to look on, even if this browser has a place in the match. */
  watching: boolean;
  commentator: boolean;
}

export default function MatchPage({ match, watching, commentator }: Props) {
  const { value, error } = useLoaded(
    useCallback(
      () => Promise.all([fetchMatch(match), watching ? null : findTicket(match)]),
      [match, watching],
    ),
  );
  if (error) return <Notice title="No way into this match">{error}</Notice>;
  if (!value) return <Page title="Joining the match…" />;
  return <Attending info={value[0]} ticket={value[1]} commentator={commentator} />;
}

function Attending({
  info,
  ticket,
  commentator,
}: {
  info: MatchInfo;
  ticket: Ticket | null;
  commentator: boolean;
}) {
  const { match } = info;
  const [connection] = useState(
    () =>
      new Connection(() => new WebSocket(socketUrl(match)), {
        credential: ticket?.credential ?? null,
        commentator,
      }),
  );
  const { link, seat, role, skew, delay, view } = useStore(connection);
  const attendance = useMemo(
    () => ({ info, ticket, connection, seat, role, skew }),
    [info, ticket, connection, seat, role, skew],
  );

  useEffect(() => {
    connection.open();
    return () => connection.close();
  }, [connection]);

  useEffect(() => {
    // A commentator sees rolls that a spectator, whose receipt it would share, does not.
    if (view && !commentator) recordRolls(match, seat, view);
  }, [match, seat, view, commentator]);

  const replaced =
    link.state === "refused" && link.code === "forbidden" && ticket !== null && !commentator;
  useEffect(() => {
    if (replaced) forgetTicket(match);
  }, [replaced, match]);

  const summons = view && summonsIn(view, seat);
  useChime(summons && (view?.prompt?.id ?? summons));
  useNotification(match, summons, view?.prompt?.title ?? "");

  if (link.state === "refused") {
    return (
      <Page title="No way into this match" lead={link.reason}>
        <a href={`/m/${match}/watch`}>Watch as a spectator</a>
      </Page>
    );
  }
  const state = view && sole(view, "match");
  if (!view || !state) return <Notice title="Joining the match…">{trouble(link)}</Notice>;
  if (state.result && hasEmptySeat(every(view, "seat")))
    return <Notice title="Called off">{state.result.verdict}</Notice>;

  const alert = trouble(link) && (
    <p className="link-alert" role="alert">
      {trouble(link)}
    </p>
  );
  return (
    <AttendanceContext value={attendance}>
      <title>{summons ? `● ${summons} · Enfilade` : "Enfilade"}</title>
      {state.stage !== "seating" ? (
        <LiveScreen view={view} delay={delay} alert={alert} />
      ) : delay > 0 && info.stage !== "seating" ? (
        <Page
          title="The match has begun"
          lead={`You see it ${span(delay)} late, so the table will appear shortly.`}
        >
          {alert}
        </Page>
      ) : (
        <Seating view={view}>{alert}</Seating>
      )}
    </AttendanceContext>
  );
}

/** What the match wants of this seat, if anything. */
function summonsIn(view: View, seat: number | null): string | null {
  if (seat === null) return null;
  if (view.prompt) return view.prompt.reaction ? "Your reaction" : "Your decision";
  return every(view, "motion").some(({ awaiting }) => awaiting.includes(seat)) ? "Your vote" : null;
}

function trouble(link: Link): string | null {
  if (link.state === "lost") return "Connection lost. Reconnecting…";
  return link.state === "paused" ? `The match is paused. ${link.reason}` : null;
}
