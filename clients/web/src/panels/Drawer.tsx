import type { ReactNode } from "react";
import { Icon } from "./Icon";

interface Props {
  title: string;
  close: () => void;
  children: ReactNode;
}

/** A sheet over a corner of the table. Play goes on around it, but hears none of its keys. */
export function Drawer({ title, close, children }: Props) {
  return (
    <section
      className="drawer"
      aria-label={title}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key === "Escape") close();
      }}
    >
      <header className="row">
        <h2 className="grow">{title}</h2>
        <button type="button" className="quiet" aria-label="Close" onClick={close}>
          <Icon name="close" />
        </button>
      </header>
      {children}
    </section>
  );
}
