"""One node, from its listening socket to its store."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import structlog
import uvicorn
from uvicorn.loops.auto import auto_loop_factory

from enfilade.api.app import create_app
from enfilade.api.line import Line
from enfilade.api.logs import start_logging
from enfilade.api.pages import BUILT_CLIENT
from enfilade.api.settings import Settings
from enfilade.engine.game import GameFinder
from enfilade.rooms.node import open_node
from enfilade.rooms.redis_bus import open_bus
from enfilade.store.opening import open_store
from enfilade_protocol.codec import MOST_CLIENT_BYTES
from enfilade_protocol.lobby import GameInfo

DRAIN_SECONDS = 8
UNREAD_SECONDS = 60

MOST_SOCKET_BYTES = 8 * MOST_CLIENT_BYTES
"""A message that is merely too long is refused with a reason. Past this, its socket is closed."""

log = structlog.get_logger()


def run(
    listener: socket.socket, settings: Settings, find_game: GameFinder, games: Sequence[GameInfo]
) -> None:
    """Prints the address, and serves until SIGINT or SIGTERM."""

    async def serve() -> None:
        async with open_server(settings, find_game, games) as server:
            # Uvicorn raises the signal again once it has drained, before the store is closed.
            for stop in signal.SIGINT, signal.SIGTERM:
                signal.signal(stop, server.handle_exit)
            print(f"Enfilade is serving at {_address(listener, settings)}", flush=True)
            await server.serve([listener])
        log.info("drained")

    start_logging(settings.log_level)
    for game in games:
        find_game(game.id).warm_up()
    _tune_interpreter()
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        runner.run(serve())


def _tune_interpreter() -> None:
    # While another thread is busy, the event loop waits this long for each turn at the GIL.
    sys.setswitchinterval(0.0005)
    # Matches are many small objects and few cycles. At its usual pace, the collector more than
    # doubles the time to load one, which a dead node's players all wait for.
    gc.freeze()
    gc.set_threshold(100_000)


def _address(listener: socket.socket, settings: Settings) -> str:
    host, port = listener.getsockname()[:2]
    local = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    if settings.public_url:
        return f"{local} (public address: {settings.public_url})"
    if host in ("0.0.0.0", "::"):
        return f"{local} (open it by this machine's address on your network, so that links work)"
    return local


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise OSError(f"{error.strerror}. Choose another --host or --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing waits for unsent data, so only the kernel can be rid of a peer that never reads.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_SECONDS * 1000)
    return listener


@asynccontextmanager
async def open_server(
    settings: Settings,
    find_game: GameFinder,
    games: Iterable[GameInfo],
    client: Path = BUILT_CLIENT,
) -> AsyncIterator[uvicorn.Server]:
    """A server that is ready to `serve`.

    Told to stop, it takes no more connections, closes each websocket with 1012 (service restart),
    and carries through the commands that are under way.
    """
    async with (
        open_store(settings.data, settings.database) as store,
        open_bus(settings.redis) as bus,
        open_node(
            find_game,
            store,
            bus,
            settings.pace,
            settings.webhooks,
            settings.bot_processes,
            settings.standby if settings.redis else 0,
        ) as node,
    ):
        config = uvicorn.Config(
            create_app(node, games, settings, client),
            ws=Line,
            ws_max_size=MOST_SOCKET_BYTES,
            ws_per_message_deflate=False,
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.trusted_proxies,
            timeout_graceful_shutdown=DRAIN_SECONDS,
        )
        yield uvicorn.Server(config)
