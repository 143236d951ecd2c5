import { useState } from "react";
import { Fault } from "../lobby/Page";
import type { Ask } from "../match/connection";
import { useScreen } from "../match/screen";
import { every } from "../match/view";
import type { Waiting } from "../protocol";

export const WAITING_LABELS: Record<Waiting, string> = {
  always: "Always",
  when_possible: "When a visible piece can",
  never: "Never",
};

export function WaitingMode({ ask }: { ask: Ask }) {
  const { view, seat } = useScreen();
  const [refusal, setRefusal] = useState<string | null>(null);
  const change = async (waiting: Waiting) => {
    const reply = await ask({ type: "set_waiting", waiting });
    setRefusal(reply.type === "refused" ? reply.reason : null);
  };
  return (
    <div className="waiting-mode">
      <label className="field">
        <span>Ask me to react</span>
        <select
          value={every(view, "seat").find((each) => each.seat === seat)?.waiting}
          onChange={(event) => change(event.target.value as Waiting)}
        >
          {Object.entries(WAITING_LABELS).map(([mode, label]) => (
            <option key={mode} value={mode}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <p className="hint">
        Everyone sees this. “Always” keeps a pause from giving a hidden piece away.
      </p>
      <Fault>{refusal}</Fault>
    </div>
  );
}
