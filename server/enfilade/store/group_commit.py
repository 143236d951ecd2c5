"""Appends that arrive while the disk is busy share its next flush."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence

from enfilade.store.interface import Append

MOST_PER_BATCH = 256

BatchWriter = Callable[[Sequence[Append]], Awaitable[Collection[str]]]
"""Writes at most one row for each match, and names the matches whose row went in."""

_Waiter = tuple[Append, asyncio.Future[bool]]


class GroupCommit:
    def __init__(self, write: BatchWriter) -> None:
        self._write = write
        self._waiting: list[_Waiter] = []
        self._flushing: asyncio.Task[None] | None = None

    async def append(self, append: Append) -> bool:
        outcome: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((append, outcome))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        return await outcome

    async def _flush(self) -> None:
        while self._waiting:
            batch = self._take_batch()
            try:
                written = await self._write([append for append, _ in batch])
            except Exception as error:
                for _, outcome in batch:
                    if not outcome.cancelled():
                        outcome.set_exception(error)
            else:
                for append, outcome in batch:
                    if not outcome.cancelled():
                        outcome.set_result(append.match in written)

    def _take_batch(self) -> list[_Waiter]:
        """Sorted by match, so that two nodes' batches take their locks in the same order."""
        batch: dict[str, _Waiter] = {}
        waiting, self._waiting = self._waiting, []
        for append, outcome in waiting:
            if append.match in batch or len(batch) == MOST_PER_BATCH:
                self._waiting.append((append, outcome))
            else:
                batch[append.match] = append, outcome
        return [batch[match] for match in sorted(batch)]
