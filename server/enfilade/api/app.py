"""The routes and the middleware, put together."""

from collections.abc import Iterable
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from enfilade.api import building, health, matches, people, replays, shelf
from enfilade.api.limits import Limits
from enfilade.api.pages import Assets, GuardHeaders, pages
from enfilade.api.problems import FAILURES, report
from enfilade.api.settings import Settings
from enfilade.api.site import Site
from enfilade.api.websocket import Sockets
from enfilade.bots import BOTS
from enfilade.rooms.node import Node
from enfilade_protocol.lobby import GameInfo, Offering


def create_app(node: Node, games: Iterable[GameInfo], settings: Settings, client: Path) -> FastAPI:
    app = FastAPI(
        openapi_url=None,
        exception_handlers=dict.fromkeys(FAILURES, report),
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    offering = Offering(games=tuple(games), bots=tuple(BOTS))
    app.state.site = Site(node, offering, settings, Limits(settings))
    for router in (
        matches.router,
        replays.router,
        people.router,
        shelf.router,
        building.router,
        health.router,
        pages(client),
    ):
        app.include_router(router)
    app.mount("/assets", Assets(client))
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(GuardHeaders)
    app.add_middleware(Sockets, app.state.site)
    return app
