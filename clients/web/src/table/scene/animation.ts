import { useFrame } from "@react-three/fiber";
import { useRef } from "react";

/** Calls `draw` with a share from 0 to 1 for each new `subject`, and asks for frames only meanwhile. */
export function useAnimation(
  subject: object | undefined,
  milliseconds: number,
  draw: (share: number) => void,
): void {
  const run = useRef({ subject: undefined as object | undefined, start: 0, over: true });
  useFrame(({ invalidate }) => {
    if (run.current.subject !== subject)
      run.current = { subject, start: performance.now(), over: false };
    const share = subject ? Math.min((performance.now() - run.current.start) / milliseconds, 1) : 1;
    draw(share);
    // One more frame follows the last, so that whatever is pinned to the subject catches up.
    if (share < 1 || !run.current.over) invalidate();
    run.current.over = share === 1;
  });
}
