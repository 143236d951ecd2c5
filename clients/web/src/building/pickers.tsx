/** A force and a table for a match, from those ready-made and those on the player's shelf. */
import { useCallback, useEffect, useEffectEvent, useId, useState } from "react";
import { useAttempt, useLoaded } from "../browser/requests";
import { Fault } from "../forms/Fault";
import type { Field } from "../forms/fields";
import type { ForceInfo, Keepsake, TableMap } from "../protocol";
import { fetchAtlas, fetchKeepsake, fetchShelf, readMap } from "./http";
import { sizeOf } from "./tables/features";
import { Thumbnail } from "./tables/Thumbnail";
import "./pickers.css";

export type Force = string | Keepsake["content"];

/**
 * The shelf's items of one kind, and the one that the page's address names under `parameter`,
 * which is taken at once. That one may be somebody else's.
 */
function useShelved<T>(
  { kind, game }: Pick<Keepsake, "kind" | "game">,
  parameter: string | null,
  read: (content: Keepsake["content"]) => T | Promise<T>,
  { value, onChange }: Field<T | null>,
) {
  const list = useCallback(async () => {
    const id = parameter && new URLSearchParams(location.search).get(parameter);
    const named = id ? [{ ...(await fetchKeepsake(id)), id }] : [];
    const others = (await fetchShelf()).filter((entry) => entry.id !== id);
    const items = [...named, ...others].filter((it) => it.kind === kind && it.game === game);
    return { items, named: items.find((item) => item.id === id)?.id };
  }, [kind, game, parameter]);
  const listed = useLoaded(list);
  const [taken, setTaken] = useState<{ id: string; value: T }>();
  const { error, attempt } = useAttempt();

  const take = (id: string) =>
    attempt(async () => {
      const value = await read((await fetchKeepsake(id)).content);
      setTaken({ id, value });
      onChange(value);
    });
  const takeNamed = useEffectEvent(take);
  const named = listed.value?.named;
  useEffect(() => {
    if (named) takeNamed(named);
  }, [named]);

  return {
    items: listed.value?.items.filter((item) => item.game === game) ?? [],
    chosen: taken?.value === value ? taken?.id : undefined,
    error: listed.error ?? error,
    take,
  };
}

interface RosterProps extends Field<Force | null> {
  game: string;
  forces: ForceInfo[];
  /** For a force other than the player's own, which then takes no roster from the address. */
  legend?: string;
}

export function RosterPicker({ game, forces, legend, ...field }: RosterProps) {
  const shelf = useShelved({ kind: "roster", game }, legend ? null : "roster", (it) => it, field);
  const ready = forces.find(({ id }) => id === field.value);
  const box = useId();
  const pick = (id: string) => {
    if (shelf.items.some((item) => item.id === id)) shelf.take(id);
    else field.onChange(id || null);
  };
  return (
    <div className="field picker">
      <label htmlFor={box}>{legend ?? "Your force"}</label>
      <select
        id={box}
        value={shelf.chosen ?? ready?.id ?? ""}
        onChange={(event) => pick(event.target.value)}
      >
        <option value="">Surprise me</option>
        <Group label="Your rosters" items={shelf.items} />
        <Group label="Ready-made" items={forces} />
      </select>
      <p className="hint">
        {ready?.summary ?? (shelf.chosen ? "" : "The server picks, and tells nobody else.")}{" "}
        <a href={`/army/${game}${shelf.chosen ? `/${shelf.chosen}` : ""}`}>
          {shelf.chosen ? "Open it in the army builder" : "Build your own"}
        </a>
      </p>
      <Fault>{shelf.error}</Fault>
    </div>
  );
}

const MAPS = { kind: "map", game: "any" } as const;

export function TablePicker(field: Field<TableMap | null>) {
  const shelf = useShelved(MAPS, "table", (content) => readMap(JSON.stringify(content)), field);
  const atlas = useLoaded(fetchAtlas);
  const maps = atlas.value?.maps ?? [];
  const ready = maps.find(({ map }) => map === field.value);
  const box = useId();
  const pick = (id: string) => {
    if (shelf.items.some((item) => item.id === id)) shelf.take(id);
    else field.onChange(maps.find((each) => each.id === id)?.map ?? null);
  };
  return (
    <div className="row table-picker">
      <div className="field picker grow">
        <label htmlFor={box}>Table</label>
        <select
          id={box}
          value={shelf.chosen ?? ready?.id ?? ""}
          onChange={(event) => pick(event.target.value)}
        >
          <option value="">Generated</option>
          <Group label="Your tables" items={shelf.items} />
          <Group
            label="Ready-made"
            items={maps.map(({ id, map }) => ({ id, name: `${map.name} (${sizeOf(map)})` }))}
          />
        </select>
        <p className="hint">
          {ready?.summary ??
            (field.value
              ? `${sizeOf(field.value)}.`
              : "A new town, the same from both sides.")}{" "}
          <a href={`/table${shelf.chosen ? `/${shelf.chosen}` : ""}`}>
            {shelf.chosen ? "Open it in the table editor" : "Lay out your own"}
          </a>
        </p>
        <Fault>{shelf.error ?? atlas.error}</Fault>
      </div>
      {field.value && <Thumbnail map={field.value} />}
    </div>
  );
}

function Group({ label, items }: { label: string; items: { id: string; name: string }[] }) {
  if (items.length === 0) return null;
  return (
    <optgroup label={label}>
      {items.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </optgroup>
  );
}
