import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { isWorkshop, Workshop } from "./building/Workshop";
import { HomePage } from "./lobby/HomePage";
import { JoinPage } from "./lobby/JoinPage";
import { Notice } from "./lobby/Page";
import { ticketFor } from "./lobby/tickets";
import { MatchPage } from "./match/MatchPage";
import { ReplayPage } from "./replay/ReplayPage";
import "./styles/base.css";
import "./styles/lobby.css";
import "./styles/match.css";
import "./styles/table.css";
import "./styles/panels.css";
import "./styles/decision.css";
import "./styles/replay.css";

function page({ pathname, hash }: Location) {
  if (pathname === "/") return <HomePage />;
  if (isWorkshop(pathname)) return <Workshop pathname={pathname} />;
  const [, match, mode] = /^\/m\/([^/]+)(?:\/(join|watch|replay))?\/?$/.exec(pathname) ?? [];
  if (!match) return <Notice title="No such page">Check that the link is whole.</Notice>;
  switch (mode) {
    case "join":
      return <JoinPage match={match} invite={hash.slice(1)} />;
    case "replay":
      return <ReplayPage match={match} />;
    default:
      return <MatchPage match={match} ticket={mode === "watch" ? null : ticketFor(match)} />;
  }
}

const root = document.getElementById("root");
if (root) createRoot(root).render(<StrictMode>{page(location)}</StrictMode>);
