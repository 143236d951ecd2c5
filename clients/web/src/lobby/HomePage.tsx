import { useEffect } from "react";
import { useAttempt, useLoaded } from "../browser/requests";
import { fetchOffering, uploadLog } from "../protocol/http";
import { MyMatches, PublicMatches } from "./MatchLists";
import { NewMatchForm } from "./NewMatchForm";
import { Fault, Page } from "./Page";
import { QuickStart } from "./QuickStart";

export default function HomePage() {
  const { value: offering, error } = useLoaded(fetchOffering);
  // Whoever brings a roster or a table has come for the form.
  useEffect(() => {
    if (offering && location.search) document.getElementById("new-match")?.scrollIntoView();
  }, [offering]);
  return (
    <Page
      title="You command. The table referees."
      lead="Miniatures wargames in the browser, with every rule enforced, secrets kept and dice that you can check."
    >
      <Fault>{error}</Fault>
      {offering && (
        <div className="home">
          <QuickStart offering={offering} />
          <div className="stack lists">
            <MyMatches offering={offering} />
            <PublicMatches offering={offering} />
            <OpenLog />
          </div>
          <NewMatchForm offering={offering} />
        </div>
      )}
    </Page>
  );
}

function OpenLog() {
  const { busy, error, attempt } = useAttempt();
  const open = (file: File) =>
    attempt(async () => location.assign(`/m/${(await uploadLog(file)).match}/replay`));
  return (
    <div className="stack">
      <label className="button upload" aria-busy={busy}>
        {busy ? "Checking the log…" : "Open a log file"}
        <input
          type="file"
          accept=".jsonl"
          onChange={({ target }) => {
            if (target.files?.[0]) open(target.files[0]);
            target.value = "";
          }}
        />
      </label>
      <Fault>{error}</Fault>
    </div>
  );
}
