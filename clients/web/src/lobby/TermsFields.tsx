import { Cards, Check, type Field, Menu } from "../forms/fields";
import { Fold } from "../panels/Fold";
import { MINUTE, span } from "./clocks";

export const NO_TERMS = { public: false, delay: 0, organising: false, sealed: false };

const REACH = [
  { id: "private", title: "Private", summary: "Only those to whom you send a link." },
  { id: "public", title: "Public", summary: "Listed in the lobby, to join or to watch." },
];

const DELAYS = [0, 30, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE].map((id) => ({
  id,
  title: id ? `${span(id)} late` : "As it happens",
}));

export function TermsFields({ value, onChange }: Field<typeof NO_TERMS>) {
  const change = (part: Partial<typeof NO_TERMS>) => onChange({ ...value, ...part });
  return (
    <>
      <Cards
        legend="Who can find it"
        cards={REACH}
        value={value.public ? "public" : "private"}
        onChange={(reach) => change({ public: reach === "public" })}
      />
      <Fold title="For events: spectator delay, organiser">
        <Menu
          label="Spectators see play"
          items={DELAYS}
          value={value.delay}
          onChange={(delay) => change({ delay })}
        />
        <Check
          label="I am the organiser"
          hint="You do not play. You seat the players, lock their lists and appoint referees."
          value={value.organising}
          onChange={(organising) => change({ organising })}
        />
        {value.organising && (
          <Check
            label="Seal the log"
            hint="Secrets stay secret after the match, until you release it."
            value={value.sealed}
            onChange={(sealed) => change({ sealed })}
          />
        )}
      </Fold>
    </>
  );
}
