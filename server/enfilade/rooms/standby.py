"""A node with room to spare keeps up with matches that are played elsewhere.

When another node dies, its players then need not wait for their matches to be loaded.
"""

from collections.abc import Awaitable, Callable, Collection

from enfilade.engine.conduct.clocks import unix_ms
from enfilade.engine.errors import Refusal
from enfilade.rooms.pace import Pace
from enfilade.store import lobby
from enfilade.store.interface import Store


class Standby:
    def __init__(
        self,
        store: Store,
        pace: Pace,
        most: int,
        loaded: Collection[str],
        load: Callable[[str], Awaitable[object]],
    ) -> None:
        self._store, self._pace, self._most = store, pace, most
        self._loaded, self._load = loaded, load
        self._unreadable: set[str] = set()

    async def fill(self) -> None:
        """Loads one match at a time, until the node holds `most`, its own included."""
        if len(self._loaded) >= self._most:
            return
        since = unix_ms() - round(1000 * self._pace.idle)
        for match in await lobby.played_since(self._store, since, self._most):
            known = match in self._loaded or match in self._unreadable
            if not known and len(self._loaded) < self._most:
                try:
                    await self._load(match)
                except Refusal:
                    self._unreadable.add(match)
