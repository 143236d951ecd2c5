"""Right of way on a node's event loop: appends, then commands, then enquiries."""

import asyncio
from collections import deque

SLOW_SECONDS = 0.002
"""An append that takes longer is only waiting for the store, and holds up no enquiry."""
MOST_YIELDED_SECONDS = 0.25
"""After this an enquiry goes with the commands, or an overloaded node would never answer it."""
TURNS_BETWEEN = 8
"""Of the loop, between two enquiries: enough for a command to arrive, or for an append to end."""

_Queue = deque[tuple[float, asyncio.Future[None]]]
"""Those who wait, each with the time at which it came."""


class Traffic:
    """Says when the rules may run. Use it with `with` around an append.

    An append needs the loop or the GIL a dozen more times, each very briefly. If the rules ran in
    between, it would wait for them every time.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._appends = 0
        self._hurrying: asyncio.TimerHandle | None = None
        self._commands: _Queue = deque()
        self._enquiries: _Queue = deque()
        self._looking = False

    def __enter__(self) -> None:
        if not self._appends:
            self._hurrying = self._loop.call_later(SLOW_SECONDS, self._stop_hurrying)
        self._appends += 1

    def __exit__(self, *_: object) -> None:
        self._appends -= 1
        if not self._appends:
            self._stop_hurrying()

    def admit_command(self) -> asyncio.Future[None]:
        """All that wait go together, and so share a flush of the disk."""
        return self._join(self._commands)

    def admit_enquiry(self) -> asyncio.Future[None]:
        """One goes at a time, so that a command never waits for more than one."""
        return self._join(self._enquiries)

    def _join(self, queue: _Queue) -> asyncio.Future[None]:
        queue.append((self._loop.time(), turn := self._loop.create_future()))
        self._look_soon()
        return turn

    def _stop_hurrying(self) -> None:
        if self._hurrying:
            self._hurrying.cancel()
        self._hurrying = None
        self._look_soon()

    def _look_soon(self, turns: int = 1) -> None:
        if not (self._looking or self._hurrying):
            self._looking = True
            self._look_after(turns)

    def _look_after(self, turns: int) -> None:
        if turns:
            self._loop.call_soon(self._look_after, turns - 1)
        else:
            self._admit()

    def _admit(self) -> None:
        self._looking = False
        if self._hurrying:
            return
        if self._commands and not self._appends:
            overdue = self._loop.time() - MOST_YIELDED_SECONDS
            while self._enquiries and self._enquiries[0][0] <= overdue:
                _let_go(self._enquiries)
            while self._commands:
                _let_go(self._commands)
        elif self._enquiries:
            _let_go(self._enquiries)
        if self._enquiries:
            self._look_soon(TURNS_BETWEEN)


def _let_go(queue: _Queue) -> None:
    _, turn = queue.popleft()
    if not turn.done():
        turn.set_result(None)
