import { tint } from "../match/colours";
import { useScreen } from "../match/screen";
import { seatName, sole, type View } from "../match/view";

const names = new Intl.ListFormat("en");

function headline(view: View, seat: number | null): string {
  const match = sole(view, "match");
  if (match?.result) return match.result.verdict;
  if (seat !== null && view.prompt) return view.prompt.reaction ? "Your reaction" : "Your decision";
  if (!match?.deciding.length) return "Waiting for the match to start";
  return `Waiting for ${names.format(match.deciding.map((each) => seatName(view, each)))}`;
}

/** Whose decision it is, and where the game stands. */
export function Banner() {
  const { view, seat } = useScreen();
  const match = sole(view, "match");
  const turn = sole(view, "turn");
  const mine = seat !== null && view.prompt !== null;
  const leading = mine ? seat : (match?.result?.winners ?? match?.deciding)?.[0];
  const active = turn?.seat ?? null;
  // Whose turn it is goes without saying while the headline names the same seat.
  const whose = active !== null && active !== leading && `${seatName(view, active)} is active`;
  const standing = match?.result ? ["Match over"] : [turn?.round, turn?.phase, whose];
  return (
    <div className="banner" role="status" data-mine={mine} style={tint(leading ?? null)}>
      <h1>{headline(view, seat)}</h1>
      <span>{standing.filter(Boolean).join(" · ")}</span>
    </div>
  );
}
