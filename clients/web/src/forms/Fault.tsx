import type { ReactNode } from "react";

export function Fault({ children }: { children: ReactNode }) {
  return children ? (
    <p className="fault" role="alert">
      {children}
    </p>
  ) : null;
}
