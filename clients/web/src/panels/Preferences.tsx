import { useState } from "react";
import { Fault } from "../forms/Fault";
import type { Ask } from "../match/connection";
import { useScreen } from "../match/screen";
import { every, pieceName } from "../match/view";
import type { PreferenceView, Waiting } from "../protocol";

export const WAITING_LABELS: Record<Waiting, string> = {
  always: "Always",
  when_possible: "When a visible piece can",
  never: "Never",
};

interface SettingProps {
  id: string;
  label: string;
  hint: string;
  value: string | undefined;
  choices: { id: string; label: string }[];
  request: (value: string) => Parameters<Ask>[0];
}

/** A choice that the server keeps. It shows what the view says, so it moves once it is accepted. */
function Setting({ id, label, hint, value, choices, request }: SettingProps) {
  const { ask } = useScreen();
  const [refusal, setRefusal] = useState<string | null>(null);
  const change = async (chosen: string) => {
    const reply = await ask?.(request(chosen));
    setRefusal(reply?.type === "refused" ? reply.reason : null);
  };
  return (
    <div className="setting">
      <label className="field">
        <span>{label}</span>
        <select data-preference={id} value={value} onChange={(event) => change(event.target.value)}>
          {choices.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {hint && <p className="hint">{hint}</p>}
      <Fault>{refusal}</Fault>
    </div>
  );
}

export function Preference({ preference, label }: { preference: PreferenceView; label: string }) {
  return (
    <Setting
      id={preference.id}
      label={label}
      hint={preference.hint}
      value={preference.value}
      choices={preference.leanings}
      request={(value) => ({ type: "prefer", preference: preference.id, value })}
    />
  );
}

/** What the seat has settled beforehand, so as not to be asked each time. */
export function Preferences() {
  const { view, seat } = useScreen();
  const all = every(view, "preference");
  const groups = [...new Set(all.map(({ group }) => group))];
  const titled = ({ piece, label }: PreferenceView) =>
    piece ? `${pieceName(view, piece)}: ${label}` : label;
  return (
    <details className="note preferences">
      <summary>When to ask me</summary>
      <Setting
        id="waiting"
        label="Ask me to react"
        hint="Everyone sees this. “Always” keeps a pause from giving a hidden piece away."
        value={every(view, "seat").find((each) => each.seat === seat)?.waiting}
        choices={Object.entries(WAITING_LABELS).map(([id, label]) => ({ id, label }))}
        request={(waiting) => ({ type: "set_waiting", waiting: waiting as Waiting })}
      />
      {groups.map((group) => (
        <details key={group} className="note">
          <summary>{group}</summary>
          {all
            .filter((each) => each.group === group)
            .map((each) => (
              <Preference key={each.id} preference={each} label={titled(each)} />
            ))}
        </details>
      ))}
    </details>
  );
}
