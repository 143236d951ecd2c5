import { useCallback, useState } from "react";
import { useAttempt, useLoaded } from "../../browser/requests";
import { Fault } from "../../forms/Fault";
import { Page } from "../../lobby/Page";
import type { Misreading, Worksheet } from "../../protocol";
import { fetchOffering } from "../../protocol/http";
import { BenchBar } from "../BenchBar";
import { type Bench, type Home, type Opened, open, useBench, useVerdict } from "../bench";
import { fetchWorksheet } from "../http";
import { Import, ShelfList } from "../Opening";
import { Misreadings } from "./Misreadings";
import { Muster } from "./Muster";
import { Printout } from "./Printout";
import { type Entries, linesOf, type Roster } from "./roster";
import "../bench.css";
import "./army.css";

export default function ArmyPage({ game, id }: { game: string | null; id: string | null }) {
  const load = useCallback(async () => {
    const { games } = await fetchOffering();
    const chosen = game ?? games[0]?.id ?? "";
    const home: Home = { kind: "roster", game: chosen, base: `/army/${chosen}`, id };
    const read = async (roster: Entries | null) =>
      (await fetchWorksheet(chosen, { roster })).roster as Roster;
    return { games, home, opened: await open(home, read) };
  }, [game, id]);
  const { value, error } = useLoaded(load);
  return (
    <Page title="Army builder">
      <div className="bench">
        <Fault>{error}</Fault>
        {error && <a href="/army">Start a new roster</a>}
        <nav className="row bench-switch" aria-label="Games">
          {value?.games.map(({ id, title }) => (
            <a
              key={id}
              className="button"
              href={`/army/${id}`}
              aria-current={id === value.home.game}
            >
              {title}
            </a>
          ))}
        </nav>
        {value && <Builder home={value.home} opened={value.opened} />}
      </div>
    </Page>
  );
}

function Builder({ home, opened }: { home: Home; opened: Opened<Roster> }) {
  const bench = useBench(home, opened);
  const { game } = home;
  const ask = useCallback((roster: Roster) => fetchWorksheet(game, { roster }), [game]);
  const { last, error } = useVerdict(bench.document, ask);
  const [misreadings, setMisreadings] = useState<Misreading[]>([]);
  const sheet = last?.answer;
  const legal = sheet?.review.faults.length === 0 && !error;
  const restart = useAttempt();
  const startAgain = async () => bench.begin((await fetchWorksheet(game, {})).roster as Roster);
  const playAt = (roster: string) => {
    const size = sheet?.scenario && { scenario: sheet.scenario, players: String(sheet.players) };
    return `/?${new URLSearchParams({ game, ...size, roster })}`;
  };
  return (
    <>
      <BenchBar
        bench={bench}
        playAt={legal ? playAt : null}
        opening={(close) => (
          <Rosters
            bench={bench}
            sheet={sheet}
            onBegun={(doubted) => {
              setMisreadings(doubted);
              close();
            }}
          />
        )}
      >
        <button type="button" onClick={() => print()}>
          Print
        </button>
      </BenchBar>
      <Fault>{error}</Fault>
      {error && !sheet && (
        <button type="button" onClick={() => restart.attempt(startAgain)}>
          Start a new roster
        </button>
      )}
      <Fault>{restart.error}</Fault>
      {sheet && (
        <Misreadings
          open={misreadings}
          onChange={setMisreadings}
          onAdd={(line) =>
            bench.change((now) => ({
              ...now,
              [sheet.lines_key]: [...linesOf(now, sheet.lines_key), line],
            }))
          }
        />
      )}
      {last && <Muster bench={bench} sheet={last.answer} asked={last.about} />}
      {sheet && <Printout sheet={sheet} />}
    </>
  );
}

interface RostersProps {
  bench: Bench<Roster>;
  sheet: Worksheet | undefined;
  onBegun: (misreadings: Misreading[]) => void;
}

function Rosters({ bench, sheet, onBegun }: RostersProps) {
  const begin = (roster: Entries, misreadings: Misreading[] = []) => {
    bench.begin(roster as Roster);
    onBegun(misreadings);
  };
  const empty = sheet && { ...sheet.roster, name: "Unnamed", [sheet.lines_key]: [] };
  const starts = [
    ...(empty ? [{ name: "Empty", summary: "A new roster of this faction.", roster: empty }] : []),
    ...(sheet?.examples ?? []),
  ];
  return (
    <>
      <ShelfList bench={bench} />
      <section className="stack">
        <h3>Start from</h3>
        <div className="starts">
          {starts.map(({ name, summary, roster }) => (
            <button key={name + summary} type="button" onClick={() => begin(roster)}>
              <strong>{name}</strong>
              <small>{summary}</small>
            </button>
          ))}
        </div>
      </section>
      <Import
        hint="A roster, as text, TOML or JSON"
        read={async (text) => {
          const { roster, misreadings } = await fetchWorksheet(bench.home.game, { text });
          begin(roster, misreadings);
        }}
      />
    </>
  );
}
