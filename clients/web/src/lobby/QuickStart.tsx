import { ActionButton } from "../forms/actions";
import { COURSES, enrol } from "../guide/courses";
import type { GameInfo, NewMatch, Offering } from "../protocol";
import { createMatch } from "../protocol/http";
import { myName } from "./name";
import { enter } from "./tickets";

const hostName = () => myName() ?? "Guest";

function againstTheBot({ id: game, scenarios }: GameInfo): NewMatch {
  const proper = scenarios.find(
    ({ id, players }) => players.includes(2) && id !== COURSES[game]?.scenario,
  );
  return {
    game,
    scenario: proper?.id ?? "",
    host: { name: hostName(), force: null },
    bots: [{ seat: 1, bot: "tactician", force: null }],
  };
}

/** For each game, a match that starts with one click. */
export function QuickStart({ offering }: { offering: Offering }) {
  return (
    <div className="quick-start">
      {offering.games.map((game) => (
        <GameCard key={game.id} game={game} />
      ))}
    </div>
  );
}

function GameCard({ game }: { game: GameInfo }) {
  const course = COURSES[game.id];
  return (
    <section className="sheet" aria-label={game.title}>
      <div>
        <h2>{game.title}</h2>
        <p className="hint">{game.summary}</p>
      </div>
      <div className="row wraps">
        <ActionButton
          className="primary grow"
          act={() => createMatch(againstTheBot(game)).then(enter)}
        >
          Play the bot
        </ActionButton>
        {course && (
          <ActionButton className="grow" act={() => enrol(game.id, course, hostName()).then(enter)}>
            Learn to play
          </ActionButton>
        )}
      </div>
    </section>
  );
}
