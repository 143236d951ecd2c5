import { type SyntheticEvent, useState } from "react";
import { useAttempt, useLoaded } from "../browser/requests";
import { ActionButton, ActionForm } from "../forms/actions";
import { Fault } from "../forms/Fault";
import { NameField, TextField } from "../forms/fields";
import { Fold } from "../panels/Fold";
import { changePassword, fetchMe, signIn, signOut, signUp } from "../protocol/http";
import { NotificationSettings } from "./NotificationSettings";
import { useMyName } from "./name";
import { Page } from "./Page";
import { forgetTickets } from "./tickets";

const PASSWORD = { type: "password", required: true, minLength: 8, maxLength: 256 };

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
  const [name, setName] = useMyName();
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
      <TextField
        label="Password, of at least 8 characters"
        autoComplete="current-password"
        {...PASSWORD}
        value={password}
        onChange={setPassword}
      />
      <p className="hint">
        All that you have as a guest comes with you. No email is asked for, so only whoever runs
        this server can reset a lost password.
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
  const leave = async () => {
    await signOut();
    forgetTickets();
    location.reload();
  };
  return (
    <section className="sheet">
      <div className="row wraps">
        <h2 className="grow">
          Signed in as <bdi>{account}</bdi>
        </h2>
        <ActionButton act={leave}>Sign out</ActionButton>
      </div>
      <Fold title="Change the password">
        <PasswordChange />
      </Fold>
    </section>
  );
}

function PasswordChange() {
  const [old, setOld] = useState("");
  const [wanted, setWanted] = useState("");
  const [changed, setChanged] = useState(false);
  const change = () => changePassword({ old, new: wanted }).then(() => setChanged(true));
  if (changed)
    return (
      <p className="verified" role="status">
        Your password is changed, and your other devices are signed out.
      </p>
    );
  return (
    <ActionForm deed="Change it, and sign out my other devices" act={change}>
      <TextField
        label="Old password"
        autoComplete="current-password"
        {...PASSWORD}
        value={old}
        onChange={setOld}
      />
      <TextField
        label="New password, of at least 8 characters"
        autoComplete="new-password"
        {...PASSWORD}
        value={wanted}
        onChange={setWanted}
      />
    </ActionForm>
  );
}
