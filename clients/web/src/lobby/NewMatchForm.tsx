import { type SyntheticEvent, useState } from "react";
import { useAttempt } from "../browser/requests";
import { usePreference } from "../browser/stored";
import { SeatBadge } from "../panels/marks";
import type { Offering, ScenarioInfo } from "../protocol";
import { createMatch } from "../protocol/http";
import { Cards, ForceField, NameField } from "./fields";
import { describe, forcesFor } from "./offering";
import { Fault } from "./Page";
import { enter } from "./tickets";

const PERSON = "";

/** What the host has chosen. A choice that a later one rules out falls back to the first on offer. */
interface Choices {
  game?: string;
  scenario?: string;
  players?: number;
  force?: string | null;
  settings: Record<string, string>;
  bots: Record<number, string>;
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
  const [name, setName] = usePreference("name", "");
  const [choices, setChoices] = useState<Choices>({ settings: {}, bots: {} });
  const { busy, error, attempt } = useAttempt();
  const choose = (change: Partial<Choices>) => setChoices({ ...choices, ...change });

  const game = offered(offering.games, choices.game);
  const scenario = game && offered(game.scenarios, choices.scenario);
  if (!game || !scenario) return <Fault>This server offers no games.</Fault>;
  const players = scenario.players.find((n) => n === choices.players) ?? scenario.players[0] ?? 2;
  const forces = forcesFor(scenario, players);
  const force = forces.find(({ id }) => id === choices.force)?.id ?? null;
  const settings = settingsOf(scenario, choices.settings);
  const seats = Array.from({ length: players }, (_, seat) => choices.bots[seat] ?? PERSON);
  const mine = seats.indexOf(PERSON);

  const create = (event: SyntheticEvent) => {
    event.preventDefault();
    const match = {
      game: game.id,
      scenario: scenario.id,
      players,
      host: mine < 0 ? null : { name, force },
      bots: seats.flatMap((bot, seat) => (bot === PERSON ? [] : [{ seat, bot, force: null }])),
      settings,
      table_seed: null,
    };
    attempt(() => enter(describe(offering, match).title, () => createMatch(match)));
  };

  return (
    <form className="sheet" onSubmit={create}>
      <h2>New match</h2>
      {mine >= 0 && <NameField value={name} onChange={setName} />}
      <Cards
        legend="Game"
        cards={offering.games}
        value={game.id}
        onChange={(game) => choose({ game })}
      />
      <Cards
        legend="Scenario"
        cards={game.scenarios}
        value={scenario.id}
        onChange={(scenario) => choose({ scenario })}
      />
      {scenario.players.length > 1 && (
        <Cards
          legend="Players"
          cards={scenario.players.map((id) => ({ id, title: `${id} players` }))}
          value={players}
          onChange={(players) => choose({ players })}
        />
      )}
      {scenario.settings.map(({ id, label, alternatives }) => (
        <Cards
          key={id}
          legend={label}
          cards={alternatives.map(({ id, label, hint }) => ({ id, title: label, summary: hint }))}
          value={settings[id] ?? ""}
          onChange={(value) => choose({ settings: { ...choices.settings, [id]: value } })}
        />
      ))}
      {mine >= 0 && (
        <ForceField forces={forces} value={force} onChange={(force) => choose({ force })} />
      )}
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
                  {mine < 0 || seat <= mine ? "You" : "A person, by invitation"}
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
      <Fault>{error}</Fault>
      <button type="submit" className="primary" disabled={busy}>
        Create match
      </button>
    </form>
  );
}
