"""Fan-out: each frame is encoded once, and queued for every socket of its audience."""

import asyncio
from collections import deque
from collections.abc import Iterable

from enfilade.engine.projection import PROJECTION_VERSION
from enfilade_protocol.codec import encode, pack, unpack
from enfilade_protocol.messages import Frame, Resume, Snapshot
from enfilade_protocol.narration import Narration

FRAMES_KEPT = 64
MOST_QUEUED = 256


class Outbox:
    """One socket's unsent messages. A reader gets no more once it is `stalled`, by being too far
    behind, or `dismissed`, by losing its seat."""

    def __init__(self) -> None:
        self.stalled = asyncio.Event()
        self.dismissed = asyncio.Event()
        self._queue: asyncio.Queue[bytes] = asyncio.Queue(MOST_QUEUED)

    def put(self, data: bytes) -> None:
        if self._queue.full():
            self.stalled.set()
        elif not (self.stalled.is_set() or self.dismissed.is_set()):
            self._queue.put_nowait(data)

    async def get(self) -> bytes:
        return await self._queue.get()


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
        events = [event for told in self._story for event in unpack(told)]
        return encode(snapshot.model_copy(update={"events": events}))

    def missed(self, resume: Resume | None) -> list[bytes] | None:
        """The frames that a returning client lacks, or None if it must start afresh."""
        if resume is None or resume.projection != PROJECTION_VERSION:
            return None
        first = len(self._recent) - (self._n - resume.n)
        return list(self._recent)[first:] if 0 <= first <= len(self._recent) else None
