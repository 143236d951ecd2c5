import { type ReactNode, useState } from "react";
import { Fault } from "../lobby/Page";
import { useAttendance } from "../match/attendance";
import type { Ask } from "../match/connection";
import type { Propose } from "../protocol";

type Request = Parameters<Ask>[0];

export const proposal = (
  motion: Propose["motion"],
  details: Partial<Pick<Propose, "seat" | "correction">> = {},
): Request => ({
  type: "propose",
  motion,
  seat: null,
  correction: null,
  ...details,
});

/** A request over the match's socket: whether it is under way, and why it was refused. */
export function useCommand() {
  const { connection } = useAttendance();
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);
  async function send(request: Request): Promise<boolean> {
    setBusy(true);
    const reply = await connection.ask(request);
    setBusy(false);
    setError(reply.type === "refused" ? reply.reason : null);
    return reply.type !== "refused";
  }
  return { busy, error, send };
}

interface Props {
  request: Request;
  className?: string;
  onAccepted?: () => void;
  children: ReactNode;
}

export function CommandButton({ request, className, onAccepted, children }: Props) {
  const { busy, error, send } = useCommand();
  return (
    <>
      <button
        type="button"
        className={className}
        disabled={busy}
        onClick={async () => (await send(request)) && onAccepted?.()}
      >
        {children}
      </button>
      <Fault>{error}</Fault>
    </>
  );
}
