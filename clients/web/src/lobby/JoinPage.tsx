import { type SyntheticEvent, useCallback, useEffect, useState } from "react";
import { useAttempt, useLoaded } from "../browser/requests";
import { usePreference } from "../browser/stored";
import { fetchMatch, fetchOffering, takeSeat } from "../protocol/http";
import { ForceField, NameField } from "./fields";
import { describe, forcesFor } from "./offering";
import { Fault, Notice, Page } from "./Page";
import { SeatList } from "./Seating";
import { enter, ticketFor } from "./tickets";

export function JoinPage({ match, invite }: { match: string; invite: string }) {
  const { value, error: unknown } = useLoaded(
    useCallback(() => Promise.all([fetchMatch(match), fetchOffering()]), [match]),
  );
  const [name, setName] = usePreference("name", "");
  const [force, setForce] = useState<string | null>(null);
  const { busy, error, attempt } = useAttempt();

  useEffect(() => {
    if (ticketFor(match)?.credential) location.replace(`/m/${match}`);
  }, [match]);

  if (unknown) return <Notice title="No way into this match">{unknown}</Notice>;
  if (!value) return <Page title="Finding the match…" />;
  const [info, offering] = value;
  const { scenario, title } = describe(offering, info);
  const watch = <a href={`/m/${match}/watch`}>Watch instead</a>;
  if (info.stage !== "seating")
    return (
      <Page title={title} lead="Every seat is taken.">
        {watch}
      </Page>
    );
  if (!invite) {
    return (
      <Page title={title} lead="This invitation is cut short: it needs the part after the #.">
        {watch}
      </Page>
    );
  }

  const join = (event: SyntheticEvent) => {
    event.preventDefault();
    attempt(() => enter(title, () => takeSeat(match, { invite, guest: { name, force } })));
  };
  return (
    <Page title={title} lead={scenario?.summary}>
      <form className="sheet" onSubmit={join}>
        <h2>You are invited</h2>
        <SeatList seats={info.seats} mine={null} />
        <NameField value={name} onChange={setName} />
        <ForceField
          forces={forcesFor(scenario, info.seats.length)}
          value={force}
          onChange={setForce}
        />
        <Fault>{error}</Fault>
        <button type="submit" className="primary" disabled={busy}>
          Take a seat
        </button>
        {watch}
      </form>
    </Page>
  );
}
