import { useLoaded } from "../browser/requests";
import { fetchOffering } from "../protocol/http";
import { NewMatchForm } from "./NewMatchForm";
import { Fault, Page } from "./Page";
import { tickets } from "./tickets";

const MOST_RECENT = 12;
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function HomePage() {
  const { value: offering, error } = useLoaded(fetchOffering);
  return (
    <Page
      title="You command. The table referees."
      lead="Miniatures wargames in the browser, with every rule enforced, secrets kept and dice that you can check."
    >
      <Fault>{error}</Fault>
      <div className="home">
        {offering && <NewMatchForm offering={offering} />}
        <RecentMatches />
      </div>
    </Page>
  );
}

function RecentMatches() {
  const recent = tickets().slice(0, MOST_RECENT);
  return (
    <section className="sheet recent">
      <h2>Your matches</h2>
      {recent.length === 0 && (
        <p className="hint">Matches that you start or join in this browser are listed here.</p>
      )}
      {recent.map(({ match, title, issued }) => (
        <a key={match} href={`/m/${match}`}>
          <strong>{title}</strong>
          <small>{when.format(issued)}</small>
        </a>
      ))}
    </section>
  );
}
