"""When a node collects its garbage, and gives memory back to the system."""

import ctypes
import gc
import platform
from collections.abc import Sized

FEW_MATCHES = 100
"""Their young objects take at most a tenth of a second to search, and most die unsearched."""
MOST_GROWTH = 10_000_000
"""In objects. Some of them may be old cycles, which only a full collection finds."""


class Collector:
    """Python's own pace goes by how many more objects there are, but commands mostly replace them.

    So 1,000 matches would gather young objects for a minute, and then stop for most of a second.
    """

    def __init__(self, matches: Sized) -> None:
        self._matches = matches
        self._growth = self._unloaded = 0

    async def collect_young(self) -> None:
        if len(self._matches) > FEW_MATCHES:
            self._growth += gc.get_count()[0] - gc.collect(1)
        if self._growth > MOST_GROWTH:
            self._give_back()

    def note_unloaded(self, count: int) -> None:
        """A full collection takes time for each match that stays, so it waits for more to go."""
        self._unloaded += count
        if self._unloaded > len(self._matches):
            self._give_back()

    def _give_back(self) -> None:
        self._growth = self._unloaded = 0
        gc.collect()
        if platform.libc_ver()[0] == "glibc":
            ctypes.CDLL(None).malloc_trim(0)
