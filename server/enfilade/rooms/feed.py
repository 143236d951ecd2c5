"""Fan-out: each frame is encoded once, and queued for every socket of its audience."""

import asyncio
import zlib
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Literal

from enfilade.engine.projection import PROJECTION_VERSION
from enfilade_protocol.codec import encode, pack, unpack
from enfilade_protocol.messages import Frame, Resume, Snapshot
from enfilade_protocol.narration import Narration

FRAMES_KEPT = 32
MOST_QUEUED = 256


class Outbox:
    """One socket's unsent messages. A reader gets no more once it is `closed`: "stalled", by being
    too far behind, or "dismissed", by losing its seat."""

    def __init__(self) -> None:
        self.closed: asyncio.Future[Literal["stalled", "dismissed"]] = asyncio.Future()
        self._queue: deque[bytes] = deque()
        self._filled: asyncio.Future[None] | None = None

    def put(self, data: bytes) -> None:
        if len(self._queue) == MOST_QUEUED:
            self.close("stalled")
        elif not self.closed.done():
            self._queue.append(data)
            if self._filled and not self._filled.done():
                self._filled.set_result(None)

    def close(self, why: Literal["stalled", "dismissed"]) -> None:
        if not self.closed.done():
            self.closed.set_result(why)

    async def deliver(self, send: Callable[[bytes], Awaitable[None]]) -> None:
        """Sends each message as it comes, for ever."""
        loop = asyncio.get_running_loop()
        while True:
            while self._queue:
                await send(self._queue.popleft())
            self._filled = loop.create_future()
            await self._filled


@lru_cache(maxsize=16)
def _shared(data: bytes) -> bytes:
    """Most of a match's audiences are told the same, and can keep one copy of it."""
    return data


class Feed:
    """One audience: its sockets, the story that it has been told, and its last few frames."""

    def __init__(self, n: int, story: Sequence[Narration]) -> None:
        self.outboxes: set[Outbox] = set()
        self._n = n
        self._old_story = _shared(zlib.compress(pack(story), level=1))
        self._new_story: list[bytes] = []
        self._recent: deque[bytes] = deque(maxlen=FRAMES_KEPT)
        self._opening: bytes | None = None

    def show(self, frame: Frame) -> None:
        data = _shared(encode(frame))
        self._n, self._opening = frame.n, None
        self._recent.append(data)
        if frame.events:
            self._new_story.append(_shared(pack(frame.events)))
        self.send(data)

    def send(self, data: bytes) -> None:
        for outbox in self.outboxes:
            outbox.put(data)

    def opening(self, snapshot: Callable[[], Snapshot]) -> bytes:
        """The snapshot with the story so far, made once for all who arrive between two frames."""
        if self._opening is None:
            told = zlib.decompress(self._old_story), *self._new_story
            events = tuple(chain.from_iterable(map(unpack, told)))
            self._opening = encode(replace(snapshot(), events=events))
        return self._opening

    def missed(self, resume: Resume | None) -> list[bytes] | None:
        """The frames that a returning client lacks, or None if it must start afresh."""
        if resume is None or resume.projection != PROJECTION_VERSION:
            return None
        first = len(self._recent) - (self._n - resume.n)
        return list(self._recent)[first:] if 0 <= first <= len(self._recent) else None
