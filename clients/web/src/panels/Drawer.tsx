import { type ReactNode, useEffect, useRef } from "react";
import { Icon } from "./Icon";

interface Props {
  title: string;
  close: () => void;
  children: ReactNode;
}

/** A sheet over a corner of the table. Play goes on around it, but hears none of its keys. */
export function Drawer({ title, close, children }: Props) {
  const sheet = useRef<HTMLElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    (sheet.current?.querySelector<HTMLElement>("[data-first]") ?? sheet.current)?.focus();
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, []);
  return (
    <section
      ref={sheet}
      tabIndex={-1}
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
