"""Tells a player who is not at the table that it is their move, by a Discord-compatible webhook."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

import httpx
import structlog

from enfilade.engine.errors import Refusal
from enfilade.engine.state import Record
from enfilade.rooms.chores import Chores
from enfilade.rooms.room import Room
from enfilade.store import people
from enfilade.store.interface import Store, Turn, Unavailable

PATIENCE_SECONDS = 10

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class WebhookPolicy:
    """The operator's `hosts` are names, for HTTPS, or whole origins. With none, nothing is sent."""

    hosts: Collection[str] = ()
    wait: float = 60
    public_url: str | None = None

    def check(self, url: str) -> None:
        if not self.hosts:
            raise Refusal("This server sends no webhooks.", "forbidden")
        allowed = {_origin(host if "://" in host else f"https://{host}") for host in self.hosts}
        if _origin(url) not in allowed - {None}:
            raise Refusal(f"A webhook must be a URL at {' or '.join(self.hosts)}.", "forbidden")


def _origin(text: str) -> tuple[str, bytes] | None:
    """By the very parser that will send to it."""
    try:
        url = httpx.URL(text)
    except (httpx.InvalidURL, UnicodeError):
        return None
    return None if url.userinfo else (url.scheme, url.netloc)


class Webhooks:
    def __init__(
        self,
        policy: WebhookPolicy,
        store: Store,
        chores: Chores,
        find_room: Callable[[str], Awaitable[Room]],
    ) -> None:
        self._policy, self._store, self._chores, self._find_room = policy, store, chores, find_room

    def watch(self, room: Room, before: Record | None) -> None:
        """Only the node that opens a prompt watches it, so it is told of at most once."""
        for seat, chair in enumerate(room.record.chairs if self._policy.hosts else ()):
            is_new = before is None or before.chairs[seat].asked != chair.asked
            if chair.prompt and not chair.bot and is_new:
                self._chores.start(self._remind(Turn(room.match, seat, chair.prompt.id)))

    async def _remind(self, turn: Turn) -> None:
        await asyncio.sleep(self._policy.wait)
        with suppress(Unavailable, Refusal):
            room = await self._find_room(turn.match)
            chair = room.record.chairs[turn.seat]
            waits = chair.prompt and chair.prompt.id == turn.prompt and not chair.bot
            if not waits or room.is_attended(turn.seat):
                return
            if url := await people.webhook_for_pass(self._store, room.holders[turn.seat]):
                self._policy.check(url)
                await self._post(url, room)

    async def _post(self, url: str, room: Room) -> None:
        """The message holds nothing that a player wrote, and the reply's body is never read."""
        link = self._policy.public_url and f" {self._policy.public_url}/m/{room.match}"
        message = {
            "content": f"Your move in {room.game.info.title}.{link or ''}",
            "allowed_mentions": {"parse": []},
        }
        # Making a client reads the system's certificates.
        client = await asyncio.to_thread(httpx.AsyncClient, follow_redirects=False, trust_env=False)
        try:
            async with (
                client,
                asyncio.timeout(PATIENCE_SECONDS),
                client.stream("POST", url, json=message) as response,
            ):
                response.raise_for_status()
        except (httpx.HTTPError, TimeoutError) as error:
            log.warning("webhook_failed", match=room.match, reason=type(error).__name__)
