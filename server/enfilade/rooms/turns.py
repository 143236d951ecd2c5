"""The prompts that the server answers itself: a bot's, and one whose time has run out.

Each is an alarm in the store, written with the row that opens the prompt. The node that is working
on one keeps postponing it; if that node falls silent, the alarm comes due and another claims it.
Two nodes may still both answer, and then the store takes one of them.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from math import inf
from random import Random
from typing import Any

from enfilade.bots.bot import play
from enfilade.engine.conduct.clocks import unix_ms
from enfilade.engine.errors import Refusal
from enfilade.engine.referee import Referee
from enfilade.rooms import metrics
from enfilade.rooms.chores import Chores
from enfilade.rooms.pace import Pace
from enfilade.rooms.room import Room
from enfilade.rooms.rows import Move
from enfilade.rooms.thinking import Thinkers
from enfilade.store.interface import Store, Turn, Unavailable
from enfilade_protocol.prompts import Pick, default_picks

MOST_CLAIMED = 32
LEASES_AFTER_A_FAULT = 30
OUTAGE_SECONDS = 5
"""A node that has not heard from the store for this long has been out of service."""


class Turns:
    def __init__(
        self,
        store: Store,
        pace: Pace,
        chores: Chores,
        thinkers: Thinkers,
        find_room: Callable[[str], Awaitable[Room]],
    ) -> None:
        self._store, self._pace, self._chores, self._find_room = store, pace, chores, find_room
        self._held: set[Turn] = set()
        self._thinkers = thinkers
        self._last_heard, self._serving_since = -inf, 0

    def prompt_bots(self, room: Room) -> None:
        for seat, chair in enumerate(room.record.chairs):
            if chair.bot and chair.prompt:
                self._hold(Turn(room.match, seat, chair.prompt.id), self._pace.bot_pause)

    async def renew_and_claim(self) -> None:
        if self._held:
            await self._store.postpone(list(self._held), self._pace.lease)
        claimed = await self._store.claim(MOST_CLAIMED, self._pace.lease)
        if time.monotonic() - self._last_heard > OUTAGE_SECONDS:
            self._serving_since = unix_ms()
        self._last_heard = time.monotonic()
        for turn in claimed:
            metrics.CLAIMS.inc()
            self._hold(turn, None)

    def _hold(self, turn: Turn, pause: float | None) -> None:
        """A claimed turn has no pause, and may come from a row that this node has not read."""
        if turn not in self._held:
            self._held.add(turn)
            self._chores.start(self._take(turn, pause))

    async def _take(self, turn: Turn, pause: float | None) -> None:
        with suppress(Unavailable):
            try:
                await asyncio.sleep(pause or 0)
                room = await self._find_room(turn.match)
                if pause is None:
                    await room.refresh()
                await self._answer(room, turn)
            except Refusal as refusal:
                self._held.discard(turn)
                if refusal.code != "stale":
                    await self._store.postpone([turn], LEASES_AFTER_A_FAULT * self._pace.lease)
            finally:
                self._held.discard(turn)

    async def _answer(self, room: Room, turn: Turn) -> None:
        """A bot thinks outside the match's lock, so the seat may have changed hands meanwhile."""
        chair = room.record.chairs[turn.seat]
        if chair.bot:
            picks = await self._thinkers.decide(turn, chair.bot)
            await room.settle(lambda referee: asyncio.to_thread(_play, referee, turn, picks))
        elif chair.timer and (left := chair.timer.deadline - unix_ms()) > 0:
            await self._store.postpone([turn], left / 1000)
        else:
            await room.settle(lambda referee: asyncio.to_thread(self._time_out, referee, turn))

    def _time_out(self, referee: Referee[Any], turn: Turn) -> Move:
        return Move(referee.time_out(turn.seat, turn.prompt, self._serving_since), turn.seat)


def _play(referee: Referee[Any], turn: Turn, picks: tuple[Pick, ...] | None) -> Move:
    chair = referee.state.record.chairs[turn.seat]
    if chair.prompt is None or chair.prompt.id != turn.prompt or not chair.bot:
        raise Refusal("That decision is no longer a bot's to make.", "stale")
    chosen = default_picks(chair.prompt) if picks is None else picks
    try:
        commit = play(referee, chair.prompt, lambda *_: chosen, Random())
    except Refusal as refusal:
        raise RuntimeError("A prompt refuses its own default.") from refusal
    return Move(commit, turn.seat, commit.head.state.record.chairs[turn.seat].commands.latest[-1])
