/** Controls that ask something of the server, are disabled meanwhile, and say why it failed. */
import type { ComponentProps, ReactNode } from "react";
import { useAttempt } from "../browser/requests";
import { Fault } from "./Fault";

interface Props {
  act: () => Promise<unknown>;
  children: ReactNode;
}

export function ActionButton({ act, ...button }: Props & { className?: string }) {
  const { busy, error, attempt } = useAttempt();
  return (
    <>
      <button type="button" disabled={busy} onClick={() => attempt(act)} {...button} />
      <Fault>{error}</Fault>
    </>
  );
}

/** Its fields, and then a button that is labelled with the `deed`. */
export function ActionForm({
  act,
  deed,
  children,
  ...form
}: Props & { deed: string } & ComponentProps<"form">) {
  const { busy, error, attempt } = useAttempt();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        attempt(act);
      }}
      {...form}
    >
      {children}
      <Fault>{error}</Fault>
      <button type="submit" className="primary" disabled={busy}>
        {deed}
      </button>
    </form>
  );
}
