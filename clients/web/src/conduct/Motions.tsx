import { tint } from "../match/colours";
import { useScreen } from "../match/screen";
import { every, seatName } from "../match/view";
import { CommandButton } from "./command";

const names = new Intl.ListFormat("en");

/** The open proposals, with a vote for those whom they wait for. */
export function Motions() {
  const { view, seat: mine } = useScreen();
  return every(view, "motion").map(({ id, number, seat, text, awaiting }) => {
    const vote = (agree: boolean) => ({ type: "vote", motion: number, agree }) as const;
    const asked = mine !== null && awaiting.includes(mine);
    return (
      <section key={id} className="notice row" aria-label="Proposal" style={tint(seat)}>
        <p className="grow" role="status">
          {seat === mine ? (
            "You propose"
          ) : (
            <>
              <bdi>{seatName(view, seat)}</bdi> proposes
            </>
          )}{" "}
          {text}.{" "}
          {!asked && (
            <span className="hint">
              Waiting for {names.format(awaiting.map((each) => seatName(view, each)))}.
            </span>
          )}
        </p>
        {asked && (
          <CommandButton className="primary" request={vote(true)}>
            Agree
          </CommandButton>
        )}
        {(asked || seat === mine) && (
          <CommandButton request={vote(false)}>{asked ? "Decline" : "Withdraw"}</CommandButton>
        )}
      </section>
    );
  });
}

/** The way back for a player whose seat a bot minds. */
export function Absence() {
  const { view, seat } = useScreen();
  const me = every(view, "seat").find((each) => each.seat === seat);
  if (me?.resigned) return <p className="notice">You have resigned. The others play on.</p>;
  if (!me?.away) return null;
  return (
    <div className="notice row" role="status" style={tint(seat)}>
      <span className="grow">A bot is playing for you.</span>
      <CommandButton className="primary" request={{ type: "step_away", away: false }}>
        Take my seat back
      </CommandButton>
    </div>
  );
}
