"""Watching late. A gallery folds the log for itself, and takes in only rows that are old enough."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from enfilade.engine.conduct.clocks import unix_ms
from enfilade.engine.game import Game
from enfilade.engine.history import History, abridged, fold
from enfilade.engine.projection import Projection
from enfilade.engine.state import State
from enfilade.rooms.feed import Feed, Outbox
from enfilade.store.interface import Row, Store
from enfilade_protocol.base import Audience
from enfilade_protocol.logfile import read_row


@dataclass
class _Showing:
    state: State[Any]
    projection: Projection
    feed: Feed


class Gallery:
    """One audience, `delay` seconds behind. A match's first row is shown at once."""

    def __init__(
        self,
        match: str,
        game: Game[Any],
        audience: Audience,
        delay: int,
        store: Store,
        length: Callable[[], int],
    ) -> None:
        self.delay = delay
        self._match, self._game, self._audience = match, game, audience
        self._store, self._length = store, length
        self._showing: _Showing | None = None
        self._waiting: deque[Row] = deque()
        self._read = 0
        self._lock = asyncio.Lock()

    async def enter(self, outbox: Outbox, welcome: bytes) -> None:
        async with self._lock:
            showing = self._showing = self._showing or await self._open()
            await self._advance(showing)
            outbox.put(welcome)
            outbox.put(showing.feed.opening(lambda: showing.projection.snapshot(self._audience)))
            showing.feed.outboxes.add(outbox)

    def leave(self, outbox: Outbox) -> None:
        if self._showing:
            self._showing.feed.outboxes.discard(outbox)

    async def advance(self) -> None:
        if self._showing and not self._lock.locked():
            async with self._lock:
                await self._advance(self._showing)

    async def _open(self) -> _Showing:
        waiting = deque(await self._store.rows(self._match))
        read, shown = len(waiting), [waiting.popleft()]
        while waiting and self._is_due(waiting[0]):
            shown.append(waiting.popleft())
        showing = await asyncio.to_thread(self._fold, shown)
        self._waiting, self._read = waiting, read
        return showing

    def _fold(self, rows: list[Row]) -> _Showing:
        history = History(lambda _: self._game, abridged(row.events for row in rows))
        projection = Projection.at(self._game, (self._audience,), history.state)
        feed = Feed(projection.counts[self._audience], history.story(self._audience))
        return _Showing(history.state, projection, feed)

    async def _advance(self, showing: _Showing) -> None:
        if self._read < self._length():
            rows = await self._store.rows(self._match, self._read)
            self._waiting += rows
            self._read += len(rows)
        while self._waiting and self._is_due(self._waiting[0]):
            entries = read_row(self._waiting.popleft().events)
            moments = list(fold(self._game, showing.state, entries))
            showing.state = moments[-1].state
            showing.projection, frames = showing.projection.after(moments)
            for frame in frames.values():
                showing.feed.show(frame)
            await asyncio.sleep(0)

    def _is_due(self, row: Row) -> bool:
        return row.written + 1000 * self.delay <= unix_ms()
