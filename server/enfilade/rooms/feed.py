"""Fan-out: each frame is encoded once, and queued for every socket of its audience."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import Literal

from enfilade.engine.projection import PROJECTION_VERSION
from enfilade_protocol.codec import encode, pack, unpack
from enfilade_protocol.messages import Frame, Resume, Snapshot
from enfilade_protocol.narration import Narration

FRAMES_KEPT = 64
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


class Feed:
    """One audience: its sockets, the story that it has been told, and its last few frames."""

    def __init__(self, n: int, story: Iterable[Narration]) -> None:
        self.outboxes: set[Outbox] = set()
        self._story = [pack(tuple(story))]
        """Packed, it takes a tenth of the memory."""
        self._n = n
        self._recent: deque[bytes] = deque(maxlen=FRAMES_KEPT)

    def show(self, frame: Frame) -> None:
        data = encode(frame)
        self._n = frame.n
        self._recent.append(data)
        if frame.events:
            self._story.append(pack(frame.events))
        self.send(data)

    def send(self, data: bytes) -> None:
        for outbox in self.outboxes:
            outbox.put(data)

    def with_story(self, snapshot: Snapshot) -> bytes:
        events = tuple(event for told in self._story for event in unpack(told))
        return encode(replace(snapshot, events=events))

    def missed(self, resume: Resume | None) -> list[bytes] | None:
        """The frames that a returning client lacks, or None if it must start afresh."""
        if resume is None or resume.projection != PROJECTION_VERSION:
            return None
        first = len(self._recent) - (self._n - resume.n)
        return list(self._recent)[first:] if 0 <= first <= len(self._recent) else None
