import { useState } from "react";
import { type Force, RosterPicker, TablePicker } from "../building/pickers";
import { ActionForm } from "../forms/actions";
import { Fault } from "../forms/Fault";
import { Cards, Menu, NameField } from "../forms/fields";
import { SeatBadge } from "../panels/marks";
import type { Clock, Offering, ScenarioInfo, TableMap } from "../protocol";
import { createMatch } from "../protocol/http";
import { ClockField } from "./ClockField";
import { useMyName } from "./name";
import { forcesFor } from "./offering";
import { SettingField } from "./SettingField";
import { NO_TERMS, TermsFields } from "./TermsFields";
import { enter } from "./tickets";

const PERSON = "";

/** What the host has chosen. A choice that a later one rules out falls back to the first on offer. */
interface Choices {
  game?: string;
  scenario?: string;
  players?: number;
  force?: Force | null;
  map?: TableMap | null;
  settings: Record<string, string>;
  bots: Record<number, string>;
}

/** The army builder's "Play" names what its roster was made for. */
function choicesInAddress(): Choices {
  const { game, scenario, players } = Object.fromEntries(new URLSearchParams(location.search));
  return { game, scenario, players: Number(players), settings: {}, bots: {} };
}

const offered = <T extends { id: string }>(all: T[], id: string | undefined) =>
  all.find((each) => each.id === id) ?? all[0];

function settingsOf(scenario: ScenarioInfo, chosen: Choices["settings"]): Choices["settings"] {
  return Object.fromEntries(
    scenario.settings.map(({ id, alternatives }) => [
      id,
      offered(alternatives, chosen[id])?.id ?? "",
    ]),
  );
}

export function NewMatchForm({ offering }: { offering: Offering }) {
  const [name, setName] = useMyName();
  const [choices, setChoices] = useState(choicesInAddress);
  const [clock, setClock] = useState<Clock | null>(null);
  const [terms, setTerms] = useState(NO_TERMS);
  const choose = (change: Partial<Choices>) => setChoices((now) => ({ ...now, ...change }));

  const game = offered(offering.games, choices.game);
  const scenario = game && offered(game.scenarios, choices.scenario);
  if (!game || !scenario) return <Fault>This server offers no games.</Fault>;
  const players = scenario.players.find((n) => n === choices.players) ?? scenario.players[0] ?? 2;
  const forces = forcesFor(scenario, players);
  const unfit = typeof choices.force === "string" && !forces.some(({ id }) => id === choices.force);
  const force = unfit ? null : (choices.force ?? null);
  const map = choices.map ?? null;
  const settings = settingsOf(scenario, choices.settings);
  const seats = Array.from({ length: players }, (_, seat) => choices.bots[seat] ?? PERSON);
  const mine = terms.organising ? -1 : seats.indexOf(PERSON);

  const create = () => {
    const match = {
      game: game.id,
      scenario: scenario.id,
      players,
      host: mine < 0 ? null : { name, force },
      bots: seats.flatMap((bot, seat) => (bot === PERSON ? [] : [{ seat, bot, force: null }])),
      settings,
      map,
      clock,
      terms: {
        public: terms.public,
        delay: terms.delay,
        organiser: terms.organising ? name : null,
        sealed: terms.organising && terms.sealed,
      },
    };
    return createMatch(match).then(enter);
  };

  return (
    <ActionForm
      className="sheet"
      id="new-match"
      aria-label="New match"
      deed="Create match"
      act={create}
    >
      <h2>New match</h2>
      {(mine >= 0 || terms.organising) && <NameField value={name} onChange={setName} />}
      <Cards
        legend="Game"
        cards={offering.games.map(({ id, title }) => ({ id, title }))}
        value={game.id}
        onChange={(game) => choose({ game, force: null })}
      />
      <div className="field">
        <Menu
          label="Scenario"
          items={game.scenarios}
          value={scenario.id}
          onChange={(scenario) => choose({ scenario })}
        />
        <p className="hint">{scenario.summary}</p>
      </div>
      {scenario.players.length > 1 && (
        <Cards
          legend="Players"
          cards={scenario.players.map((id) => ({ id, title: `${id} players` }))}
          value={players}
          onChange={(players) => choose({ players })}
        />
      )}
      {scenario.settings.map((setting) => (
        <SettingField
          key={setting.id}
          setting={setting}
          value={settings[setting.id] ?? ""}
          onChange={(value) => choose({ settings: { ...choices.settings, [setting.id]: value } })}
        />
      ))}
      {mine >= 0 && (
        <RosterPicker
          game={game.id}
          forces={forces}
          value={force}
          onChange={(force) => choose({ force })}
        />
      )}
      <TablePicker value={map} onChange={(map) => choose({ map })} />
      <fieldset className="field">
        <legend>Seats</legend>
        <div className="cards">
          {[...seats.entries()].map(([seat, sitter]) => (
            <div key={seat} className="row">
              <SeatBadge seat={seat} />
              <select
                aria-label={`Seat ${seat + 1}`}
                value={sitter}
                onChange={(event) =>
                  choose({ bots: { ...choices.bots, [seat]: event.target.value } })
                }
              >
                <option value={PERSON}>
                  {!terms.organising && (mine < 0 || seat <= mine)
                    ? "You"
                    : "A person, by invitation"}
                </option>
                {offering.bots.map((bot) => (
                  <option key={bot} value={bot}>
                    Bot: {bot}
                  </option>
                ))}
              </select>
            </div>
          ))}
        </div>
      </fieldset>
      <ClockField value={clock} onChange={setClock} />
      <TermsFields value={terms} onChange={setTerms} />
    </ActionForm>
  );
}
