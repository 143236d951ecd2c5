"""The bus between nodes: one Redis channel, which carries match ids and lengths and no events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import structlog
from pydantic import TypeAdapter, ValidationError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from enfilade.rooms.bus import Bus, LocalBus, Notice, Subscriber
from enfilade.rooms.chores import Chores

CHANNEL = "enfilade:moved:2"
PATIENCE_SECONDS = 2.0
RETRY_SECONDS = 0.25

_NOTICES = TypeAdapter(list[Notice])

log = structlog.get_logger()


@asynccontextmanager
async def open_bus(url: str | None) -> AsyncIterator[Bus]:
    """Redis if there is a URL for it, whether or not it answers yet."""
    if url is None:
        yield LocalBus()
        return
    client = Redis.from_url(
        url,
        socket_timeout=PATIENCE_SECONDS,
        socket_connect_timeout=PATIENCE_SECONDS,
        retry=Retry(NoBackoff(), 1),
    )
    async with client, Chores() as chores:
        bus = RedisBus(client)
        chores.start(bus.keep_sending())
        chores.start(bus.keep_listening())
        yield bus


class RedisBus:
    def __init__(self, client: Redis) -> None:
        self.connected = False
        self._client = client
        self._here = LocalBus()
        self._unsent: dict[str, Notice] = {}
        self._has_unsent = asyncio.Event()

    def publish(self, notice: Notice) -> None:
        self._unsent[notice.match] = notice
        self._has_unsent.set()

    def subscribe(self, subscriber: Subscriber) -> None:
        self._here.subscribe(subscriber)

    async def keep_sending(self) -> None:
        while await self._has_unsent.wait():
            notices, self._unsent = list(self._unsent.values()), {}
            self._has_unsent.clear()
            try:
                await self._client.publish(CHANNEL, _NOTICES.dump_json(notices))
            except (RedisError, OSError):
                await asyncio.sleep(RETRY_SECONDS)

    async def keep_listening(self) -> None:
        while True:
            with suppress(RedisError, OSError):
                await self._listen()
            self._set_connected(False)
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self) -> None:
        """Returns when a ping goes unanswered."""
        async with self._client.pubsub() as subscription:
            await subscription.subscribe(CHANNEL)
            pinged = False
            while True:
                if message := await subscription.get_message(timeout=PATIENCE_SECONDS):
                    self._set_connected(True)
                    if message["type"] == "message":
                        self._deliver(message["data"])
                elif pinged:
                    return
                else:
                    await subscription.ping()
                pinged = message is None

    def _deliver(self, data: bytes) -> None:
        with suppress(ValidationError):
            for notice in _NOTICES.validate_json(data):
                self._here.publish(notice)

    def _set_connected(self, connected: bool) -> None:
        if connected != self.connected:
            log.info("redis_connected" if connected else "redis_lost")
        self.connected = connected
