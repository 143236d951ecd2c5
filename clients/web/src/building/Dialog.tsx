import { type ReactNode, useEffect, useId, useRef } from "react";
import { Icon } from "../panels/Icon";

interface Props {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      className="framed bench-dialog"
      aria-labelledby={heading}
      onClose={onClose}
    >
      <header className="row">
        <h2 id={heading} className="grow">
          {title}
        </h2>
        <button
          type="button"
          className="quiet"
          aria-label="Close"
          onClick={() => dialog.current?.close()}
        >
          <Icon name="close" />
        </button>
      </header>
      {children}
    </dialog>
  );
}
