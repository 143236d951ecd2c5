import { useState } from "react";
import { CommandButton } from "./command";

interface Props {
  deed: string;
  /** The label of the way back. */
  instead: string;
  onAccepted?: () => void;
}

/** Asks twice. The second button comes below the first, out of the way of a double click. */
export function Resignation({ deed, instead, ...command }: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <div className="stack">
      <button type="button" onClick={() => setAsking(!asking)}>
        {asking ? instead : `${deed}…`}
      </button>
      {asking && (
        <CommandButton className="grave" request={{ type: "resign" }} {...command}>
          {deed} for good
        </CommandButton>
      )}
    </div>
  );
}
