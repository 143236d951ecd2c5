/** The table with its tools: what is switched on, and where the camera is. */
import { useEffect, useState } from "react";
import { useKeys } from "../browser/keys";
import { useSteady } from "../browser/steady";
import { useStore } from "../browser/store";
import { useScreen } from "../match/screen";
import { aidsOf, every, sole } from "../match/view";
import type { TableView } from "../protocol";
import { DiceTray } from "./DiceTray";
import { Diorama } from "./Diorama";
import { sideOf } from "./drawings";
import { NOTHING, useHappenings } from "./happenings";
import { laidOut } from "./layout";
import type { Shot } from "./scene/Camera";
import { useSettings } from "./settings";
import { useSound } from "./sound";
import type { Standing } from "./standing";
import { type Tool, Toolbar } from "./Toolbar";
import { type Held, InHand } from "./tools/InHand";

export default function Table({ side }: { side: number | null }) {
  // A replay's first frames have no table yet; taking it down and laying it again would be slow.
  const shown = sole(useScreen().view, "table");
  const [table, setTable] = useState(shown);
  if (shown && shown !== table) setTable(shown);
  return table ? <LaidTable table={table} side={side} /> : null;
}

/** The camera goes to a side once, when it is first known; pieces that advance do not drag it on. */
function useHomeBearing(table: TableView, side: number | null, pieces: Standing[]): number {
  const found = sideOf(table, side, every(useScreen().view, "zone"), pieces);
  const [home, setHome] = useState({ side, bearing: found });
  useEffect(() => {
    if (home.side !== side || (home.bearing === null && found !== null))
      setHome({ side, bearing: found });
  }, [home, side, found]);
  return home.bearing ?? 270;
}

function LaidTable({ table, side }: { table: TableView; side: number | null }) {
  const { view, ask, gesture, layers, inspected } = useScreen();
  const { plain, fading, animated, switches } = useSettings();
  const [roofless, setRoofless] = useState(false);
  const [ringed, setRinged] = useState(false);
  const [held, setHeld] = useState<Held>(null);
  const [shot, setShot] = useState<Shot>({ of: "side" });

  const { measuring, rings } = aidsOf(view);
  const layout = laidOut(view, useStore(layers), {
    inspected,
    pointed: useStore(layers.pointed),
    rings: ringed && measuring ? rings : [],
  });
  const { ghosts, subject } = layout;
  const pieces = useSteady(layout.pieces);
  const imagined = ghosts.find(({ id }) => id === subject?.id) ?? subject;
  const bearing = useHomeBearing(table, side, pieces);

  const [happenings, skip] = useHappenings(view);
  useSound(happenings);
  useKeys({ s: skip });

  const hold = (tool: Held) => () => setHeld(held === tool ? null : tool);
  const toggle = (next: Shot) => () => setShot(shot.of === next.of ? { of: "side" } : next);
  const tools: (Tool | false)[] = [
    { icon: "home", label: "My side", shortcut: "h", use: () => setShot({ of: "side" }) },
    {
      icon: "overhead",
      label: "Top-down",
      shortcut: "t",
      on: shot.of === "top",
      use: toggle({ of: "top" }),
    },
    {
      icon: "focus",
      label: "Close-up",
      shortcut: "f",
      use: imagined ? () => setShot({ of: "piece", piece: imagined }) : null,
    },
    {
      icon: "eye",
      label: "Model’s eye",
      shortcut: "e",
      on: shot.of === "eye",
      use:
        imagined || shot.of === "eye"
          ? toggle(imagined ? { of: "eye", piece: imagined } : shot)
          : null,
    },
    {
      icon: "roof",
      label: "No roofs",
      shortcut: "r",
      on: roofless,
      use: () => setRoofless(!roofless),
    },
    ask !== null && {
      icon: "sight",
      label: "Sight",
      shortcut: "v",
      on: held === "sight",
      use: hold("sight"),
    },
    measuring && {
      icon: "ruler",
      label: "Ruler",
      shortcut: "m",
      on: held === "ruler",
      use: hold("ruler"),
    },
    gesture !== null && {
      icon: "ping",
      label: "Ping",
      shortcut: "g",
      on: held === "ping",
      use: hold("ping"),
    },
    measuring &&
      rings.length > 0 && {
        icon: "rings",
        label: "Rings",
        shortcut: "z",
        on: ringed,
        use: () => setRinged(!ringed),
      },
  ];

  return (
    <>
      <Diorama
        table={table}
        layout={layout}
        happenings={animated ? happenings : NOTHING}
        plain={plain}
        roofs={roofless ? "hidden" : fading && shot.of !== "eye" ? "auto" : "solid"}
        bearing={bearing}
        shot={shot}
      />
      <div className="over-table" data-animated={animated}>
        <DiceTray happenings={happenings} skip={skip} />
        <InHand held={held} pieces={pieces} subject={subject} hold={setHeld} />
        <Toolbar tools={tools.filter((tool) => tool !== false)} switches={switches} />
      </div>
    </>
  );
}
