"""Right of way on a node's event loop: appends, then commands, then enquiries."""

import asyncio
from collections import deque
from contextlib import suppress

MOST_YIELDED_SECONDS = 0.05
"""The longest that an enquiry gives way."""


class Traffic:
    """Says when the rules may run. Use it with `with` around an append.

    An append needs the loop or the GIL a dozen more times, each very briefly. If the rules ran in
    between, it would wait for them every time.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._appends = 0
        self._commands: deque[asyncio.Future[None]] = deque()
        self._enquiries: deque[asyncio.Future[None]] = deque()
        self._looking = False

    def __enter__(self) -> None:
        self._appends += 1

    def __exit__(self, *_: object) -> None:
        self._appends -= 1
        self._look_soon()

    def admit_command(self) -> asyncio.Future[None]:
        """All that wait go together, and so share a flush of the disk."""
        return self._join(self._commands)

    async def admit_enquiry(self) -> None:
        """One goes at a time, so that a command never waits for more than one."""
        with suppress(TimeoutError):
            async with asyncio.timeout(MOST_YIELDED_SECONDS):
                await self._join(self._enquiries)

    def _join(self, queue: deque[asyncio.Future[None]]) -> asyncio.Future[None]:
        queue.append(turn := self._loop.create_future())
        self._look_soon()
        return turn

    def _look_soon(self) -> None:
        if not (self._looking or self._appends) and (self._commands or self._enquiries):
            self._looking = True
            self._loop.call_soon(self._admit)

    def _admit(self) -> None:
        self._looking = False
        if not self._appends:
            queue = self._commands or self._enquiries
            for _ in range(len(self._commands) or 1):
                if not (turn := queue.popleft()).done():
                    turn.set_result(None)
            self._look_soon()
