import { lazy, type ReactNode, Suspense, useMemo, useState } from "react";
import { Brand } from "../lobby/Page";
import { Banner } from "../panels/Banner";
import { Log } from "../panels/Log";
import { Tracker } from "../panels/Tracker";
import { UnitCard } from "../panels/UnitCard";
import { Fallback } from "../table/Fallback";
import { Layers } from "../table/layers";
import type { Ask } from "./connection";
import { ScreenContext } from "./screen";
import type { View } from "./view";

const Table = lazy(() => import("../table/Table"));

interface Props {
  match: string;
  view: View;
  seat: number | null;
  ask: Ask | null;
  /** The seat behind whose side the camera starts. */
  side: number | null;
  /** A word on who is looking, for the top bar. */
  status: string;
  /** Laid over the table: a lost connection, or a replay's controls. */
  overTable?: ReactNode;
  /** The panel above the log. */
  children?: ReactNode;
}

/** The table and the panels around it. Narrow screens show one column of panels at a time. */
export function MatchScreen({ match, view, seat, side, status, overTable, ask, children }: Props) {
  const [layers] = useState(() => new Layers());
  const [inspected, inspect] = useState<string | null>(null);
  const screen = useMemo(
    () => ({ match, view, seat, ask, layers, inspected, inspect }),
    [match, view, seat, ask, layers, inspected],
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
          <span className="viewer">{status}</span>
        </header>
        <main className="stage">
          <Fallback>
            <Suspense fallback={<p className="stage-note">Setting up the table…</p>}>
              <Table side={side} />
            </Suspense>
          </Fallback>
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
