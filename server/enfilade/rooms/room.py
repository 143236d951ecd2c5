"""One live match on one node. The store decides the order of its commands; this is a cache."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import structlog

from enfilade.engine.errors import NewerRules, Refusal
from enfilade.engine.game import GameFinder
from enfilade.engine.history import History
from enfilade.engine.projection import PROJECTION_VERSION
from enfilade.engine.referee import Commit, Referee
from enfilade.engine.state import Record
from enfilade.rooms import metrics
from enfilade.rooms.feed import Feed, Outbox
from enfilade.rooms.pace import Pace
from enfilade.store.interface import Append, Keys, Row, Store, Unavailable
from enfilade_protocol.base import Audience
from enfilade_protocol.codec import encode
from enfilade_protocol.logfile import read_row
from enfilade_protocol.messages import Command, Frame, Paused, Resume, Welcome

R = TypeVar("R")

FAULT = "The server met a fault in its rules, so the match is paused. Nothing has been lost."

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Move:
    """A commit that is not stored yet, with the seat that it comes from or that it fills."""

    commit: Commit[Any]
    seat: int | None = None
    command: str | None = None
    credential: bytes | None = None

    @property
    def row(self) -> Row:
        return Row(self.commit.seq, self.commit.row, self.seat, self.command, self.credential)


Proposal = Callable[[Referee[Any]], Awaitable[Move | None]]
"""Gives a move on the match as it stands, or None if none is needed. It may be asked again."""


def read_history(find_game: GameFinder, rows: Sequence[Row]) -> History:
    return History(find_game, [entry for row in rows for entry in read_row(row.events)])


class Room:
    """Its lock is the match's queue: the referee is used by one caller at a time, in order.

    A caller must not be cancelled while others still use the room, or a thread could outlive
    its turn at the lock.
    """

    def __init__(
        self,
        match: str,
        keys: Keys,
        history: History,
        store: Store,
        pace: Pace,
        on_append: Callable[["Room"], None],
    ) -> None:
        self.match = match
        self.keys = keys
        self.paused: str | None = None
        self._store, self._pace, self._on_append = store, pace, on_append
        self._referee = Referee.load(history, keys.seed)
        self._feeds = {
            audience: Feed(self.record.frames_shown.get(audience, 0), history.story(audience))
            for audience in self.record.audiences
        }
        self._lock = asyncio.Lock()
        self._last_used = time.monotonic()

    @property
    def record(self) -> Record:
        return self._referee.state.record

    @property
    def length(self) -> int:
        return self._referee.next_seq

    @property
    def idle_seconds(self) -> float:
        if self._lock.locked() or any(feed.outboxes for feed in self._feeds.values()):
            return 0
        return time.monotonic() - self._last_used

    def touch(self) -> None:
        self._last_used = time.monotonic()

    async def enter(self, outbox: Outbox, seat: int | None, resume: Resume | None) -> None:
        """Welcomes a socket, brings it up to date, and from then on sends it every frame."""
        audience: Audience = "spectator" if seat is None else seat
        feed = self._feeds[audience]
        async with self._exclusively():
            await self._catch_up()
            backlog = feed.missed(resume)
            if backlog is None:
                backlog = [encode(self._referee.snapshot(audience, tuple(feed.story)))]
            if self.paused:
                backlog.append(encode(Paused(reason=self.paused)))
            for data in encode(Welcome(projection=PROJECTION_VERSION, seat=seat)), *backlog:
                outbox.put(data)
            feed.outboxes.add(outbox)

    def leave(self, outbox: Outbox) -> None:
        self.touch()
        for feed in self._feeds.values():
            feed.outboxes.discard(outbox)

    async def command(self, seat: int, command: Command) -> None:
        """Returns once the command is in the log, whether by this call or an earlier one."""

        async def judge(referee: Referee[Any]) -> Move | None:
            commit = referee.judge(seat, command)
            return Move(commit, seat, command.id) if commit else None

        await self.settle(judge)

    async def consult(self, question: Callable[[Referee[Any]], R]) -> R:
        """Asks the referee something that changes nothing, off the event loop."""
        async with self._exclusively():
            return await asyncio.to_thread(question, self._referee)

    async def settle(self, propose: Proposal) -> None:
        """Appends the proposal's move. If another node was first, it catches up and asks again."""
        async with self._exclusively():
            while True:
                try:
                    with self._pausing_on_faults():
                        replayed = self._referee.resume()
                        move = Move(replayed) if replayed else await propose(self._referee)
                except Refusal:
                    if await self._catch_up():
                        continue
                    raise
                if move is None or (await self._append(move) and not replayed):
                    return

    async def take_up(self) -> None:
        """Resumes the open step, which later rules may have to play again."""

        async def nothing(_: Referee[Any]) -> None:
            return None

        await self.settle(nothing)

    async def refresh(self) -> None:
        """Takes in whatever other nodes have written."""
        async with self._lock:
            await self._catch_up()

    @asynccontextmanager
    async def _exclusively(self) -> AsyncIterator[None]:
        async with self._lock:
            try:
                yield
            finally:
                self.touch()

    async def _append(self, move: Move) -> bool:
        commit = move.commit
        alarms = self._pace.alarms(commit.head.state.record)
        with metrics.APPENDS.time():
            written = await self._store.append(Append(self.match, move.row, alarms))
        if written:
            self._referee.confirm(commit)
            self._show(commit.frames)
            self._on_append(self)
        else:
            metrics.CONFLICTS.inc()
            if not await self._catch_up():
                raise Unavailable(f"The store has lost rows of match {self.match}.")
        return written

    async def _catch_up(self) -> bool:
        rows = await self._store.rows(self.match, self.length)
        for row in rows:
            with self._pausing_on_faults():
                self._show(self._referee.follow(read_row(row.events)))
            await asyncio.sleep(0)
        return bool(rows)

    def _show(self, frames: dict[Audience, Frame]) -> None:
        self.paused = None
        for audience, frame in frames.items():
            self._feeds[audience].show(frame)

    @contextmanager
    def _pausing_on_faults(self) -> Iterator[None]:
        """The last commit stands. An error's own words could hold a secret, so are not sent."""
        try:
            yield
        except (Refusal, Unavailable):
            raise
        except Exception as error:
            reason = str(error) if isinstance(error, NewerRules) else FAULT
            if self.paused != reason:
                self.paused = reason
                metrics.PAUSES.inc()
                log.error("match_paused", match=self.match, seq=self.length, exc_info=error)
                for feed in self._feeds.values():
                    feed.send(encode(Paused(reason=reason)))
            raise Refusal(reason) from None
