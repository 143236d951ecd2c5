import { type SyntheticEvent, useState } from "react";
import { useAttempt, useLoaded } from "../browser/requests";
import { usePreference } from "../browser/stored";
import { fetchMe, signIn, signOut, signUp } from "../protocol/http";
import { NameField } from "./fields";
import { NotificationSettings } from "./NotificationSettings";
import { Fault, Page } from "./Page";
import { forgetTickets } from "./tickets";

export default function AccountPage() {
  const { value: me, error } = useLoaded(fetchMe);
  return (
    <Page
      title="Account"
      lead="You need none to play. An account keeps your matches, rosters and tables across devices."
    >
      <Fault>{error}</Fault>
      {me && (me.account === null ? <SignIn /> : <SignedIn account={me.account} />)}
      {me && (
        <section className="sheet">
          <h2>When it is your move</h2>
          <NotificationSettings />
        </section>
      )}
    </Page>
  );
}

function SignIn() {
  const [name, setName] = usePreference("name", "");
  const [password, setPassword] = useState("");
  const { busy, error, attempt } = useAttempt();
  const submit = (event: SyntheticEvent<HTMLFormElement, SubmitEvent>) => {
    event.preventDefault();
    const send = event.nativeEvent.submitter?.id === "sign-up" ? signUp : signIn;
    attempt(() => send({ name, password }).then(() => location.assign("/")));
  };
  return (
    <form className="sheet" onSubmit={submit}>
      <h2>You are a guest</h2>
      <NameField value={name} onChange={setName} />
      <label className="field">
        <span>Password, of at least 8 characters</span>
        <input
          type="password"
          required
          minLength={8}
          maxLength={256}
          autoComplete="current-password"
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
      </label>
      <p className="hint">
        All that you have as a guest comes with you. No email is asked for, so a lost password
        cannot be reset.
      </p>
      <Fault>{error}</Fault>
      <div className="row">
        <button type="submit" className="primary grow" disabled={busy}>
          Sign in
        </button>
        <button type="submit" id="sign-up" className="grow" disabled={busy}>
          Create account
        </button>
      </div>
    </form>
  );
}

function SignedIn({ account }: { account: string }) {
  const { busy, error, attempt } = useAttempt();
  const leave = async () => {
    await signOut();
    forgetTickets();
    location.reload();
  };
  return (
    <section className="sheet">
      <div className="row">
        <h2 className="grow">
          Signed in as <bdi>{account}</bdi>
        </h2>
        <button type="button" disabled={busy} onClick={() => attempt(leave)}>
          Sign out
        </button>
      </div>
      <Fault>{error}</Fault>
    </section>
  );
}
