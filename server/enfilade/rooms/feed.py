"""Fan-out: each frame is encoded once, and queued for every socket of its audience."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Protocol

from isal import isal_zlib as zlib

from enfilade.engine.projection import PROJECTION_VERSION
from enfilade_protocol.codec import encode, pack, unpack
from enfilade_protocol.messages import Frame, Resume, Snapshot
from enfilade_protocol.narration import Narration

FRAMES_KEPT = 16
CHAPTER = 32
"""A story is kept deflated, in parts of at least so many lines."""


class Outbox(Protocol):
    """One socket, as a room writes to it."""

    def put(self, data: bytes) -> None:
        """Never waits: a reader that is too far behind is dropped."""

    def dismiss(self) -> None:
        """The socket's seat has gone to someone else."""


@lru_cache(maxsize=16)
def _shared(data: bytes) -> bytes:
    """Most of a match's audiences are told the same, and can keep one copy of it."""
    return data


def _chapter(lines: Sequence[Narration]) -> bytes:
    return _shared(zlib.compress(pack(lines), level=1))


class Feed:
    """One audience: its sockets, the story that it has been told, and its last few frames."""

    def __init__(self, n: int, story: Sequence[Narration]) -> None:
        self.outboxes: set[Outbox] = set()
        self._n = n
        self._chapters = [_chapter(story)]
        self._latest: list[Narration] = []
        self._recent: deque[bytes] = deque(maxlen=FRAMES_KEPT)
        self._opening: bytes | None = None

    def show(self, frame: Frame) -> None:
        data = _shared(encode(frame))
        self._n, self._opening = frame.n, None
        self._recent.append(data)
        self.send(data)
        self._latest += frame.events
        if len(self._latest) >= CHAPTER:
            self._chapters.append(_chapter(self._latest))
            self._latest = []

    def send(self, data: bytes) -> None:
        for outbox in self.outboxes:
            outbox.put(data)

    def opening(self, snapshot: Callable[[], Snapshot]) -> bytes:
        """The snapshot with the story so far, made once for all who arrive between two frames."""
        if self._opening is None:
            chapters = (unpack(zlib.decompress(each)) for each in self._chapters)
            events = tuple(chain(*chapters, self._latest))
            self._opening = encode(snapshot().changed(events=events))
        return self._opening

    def missed(self, resume: Resume | None) -> list[bytes] | None:
        """The frames that a returning client lacks, or None if it must start afresh."""
        if resume is None or resume.projection != PROJECTION_VERSION:
            return None
        first = len(self._recent) - (self._n - resume.n)
        return list(self._recent)[first:] if 0 <= first <= len(self._recent) else None
