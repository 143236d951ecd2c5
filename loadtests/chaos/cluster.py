"""Three nodes, their Postgres and their Redis, with a network in front that can be cut."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass

from tests.harness.services import ONE_BIG_CLIENT, NodeProcess, Postgres, Redis

NODES = 3


class Relay:
    """Carries clients' TCP connections to one node."""

    def __init__(self, node: NodeProcess) -> None:
        self.node = node
        self.url = ""
        self._lines: set[asyncio.StreamWriter] = set()
        self._muted: set[asyncio.StreamWriter] = set()

    async def open(self) -> asyncio.Server:
        server = await asyncio.start_server(self._carry, "127.0.0.1")
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        return server

    async def cut(self, after: float) -> None:
        """Commands still get through for a while, but their replies are lost. Then all is."""
        self._muted = set(self._lines)
        await asyncio.sleep(after)
        for line in self._muted:
            line.transport.abort()

    async def _carry(self, reader: asyncio.StreamReader, client: asyncio.StreamWriter) -> None:
        self._lines.add(client)
        with suppress(OSError):
            replies, node = await asyncio.open_connection("127.0.0.1", self.node.port)
            await asyncio.gather(self._pump(reader, node), self._pump(replies, client))
        self._lines.discard(client)
        client.close()

    async def _pump(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while (data := await source.read(2**16)) and not sink.is_closing():
                if sink not in self._muted:
                    sink.write(data)
        sink.close()


@dataclass(frozen=True)
class Cluster:
    postgres: Postgres
    database: str
    redis: Redis
    relays: list[Relay]


@asynccontextmanager
async def open_cluster(bot_pause: float) -> AsyncIterator[Cluster]:
    async with AsyncExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres(fsync="on")), stack.enter_context(Redis())
        database = postgres.create_database()
        settings = {
            "database": database,
            "redis": redis.url,
            "bot_pause": bot_pause,
            **ONE_BIG_CLIENT,
        }
        nodes = [NodeProcess("enfilade.cli", "serve", **settings) for _ in range(NODES)]
        # They start together, on an empty database, and so race to migrate it.
        starts = (asyncio.to_thread(stack.enter_context, node) for node in nodes)
        for outcome in await asyncio.gather(*starts, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome
        relays = [Relay(node) for node in nodes]
        for relay in relays:
            stack.callback((await relay.open()).close)
        yield Cluster(postgres, database, redis, relays)
