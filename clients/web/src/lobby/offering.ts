import type { ForceInfo, MatchInfo, Offering, ScenarioInfo, SeatView } from "../protocol";
import { describeClock, span } from "./clocks";

export const forcesFor = (scenario: ScenarioInfo | undefined, players: number): ForceInfo[] =>
  scenario?.forces.filter((force) => force.players.includes(players)) ?? [];

/** A match that is over and has one was called off. */
export const hasEmptySeat = (seats: SeatView[]): boolean => seats.some(({ name }) => name === null);

/** A match's scenario as the server offers it, and a title for the match. */
export function describe(
  offering: Offering | undefined,
  match: { game: string; scenario: string },
) {
  const game = offering?.games.find(({ id }) => id === match.game);
  const scenario = game?.scenarios.find(({ id }) => id === match.scenario);
  return { scenario, title: `${game?.title ?? match.game} · ${scenario?.title ?? match.scenario}` };
}

/** What a player agrees to by sitting down. */
export function termsOf(scenario: ScenarioInfo | undefined, info: MatchInfo): string {
  const { organiser, delay, sealed } = info.terms;
  const settings = scenario?.settings.map(({ id, label, alternatives }) => {
    const chosen = alternatives.find((each) => each.id === info.settings[id]) ?? alternatives[0];
    return `${label}: ${chosen?.label}`;
  });
  return [
    info.terms.public ? "Public" : "Private",
    describeClock(info.clock),
    ...(settings ?? []),
    info.forked && "Played on from another match",
    delay > 0 && `Spectators see play ${span(delay)} late`,
    organiser && `Organised by ${organiser}`,
    sealed && "Sealed log",
  ]
    .filter(Boolean)
    .join(" · ");
}
