import { useCallback, useState } from "react";
import { useLoaded } from "../browser/requests";
import { type Force, RosterPicker } from "../building/pickers";
import { ActionForm } from "../forms/actions";
import { NameField } from "../forms/fields";
import type { InviteInfo, MatchInfo } from "../protocol";
import { fetchMatch, fetchOffering, readInvite, takeSeat } from "../protocol/http";
import { useMyName } from "./name";
import { describe, forcesFor, hasEmptySeat, termsOf } from "./offering";
import { Notice, Page } from "./Page";
import { SeatList } from "./SeatList";
import { enter, findTicket } from "./tickets";

const ANY_SEAT: InviteInfo = {
  role: "player",
  seat: null,
  name: null,
  locked: false,
  substitute: false,
};

async function arrive(match: string, invite: string) {
  const [info, offering, offer, ticket] = await Promise.all([
    fetchMatch(match),
    fetchOffering(),
    invite ? readInvite(match, invite) : ANY_SEAT,
    findTicket(match),
  ]);
  const personal = offer.seat !== null || offer.role !== "player";
  const placed = !personal && Boolean(ticket?.credential);
  if (placed) location.replace(`/m/${match}`);
  return placed ? undefined : { info, offering, offer, personal };
}

function wording({ role, seat, substitute }: InviteInfo, { seats }: MatchInfo): [string, string] {
  if (role === "referee") return ["You are invited to referee", "Referee this match"];
  if (seat === null) return ["You are invited", "Take a seat"];
  if (substitute) return [`Take over from ${seats[seat]?.name}`, "Take over"];
  return [`Seat ${seat + 1} is kept for you`, "Take a seat"];
}

export default function JoinPage({ match, invite }: { match: string; invite: string }) {
  const { value, error: refusal } = useLoaded(
    useCallback(() => arrive(match, invite), [match, invite]),
  );
  const [name, setName] = useMyName();
  const [force, setForce] = useState<Force | null>(null);

  if (refusal)
    return (
      <Page title="No way in by this link" lead={refusal}>
        <a href={`/m/${match}`}>Go to the match</a>
      </Page>
    );
  if (!value) return <Page title="Finding the match…" />;
  const { info, offering, offer, personal } = value;
  const { scenario, title } = describe(offering, info);
  const watch = <a href={`/m/${match}/watch`}>Watch instead</a>;
  if (info.result && hasEmptySeat(info.seats))
    return <Notice title="Called off">{info.result.verdict}</Notice>;
  if (!personal && info.stage !== "seating")
    return (
      <Page title={title} lead="Every seat is taken.">
        {watch}
      </Page>
    );
  if (!invite && !info.open)
    return (
      <Page title={title} lead="This invitation is cut short: it needs the part after the #.">
        {watch}
      </Page>
    );

  const guest = { name: offer.name ?? name, force };
  const join = () => takeSeat(match, { invite: invite || null, guest }).then(enter);
  const [heading, deed] = wording(offer, info);
  return (
    <Page title={title} lead={scenario?.summary}>
      <ActionForm className="sheet" deed={deed} act={join}>
        <h2>{heading}</h2>
        <p className="hint">{termsOf(scenario, info)}</p>
        <SeatList seats={info.seats} mine={null} />
        {offer.name === null ? (
          <NameField value={name} onChange={setName} />
        ) : (
          <p>
            You join as{" "}
            <b>
              <bdi>{offer.name}</bdi>
            </b>
            .
          </p>
        )}
        {offer.role === "player" &&
          (offer.locked ? (
            <p className="hint">This seat’s force is already set.</p>
          ) : (
            <RosterPicker
              game={info.game}
              forces={forcesFor(scenario, info.seats.length)}
              value={force}
              onChange={setForce}
            />
          ))}
      </ActionForm>
      {watch}
    </Page>
  );
}
