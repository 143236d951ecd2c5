import { Cards, type Field, Menu } from "../forms/fields";
import type { Clock } from "../protocol";
import { DAY, MINUTE, span } from "./clocks";

const UNLIMITED: Clock = { bank: null, increment: 0, reaction: null, move: null };

const KINDS = [
  { id: "none", title: "No clock", clock: null },
  {
    id: "bank",
    title: "Time bank",
    clock: { ...UNLIMITED, bank: 30 * MINUTE, increment: 5, reaction: 45 },
  },
  { id: "reaction", title: "Reactions only", clock: { ...UNLIMITED, reaction: 45 } },
  { id: "move", title: "Days per move", clock: { ...UNLIMITED, move: 2 * DAY } },
];

const LIMITS = {
  bank: {
    label: "Each player’s time",
    seconds: [5, 10, 15, 20, 30, 45, 60, 90, 120].map((n) => n * MINUTE),
  },
  increment: { label: "Added for each decision", seconds: [0, 2, 5, 10, 20, 30] },
  reaction: { label: "Time for a reaction", seconds: [10, 20, 30, 45, 60, 120] },
  move: { label: "Time for a decision", seconds: [1, 2, 3, 5, 7, 14].map((n) => n * DAY) },
};

export function ClockField({ value, onChange }: Field<Clock | null>) {
  const kind = (["bank", "move", "reaction"] as const).find((limit) => value?.[limit]);
  const limits =
    kind === "bank" ? (["bank", "increment", "reaction"] as const) : kind ? [kind] : [];
  return (
    <div className="field">
      <Cards
        legend="Clock"
        cards={KINDS}
        value={kind ?? "none"}
        onChange={(chosen) => onChange(KINDS.find(({ id }) => id === chosen)?.clock ?? null)}
      />
      {value && (
        <>
          <div className="cards">
            {limits.map((limit) => (
              <Menu
                key={limit}
                label={LIMITS[limit].label}
                items={LIMITS[limit].seconds.map((id) => ({
                  id,
                  title: id ? span(id) : "Nothing",
                }))}
                value={value[limit]}
                onChange={(seconds) => onChange({ ...value, [limit]: seconds })}
              />
            ))}
          </div>
          <p className="hint">
            When time runs out, the decision takes its default. Nobody loses on time.
          </p>
        </>
      )}
    </div>
  );
}
