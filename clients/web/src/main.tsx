import { lazy, StrictMode, Suspense } from "react";
import { createRoot } from "react-dom/client";
import { isWorkshop, Workshop } from "./building/Workshop";
import { Notice } from "./lobby/Page";
import "./styles/base.css";
import "./styles/lobby.css";
import "./styles/match.css";
import "./styles/table.css";
import "./styles/panels.css";
import "./styles/tracker.css";
import "./styles/decision.css";
import "./styles/conduct.css";
import "./styles/aftermath.css";
import "./styles/replay.css";

const AccountPage = lazy(() => import("./lobby/AccountPage"));
const HomePage = lazy(() => import("./lobby/HomePage"));
const JoinPage = lazy(() => import("./lobby/JoinPage"));
const MatchPage = lazy(() => import("./match/MatchPage"));
const ReplayPage = lazy(() => import("./replay/ReplayPage"));

const MATCH_PATH = /^\/m\/([^/]+)(?:\/(join|watch|commentary|replay))?\/?$/;

function page({ pathname, hash }: Location) {
  if (pathname === "/") return <HomePage />;
  if (pathname === "/account") return <AccountPage />;
  if (isWorkshop(pathname)) return <Workshop pathname={pathname} />;
  const [, match, mode] = MATCH_PATH.exec(pathname) ?? [];
  if (!match) return <Notice title="No such page">Check that the link is whole.</Notice>;
  switch (mode) {
    case "join":
      return <JoinPage match={match} invite={hash.slice(1)} />;
    case "replay":
      return <ReplayPage match={match} />;
    default:
      return (
        <MatchPage match={match} watching={mode === "watch"} commentator={mode === "commentary"} />
      );
  }
}

const root = document.getElementById("root");
if (root)
  createRoot(root).render(
    <StrictMode>
      <Suspense>{page(location)}</Suspense>
    </StrictMode>,
  );
