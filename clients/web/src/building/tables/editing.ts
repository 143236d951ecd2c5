import { useState } from "react";
import type { Feature, TableMap } from "../../protocol";
import type { Bench } from "../bench";
import { isArea, MOST_FEATURES, opposite, setDown } from "./features";

export type Editing = ReturnType<typeof useEditing>;

/** The selected feature, and what the plan, the panels and the keys can all do to it. */
export function useEditing({ document: map, change }: Bench<TableMap>) {
  const [index, select] = useState<number | null>(null);
  const feature = index === null ? undefined : map.features[index];
  const full = map.features.length >= MOST_FEATURES;

  const rewrite = (edit: (features: Feature[]) => Feature[], gesture?: string) =>
    change((now) => ({ ...now, features: edit(now.features) }), gesture);
  const add = (added: Feature) => {
    if (full) return;
    rewrite((all) => [...all, added]);
    select(map.features.length);
  };

  return {
    map,
    full,
    select,
    selected: index !== null && feature ? { index, feature } : null,
    place: (fresh: Feature) => add(setDown(map, fresh, map.width / 2, map.depth / 2)),
    alter: (changes: Partial<Feature>, gesture?: string) =>
      rewrite(
        (all) => all.map((each, at) => (at === index ? { ...each, ...changes } : each)),
        gesture && `${gesture} ${index}`,
      ),
    copy: () => feature && add(setDown(map, feature, feature.x, feature.y)),
    copyOnTop: () =>
      feature && !isArea(feature.kind) && add({ ...feature, stacks: true, ladders: [] }),
    copyOpposite: () => feature && add(opposite(map, feature)),
    remove: () => {
      if (feature) rewrite((all) => all.filter((_, at) => at !== index));
      select(null);
    },
  };
}
