import { placed } from "../../panels/marks";
import type { Blank, Filling } from "../../protocol";
import type { Chosen } from "./roster";

interface Props {
  blank: Blank;
  chosen: Chosen;
  /** Whether it leaves the explanation of what is chosen to its parent. */
  terse?: boolean;
  onChange: (chosen: Chosen) => void;
}

const caption = ({ label, price }: Filling) => (price ? `${label} (${price})` : label);

/** A list to choose from for each value that a blank has, and one more while it has room. */
export function BlankField({ blank, chosen, terse, onChange }: Props) {
  const { label, fillings, slots, optional } = blank;
  const shown = chosen.length < (slots ?? 1) ? [...chosen, undefined] : chosen;
  const choose = (slot: number, filling: Filling | undefined) =>
    onChange(chosen.toSpliced(slot, 1, ...(filling ? [filling.value] : [])));
  return (
    <div className="field blank">
      <span>
        {label}
        {slots !== null && slots > 1 && `: ${chosen.length} of ${slots}`}
      </span>
      {placed(shown).map(([slot, value]) => {
        const at = fillings.findIndex((filling) => filling.value === value);
        return (
          <div key={slot}>
            <select
              aria-label={slot > 0 ? `${label} ${slot + 1}` : label}
              value={at}
              onChange={(event) => choose(slot, fillings[Number(event.target.value)])}
            >
              {(optional || at < 0) && <option value={-1}>{optional ? "None" : "Choose…"}</option>}
              {placed(fillings).map(([key, filling]) => (
                <option key={key} value={key} title={filling.detail}>
                  {caption(filling)}
                </option>
              ))}
            </select>
            {!terse && fillings[at]?.detail && <p className="hint">{fillings[at].detail}</p>}
          </div>
        );
      })}
    </div>
  );
}
