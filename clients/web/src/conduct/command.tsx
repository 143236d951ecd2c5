import type { ReactNode } from "react";
import { ActionButton } from "../forms/actions";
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

/** Sends a request over the match's socket. A refusal rejects, with its reason. */
export function useCommand() {
  const { connection } = useAttendance();
  return async (request: Request): Promise<void> => {
    const reply = await connection.ask(request);
    if (reply.type === "refused") throw new Error(reply.reason);
  };
}

interface Props {
  request: Request;
  className?: string;
  onAccepted?: () => void;
  children: ReactNode;
}

export function CommandButton({ request, onAccepted, ...button }: Props) {
  const send = useCommand();
  return <ActionButton act={() => send(request).then(onAccepted)} {...button} />;
}
