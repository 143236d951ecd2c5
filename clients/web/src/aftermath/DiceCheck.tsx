import { useState } from "react";
import { useAttempt } from "../browser/requests";
import { Fault } from "../forms/Fault";
import { type Receipt, receiptOf } from "../match/receipt";
import { logUrl, request } from "../protocol/http";

function findings(dice: number, { seed_hash, rolls, nonces }: Receipt): string {
  const sound = `All ${dice} dice in the log follow from its seed.`;
  if (seed_hash === null)
    return `${sound} This browser did not see the match being played, so it cannot tell when that seed was chosen.`;
  const mixed = nonces.length > 0 ? `, and the ${nonces.length} random numbers that it added` : "";
  return `${sound} That seed is the one promised to this browser, and the log has the ${rolls.length} rolls that it saw${mixed}.`;
}

/** The log, to keep or to hold against what this browser saw from `seat`. */
export function DiceCheck({ match, seat }: { match: string; seat: number | null }) {
  const [found, setFound] = useState<string | null>(null);
  const { busy, error, attempt } = useAttempt();
  const check = async () => {
    setFound(null);
    const [{ audit }, response] = await Promise.all([import("./audit"), request(logUrl(match))]);
    const receipt = receiptOf(match, seat);
    setFound(findings(audit(await response.text(), receipt), receipt));
  };
  return (
    <div className="stack">
      <div className="row">
        <button type="button" className="grow" disabled={busy} onClick={() => attempt(check)}>
          Check the dice
        </button>
        <a className="button grow" href={logUrl(match)} download>
          Download the log
        </a>
      </div>
      {found && (
        <p className="verified" role="status">
          <b>The dice check out.</b> {found}
        </p>
      )}
      <Fault>{error && `The check did not pass. ${error}`}</Fault>
      {(found || error) && receiptOf(match, seat).seed_hash && (
        <a
          href={`data:application/json,${encodeURIComponent(JSON.stringify(receiptOf(match, seat)))}`}
          download={`${match}-receipt.json`}
        >
          Download this browser’s receipt
        </a>
      )}
    </div>
  );
}
