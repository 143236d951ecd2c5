import { lazy, Suspense, useCallback, useState } from "react";
import { useAttempt, useLoaded } from "../../browser/requests";
import { Fault } from "../../forms/Fault";
import { Page } from "../../lobby/Page";
import type { MapReview, TableMap } from "../../protocol";
import { INCH } from "../../table/measure";
import { BenchBar } from "../BenchBar";
import { type Bench, type Home, type Opened, open, useBench, useVerdict } from "../bench";
import { fetchAtlas, generateMap, readMap, reviewMap } from "../http";
import { Import, ShelfList } from "../Opening";
import { type Editing, useEditing } from "./editing";
import { MOST_FEATURES, STOCK, sizeOf } from "./features";
import { FeatureFields, FeatureList, TableFields } from "./Inspector";
import { Plan } from "./Plan";
import { Shape, Thumbnail } from "./Thumbnail";
import "../bench.css";
import "./tables.css";

const Preview = lazy(() => import("./Preview"));

const SEEDS = 100_000;
const BARE: TableMap = {
  version: 1,
  name: "Unnamed table",
  width: 48 * INCH,
  depth: 48 * INCH,
  deployment: null,
  features: [],
};

export default function TablePage({ id }: { id: string | null }) {
  const load = useCallback(async () => {
    const home: Home = { kind: "map", game: "any", base: "/table", id };
    const opened = await open(home, async (kept) => (kept ? readMap(JSON.stringify(kept)) : BARE));
    return { home, opened };
  }, [id]);
  const { value, error } = useLoaded(load);
  return (
    <Page title="Table editor">
      <div className="bench">
        <Fault>{error}</Fault>
        {error && <a href="/table">Start a new table</a>}
        {value && <Editor {...value} />}
      </div>
    </Page>
  );
}

function Editor({ home, opened }: { home: Home; opened: Opened<TableMap> }) {
  const bench = useBench(home, opened);
  const editing = useEditing(bench);
  const { last, error } = useVerdict(bench.document, reviewMap);
  const [solid, setSolid] = useState(false);
  const generating = useAttempt();
  const { map, selected } = editing;
  const review = last?.answer;

  const generate = async () => {
    const seed = Math.floor(Math.random() * SEEDS);
    const { features } = await generateMap({ width: map.width, depth: map.depth, seed });
    bench.change((now) => ({ ...now, features }));
    editing.select(null);
  };

  return (
    <>
      <BenchBar
        bench={bench}
        playAt={review?.faults.length === 0 ? (id) => `/?table=${id}` : null}
        opening={(close) => (
          <Tables
            bench={bench}
            onBegun={() => {
              editing.select(null);
              close();
            }}
          />
        )}
      />
      <Fault>{error ?? generating.error}</Fault>
      <div className="drafting" aria-busy={last?.about !== map}>
        <Palette editing={editing} />
        <div className="board">
          {solid && review ? (
            <Suspense>
              <Preview review={review} />
            </Suspense>
          ) : (
            <Plan editing={editing} review={review} />
          )}
          <button
            type="button"
            aria-label="View in 3D"
            aria-pressed={solid}
            onClick={() => setSolid(!solid)}
          >
            3D
          </button>
        </div>
        <div className="stack framed inspector">
          {map.features.length > 0 && <FeatureList editing={editing} />}
          {selected ? (
            <FeatureFields
              key={selected.index}
              editing={editing}
              feature={selected.feature}
              level={review?.levels[selected.index] ?? 0}
            />
          ) : (
            <p className="hint">
              Add scenery and drag it about, or open a ready-made table. A piece that is dropped on
              a larger one stands on top of it. Lengths are in inches.
            </p>
          )}
          {review && <Faults review={review} editing={editing} />}
          <TableFields bench={bench} />
          <button
            type="button"
            disabled={generating.busy}
            title="Replaces all the scenery. It can be undone."
            onClick={() => generating.attempt(generate)}
          >
            Generate a town
          </button>
          <p className="hint with-keys">
            <kbd>N</kbd> and <kbd>B</kbd> pick a piece, arrows move it, <kbd>Q</kbd> and{" "}
            <kbd>E</kbd> turn it. Hold <kbd>Alt</kbd> to drag off the grid.
          </p>
        </div>
      </div>
    </>
  );
}

function Palette({ editing: { place, full } }: { editing: Editing }) {
  return (
    <section className="palette" aria-label="Scenery">
      {Object.entries(STOCK).map(([label, feature]) => {
        const half = Math.max(feature.width / 2 + INCH, 2.5 * INCH);
        return (
          <button
            key={label}
            type="button"
            aria-label={`Add ${label}`}
            disabled={full}
            onClick={() => place(feature)}
          >
            <svg viewBox={`${-half} ${-half} ${2 * half} ${2 * half}`} aria-hidden="true">
              <Shape feature={feature} />
            </svg>
            {label}
          </button>
        );
      })}
    </section>
  );
}

function Faults({ review: { faults }, editing }: { review: MapReview; editing: Editing }) {
  return (
    <div className="stack" role="status">
      {faults.length === 0 && (
        <p data-tone="good">
          ✓ Playable: {editing.map.features.length} of {MOST_FEATURES} pieces.
        </p>
      )}
      {faults.map(({ reason, feature }) => (
        <p key={reason} className="fault">
          {reason}{" "}
          {feature !== null && (
            <button type="button" className="quiet" onClick={() => editing.select(feature)}>
              Select
            </button>
          )}
        </p>
      ))}
    </div>
  );
}

function Tables({ bench, onBegun }: { bench: Bench<TableMap>; onBegun: () => void }) {
  const atlas = useLoaded(fetchAtlas);
  const begin = (map: TableMap) => {
    bench.begin(map);
    onBegun();
  };
  const bare = { id: "", summary: "Nothing on it yet.", map: BARE };
  return (
    <>
      <ShelfList bench={bench} />
      <section className="stack">
        <h3>Start from</h3>
        <Fault>{atlas.error}</Fault>
        <div className="starts">
          {[...(atlas.value?.maps ?? []), bare].map(({ id, summary, map }) => (
            <button key={id} type="button" onClick={() => begin(map)}>
              <Thumbnail map={map} />
              <strong>{id ? map.name : "Empty"}</strong>
              <small>
                {sizeOf(map)}. {summary}
              </small>
            </button>
          ))}
        </div>
      </section>
      <Import hint="A map in JSON" read={async (text) => begin(await readMap(text))} />
    </>
  );
}
