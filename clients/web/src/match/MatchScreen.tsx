import { lazy, type ReactNode, Suspense, useMemo, useState } from "react";
import { useStore } from "../browser/store";
import { Brand } from "../lobby/Page";
import { Banner } from "../panels/Banner";
import { Log } from "../panels/Log";
import { Purse, Tracker } from "../panels/Tracker";
import { UnitCard } from "../panels/UnitCard";
import { Fallback } from "../table/Fallback";
import { Layers } from "../table/layers";
import { type Screen, ScreenContext } from "./screen";
import { soundOn, tableShown } from "./switches";

const Table = lazy(() => import("../table/Table"));

interface Props extends Pick<Screen, "match" | "view" | "seat" | "ask" | "gesture"> {
  /** The seat behind whose side the camera starts. */
  side: number | null;
  /** A word on who is looking, for the top bar. */
  status: string;
  /** Buttons for the top bar. */
  menu?: ReactNode;
  /** Laid over the table: clocks, proposals, a lost connection. */
  overTable?: ReactNode;
  /** The panel above the log. */
  children?: ReactNode;
}

/** The table and the panels around it. Narrow screens show one column of panels at a time. */
export function MatchScreen(props: Props) {
  const { match, view, seat, ask, gesture, side, status, menu, overTable, children } = props;
  const [shown, sound] = [useStore(tableShown), useStore(soundOn)];
  const [layers] = useState(() => new Layers());
  const [inspected, inspect] = useState<string | null>(null);
  const screen = useMemo(
    () => ({ match, view, seat, ask, gesture, layers, inspected, inspect }),
    [match, view, seat, ask, gesture, layers, inspected],
  );
  // The forces give way whenever another prompt opens.
  const prompt = seat === null ? undefined : view.prompt?.id;
  const [forcesDuring, setForcesDuring] = useState<typeof prompt | null>(null);
  const forces = forcesDuring !== null && (prompt === undefined || forcesDuring === prompt);

  return (
    <ScreenContext value={screen}>
      <div className="match" data-column={forces ? "forces" : "play"}>
        <header className="top-bar">
          <Brand />
          <Banner />
          <div className="row menu">
            <span className="viewer grow">{status}</span>
            {menu}
          </div>
        </header>
        <main className="stage">
          {shown ? (
            <Fallback>
              <Suspense fallback={<p className="stage-note">Setting up the table…</p>}>
                <Table side={side} />
              </Suspense>
            </Fallback>
          ) : (
            <p className="stage-note">
              <button type="button" onClick={() => tableShown.set(true)}>
                Show the 3D table
              </button>{" "}
              <button type="button" aria-pressed={sound} onClick={() => soundOn.set(!sound)}>
                Sound
              </button>
            </p>
          )}
          {overTable}
        </main>
        <nav className="column-tabs" aria-label="Panels">
          <button type="button" aria-pressed={!forces} onClick={() => setForcesDuring(null)}>
            Play
          </button>
          <button type="button" aria-pressed={forces} onClick={() => setForcesDuring(prompt)}>
            Forces
          </button>
        </nav>
        <div className="column play">
          <Purse />
          {children}
          <Log />
        </div>
        <div className="column forces">
          <Tracker />
          <UnitCard />
        </div>
      </div>
    </ScreenContext>
  );
}
