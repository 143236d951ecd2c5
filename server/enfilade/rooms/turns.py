"""The prompts that the server answers itself: a bot's, and one whose deadline has passed.

Each is an alarm in the store, written with the row that opens the prompt. The node that is working
on one keeps postponing it; if that node falls silent, the alarm comes due and another claims it.
Two nodes may still both answer, and then the store takes one of them.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random
from typing import Any

from enfilade.bots import find_bot
from enfilade.bots.bot import Counsel, default_picks, play
from enfilade.engine.errors import Refusal
from enfilade.engine.referee import Referee
from enfilade.rooms import metrics
from enfilade.rooms.chores import Chores
from enfilade.rooms.pace import Pace
from enfilade.rooms.room import Move, Room
from enfilade.store.interface import Store, Turn, Unavailable
from enfilade_protocol.prompts import Pick

MOST_CLAIMED = 32
MOST_THINKING = 2
LEASES_AFTER_A_FAULT = 30


class Turns:
    def __init__(
        self, store: Store, pace: Pace, chores: Chores, find_room: Callable[[str], Awaitable[Room]]
    ) -> None:
        self._store, self._pace, self._chores, self._find_room = store, pace, chores, find_room
        self._held: set[Turn] = set()
        self._thinking = asyncio.Semaphore(MOST_THINKING)

    def prompt_bots(self, room: Room) -> None:
        for seat, chair in enumerate(room.record.chairs):
            if chair.bot and chair.prompt:
                self._hold(Turn(room.match, seat, chair.prompt.id), self._pace.bot_pause)

    async def renew_and_claim(self) -> None:
        if self._held:
            await self._store.postpone(list(self._held), self._pace.lease)
        for turn in await self._store.claim(MOST_CLAIMED, self._pace.lease):
            metrics.CLAIMS.inc()
            self._hold(turn, 0)

    def _hold(self, turn: Turn, pause: float) -> None:
        if turn not in self._held:
            self._held.add(turn)
            self._chores.start(self._take(turn, pause))

    async def _take(self, turn: Turn, pause: float) -> None:
        with suppress(Unavailable):
            try:
                await asyncio.sleep(pause)
                room = await self._find_room(turn.match)
                async with self._thinking:
                    await room.settle(lambda referee: asyncio.to_thread(_answer, turn, referee))
            except Refusal as refusal:
                self._held.discard(turn)
                if refusal.code != "stale":
                    await self._store.postpone([turn], LEASES_AFTER_A_FAULT * self._pace.lease)
            finally:
                self._held.discard(turn)


def _answer(turn: Turn, referee: Referee[Any]) -> Move:
    chair = referee.state.record.chairs[turn.seat]
    if chair.prompt is None or chair.prompt.id != turn.prompt:
        raise Refusal("That decision has already been made.", "stale")
    try:
        commit = play(referee, chair.prompt, find_bot(chair.bot) if chair.bot else _pass, Random())
    except Refusal as refusal:
        raise RuntimeError("A prompt refuses its own default.") from refusal
    return Move(commit, turn.seat, commit.head.state.record.chairs[turn.seat].commands[-1])


def _pass(counsel: Counsel, _: Random) -> tuple[Pick, ...]:
    return default_picks(counsel.prompt)
