import { type SyntheticEvent, useState } from "react";
import { canNotify, notifies } from "../browser/notifications";
import { useAttempt, useLoaded } from "../browser/requests";
import { remember } from "../browser/stored";
import { Fault } from "../forms/Fault";
import { Check, TextField } from "../forms/fields";
import type { Me } from "../protocol";
import { fetchMe, setWebhook } from "../protocol/http";

export function NotificationSettings() {
  const { value: me } = useLoaded(fetchMe);
  return (
    <>
      {canNotify() ? (
        <BrowserNotifications />
      ) : (
        <p className="hint">
          Browser notifications need HTTPS. The tab’s title and a sound still tell you.
        </p>
      )}
      {me &&
        (me.webhook_hosts.length > 0 ? (
          <Webhook me={me} />
        ) : (
          <p className="hint">This server sends no webhooks.</p>
        ))}
    </>
  );
}

function BrowserNotifications() {
  const [on, setOn] = useState(notifies);
  const { error, attempt } = useAttempt();
  const change = async (wanted: boolean) => {
    if (wanted && (await Notification.requestPermission()) !== "granted")
      throw new Error("Your browser blocks notifications from this site.");
    remember("notify", wanted);
    setOn(wanted);
  };
  return (
    <>
      <Check
        label="Notify me in this browser"
        hint="While the match is open in a tab that you are not looking at."
        value={on}
        onChange={(wanted) => attempt(() => change(wanted))}
      />
      <Fault>{error}</Fault>
    </>
  );
}

function Webhook({ me }: { me: Me }) {
  const [isSet, setIsSet] = useState(me.webhook);
  const [url, setUrl] = useState("");
  const { busy, error, attempt } = useAttempt();
  const save = (url: string | null) =>
    attempt(async () => setIsSet((await setWebhook(url)).webhook));
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    save(url);
  };
  return (
    <form className="field" onSubmit={submit}>
      {isSet ? (
        <p className="row">
          <span className="grow">Your webhook is set.</span>
          <button type="button" disabled={busy} onClick={() => save(null)}>
            Remove
          </button>
        </p>
      ) : (
        <div className="row ends">
          <TextField
            label="Discord-style webhook"
            type="url"
            required
            value={url}
            onChange={setUrl}
          />
          <button type="submit" disabled={busy}>
            Save
          </button>
        </div>
      )}
      <p className="hint">
        For slow matches: it works with the browser closed. Allowed: {me.webhook_hosts.join(", ")}.
      </p>
      <Fault>{error}</Fault>
    </form>
  );
}
