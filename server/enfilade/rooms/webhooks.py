"""Tells a player who is not at the table that it is their move, by a Discord-compatible webhook.

A reminder waits in the store. Once it is due, a node at which the player is sitting drops it. If
none does within a few polls, the first node to take it out sends it, so it goes at most once.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass

import httpx
import structlog

from enfilade.engine.conduct.clocks import unix_ms
from enfilade.engine.errors import Refusal
from enfilade.engine.state import Record
from enfilade.rooms.chores import Chores
from enfilade.rooms.pace import Pace
from enfilade.rooms.room import Room
from enfilade.store import people, reminders
from enfilade.store.interface import Store, Turn, Unavailable

PATIENCE_SECONDS = 10
POLLS_TO_OBJECT = 3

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
        pace: Pace,
        chores: Chores,
        loaded: Mapping[str, Room],
        find_room: Callable[[str], Awaitable[Room]],
    ) -> None:
        self._policy, self._store, self._pace, self._chores = policy, store, pace, chores
        self._loaded, self._find_room = loaded, find_room

    def watch(self, room: Room, before: Record | None) -> None:
        """Leaves a reminder for each person who has just been asked something."""
        for seat, chair in enumerate(room.record.chairs if self._policy.hosts else ()):
            is_new = before is None or before.chairs[seat].asked != chair.asked
            if chair.prompt and not chair.bot and is_new:
                turn = Turn(room.match, seat, chair.prompt.id)
                self._chores.start(self._leave_reminder(turn, room.holders[seat]))

    async def send_due(self) -> None:
        now = unix_ms()
        overdue = now - 1000 * POLLS_TO_OBJECT * self._pace.poll
        for turn, due in await reminders.due(self._store, now) if self._policy.hosts else ():
            room = self._loaded.get(turn.match)
            if room and room.is_attended(turn.seat):
                await reminders.take(self._store, turn)
            elif due <= overdue and await reminders.take(self._store, turn):
                self._chores.start(self._remind(turn))

    async def _leave_reminder(self, turn: Turn, holder: str) -> None:
        with suppress(Unavailable):
            if await people.webhook_for_pass(self._store, holder):
                await reminders.add(self._store, turn, unix_ms() + round(1000 * self._policy.wait))

    async def _remind(self, turn: Turn) -> None:
        with suppress(Unavailable, Refusal):
            room = await self._find_room(turn.match)
            await room.refresh()
            chair = room.record.chairs[turn.seat]
            if chair.prompt is None or chair.prompt.id != turn.prompt or chair.bot:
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
