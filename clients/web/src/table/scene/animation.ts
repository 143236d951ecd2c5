import { useFrame } from "@react-three/fiber";
import { useRef } from "react";

/** Calls `draw` with a share from 0 to 1 for each new `subject`, and asks for frames only meanwhile. */
export function useAnimation(
  subject: object | undefined,
  milliseconds: number,
  draw: (share: number) => void,
): void {
  const run = useRef({ subject: undefined as object | undefined, start: 0 });
  useFrame(({ invalidate }) => {
    if (run.current.subject !== subject) run.current = { subject, start: performance.now() };
    const share = subject ? Math.min((performance.now() - run.current.start) / milliseconds, 1) : 1;
    draw(share);
    if (share < 1) invalidate();
  });
}
