import { useState } from "react";
import { LinkField } from "../forms/fields";
import { InviteButton } from "../lobby/Invite";
import { NotificationSettings } from "../lobby/NotificationSettings";
import { useAttendance } from "../match/attendance";
import { useScreen } from "../match/screen";
import { every, sole } from "../match/view";
import { Fold } from "../panels/Fold";
import type { SeatView } from "../protocol";
import { CorrectionForm } from "./CorrectionForm";
import { CommandButton, proposal } from "./command";
import { Resignation } from "./Resignation";

/** All that can be done about a match, beside playing it. */
export function MatchMenu({ close }: { close: () => void }) {
  const { info, ticket, role } = useAttendance();
  const { view, seat } = useScreen();
  const [correcting, setCorrecting] = useState(false);
  const seats = every(view, "seat");
  const me = seats.find((each) => each.seat === seat && !each.resigned);
  const inPlay = sole(view, "match")?.stage === "playing";
  const officiates = role === "referee" || role === "organiser";
  const correct = (
    <button type="button" onClick={() => setCorrecting(true)}>
      Correct the table…
    </button>
  );

  if (correcting && inPlay) return <CorrectionForm official={officiates} done={close} />;
  return (
    <div className="stack scrolls">
      {inPlay && me && (
        <>
          <h3>Ask the others</h3>
          <Proposals me={me} seats={seats} close={close} />
          {correct}
          <h3>Leave</h3>
          {!me.away && (
            <CommandButton request={{ type: "step_away", away: true }} onAccepted={close}>
              Step away: a bot plays for me
            </CommandButton>
          )}
          {ticket && (
            <InviteButton ticket={ticket} seat={me.seat} label="Hand my seat to a substitute" />
          )}
          <Resignation deed="Resign" instead="Play on" onAccepted={close} />
        </>
      )}
      {inPlay && officiates && correct}
      {inPlay && ticket && role === "organiser" && (
        <>
          <InviteButton ticket={ticket} seat={null} label="Invite a referee" />
          {seats
            .filter(({ resigned }) => !resigned)
            .map(({ seat, name }) => (
              <InviteButton
                key={seat}
                ticket={ticket}
                seat={seat}
                label={`Substitute for ${name}`}
              />
            ))}
        </>
      )}
      {me && (
        <Fold title="Notifications">
          <NotificationSettings />
        </Fold>
      )}
      <Fold title="Links for watchers">
        <LinkField label="Watch link: shows only what is public" url={info.watch_url} />
        <LinkField
          label="Commentators’ link: shows every secret, late, once all players agree"
          url={info.watch_url.replace(/watch$/, "commentary")}
        />
      </Fold>
    </div>
  );
}

/** Those that could be carried at this table. */
function Proposals({ me, seats, close }: { me: SeatView; seats: SeatView[]; close: () => void }) {
  const { info } = useAttendance();
  const paused = every(useScreen().view, "clock").some(({ paused }) => paused);
  const others = seats.filter((each) => each !== me && !each.bot);
  const proposals = [
    { label: "Take back my last decision", request: proposal("takeback") },
    info.clock !== null &&
      !paused && {
        label: "Stop the clocks",
        request: proposal("pause"),
      },
    seats.every(({ bot, away }) => !bot || away) && {
      label: "Offer a draw",
      request: proposal("draw"),
    },
    { label: "Let commentators see everything", request: proposal("commentary") },
    ...others.map(({ seat, name }) => ({
      label: `Have a bot play for ${name} (seat ${seat + 1})`,
      request: proposal("mind", { seat }),
    })),
  ];
  return proposals
    .filter((each) => each !== false)
    .map(({ label, request }) => (
      <CommandButton key={label} request={request} onAccepted={close}>
        {label}
      </CommandButton>
    ));
}
