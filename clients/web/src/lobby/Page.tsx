import type { ReactNode } from "react";
import emblem from "../emblem.svg";

const PLACES = [
  ["/", "Play"],
  ["/army", "Army builder"],
  ["/table", "Table editor"],
  ["/account", "Account"],
] as const;

export function Brand() {
  return (
    <a className="brand" href="/" aria-label="Enfilade: home">
      <img src={emblem} alt="" width={28} height={28} />
      <span>Enfilade</span>
    </a>
  );
}

interface Props {
  title: string;
  lead?: ReactNode;
  children?: ReactNode;
}

/** The frame of every page that has no table. */
export function Page({ title, lead, children }: Props) {
  return (
    <div className="page">
      <header>
        <Brand />
        <nav aria-label="Site">
          {PLACES.map(([path, name]) => (
            <a
              key={path}
              href={path}
              aria-current={`/${location.pathname.split("/")[1]}` === path && "page"}
            >
              {name}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <h1>{title}</h1>
        {lead && <p className="lead">{lead}</p>}
        {children}
      </main>
    </div>
  );
}

export function Notice({ title, children }: Omit<Props, "lead">) {
  return (
    <Page title={title} lead={children}>
      <a href="/">Back to the start</a>
    </Page>
  );
}
