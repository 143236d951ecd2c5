import type { ReactNode } from "react";

export function Fold({ title, children }: { title: string; children: ReactNode }) {
  return (
    <details className="note fold">
      <summary>{title}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}
