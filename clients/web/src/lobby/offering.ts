import type { ForceInfo, Offering, ScenarioInfo } from "../protocol";

export const forcesFor = (scenario: ScenarioInfo | undefined, players: number): ForceInfo[] =>
  scenario?.forces.filter((force) => force.players.includes(players)) ?? [];

/** A match's scenario as the server offers it, and a title for the match. */
export function describe(
  offering: Offering | undefined,
  match: { game: string; scenario: string },
) {
  const game = offering?.games.find(({ id }) => id === match.game);
  const scenario = game?.scenarios.find(({ id }) => id === match.scenario);
  return { scenario, title: `${game?.title ?? match.game} · ${scenario?.title ?? match.scenario}` };
}
