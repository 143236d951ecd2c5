import { useState } from "react";
import { ActionForm } from "../forms/actions";
import { Check, Menu, NameField } from "../forms/fields";
import { useMyName } from "../lobby/name";
import { enter } from "../lobby/tickets";
import type { Audience, MatchInfo } from "../protocol";
import { forkMatch } from "../protocol/http";

/** Starts a new match from the position after a frame. */
export function ForkForm({
  info,
  audience,
  frame,
}: {
  info: MatchInfo;
  audience: Audience;
  frame: number;
}) {
  const [name, setName] = useMyName();
  const [seat, setSeat] = useState(0);
  const [againstBots, setAgainstBots] = useState(true);
  const fork = () => {
    const others = info.seats.filter((each) => againstBots && each.seat !== seat);
    const bots = others.map(({ seat }) => ({ seat, bot: "tactician", force: null }));
    return forkMatch(info.match, { audience, frame, name, seat, bots }).then(enter);
  };
  return (
    <ActionForm deed="Play on from here" act={fork}>
      <p className="hint">A new, private match from the start of this step, with new dice.</p>
      <NameField value={name} onChange={setName} />
      <Menu
        label="Play the side of"
        items={info.seats.map(({ seat, name }) => ({
          id: seat,
          title: `${name} (seat ${seat + 1})`,
        }))}
        value={seat}
        onChange={setSeat}
      />
      <Check
        label="Bots take the other seats"
        hint="Otherwise you get a link to send."
        value={againstBots}
        onChange={setAgainstBots}
      />
    </ActionForm>
  );
}
