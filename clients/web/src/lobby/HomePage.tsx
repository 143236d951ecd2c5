import { useEffect } from "react";
import { useAttempt, useLoaded } from "../browser/requests";
import { Fault } from "../forms/Fault";
import { Upload } from "../forms/fields";
import { fetchOffering, uploadLog } from "../protocol/http";
import { MyMatches, PublicMatches } from "./MatchLists";
import { NewMatchForm } from "./NewMatchForm";
import { Page } from "./Page";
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
      <Upload
        label={busy ? "Checking the log…" : "Open a log file"}
        accept=".jsonl"
        onFile={open}
      />
      <Fault>{error}</Fault>
    </div>
  );
}
