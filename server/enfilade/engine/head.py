"""The end of a log: enough to append to it, and to take up its open step."""

from collections.abc import Sequence
from typing import Generic

from enfilade.engine.events import Event, Moment
from enfilade.engine.match_events import StepBegan
from enfilade.engine.state import Frozen, State, T
from enfilade_protocol.logfile import FIRST_LINK, Entry, write_entry


class Head(Frozen, Generic[T], frozen=True):
    """`seq` and `n` number the next command and the next event."""

    state: State[T]
    seq: int = 0
    n: int = 0
    link: str = FIRST_LINK
    before_step: State[T] | None = None
    step_events: tuple[Event, ...] = ()

    def write(self, moments: Sequence[Moment]) -> tuple["Head[T]", bytes]:
        """The head after one more command, and the row that stores its events."""
        link, lines = self.link, []
        for n, (event, _) in enumerate(moments, self.n):
            line, link = write_entry(link, n, self.seq, type(event).__name__, event.VERSION, event)
            lines.append(line)
        return self._after(moments, self.seq + 1, link), b"".join(lines)

    def read(self, moments: Sequence[Moment], last: Entry) -> "Head[T]":
        """The head after events that are already stored."""
        return self._after(moments, last.seq + 1, last.hash)

    def _after(self, moments: Sequence[Moment], seq: int, link: str) -> "Head[T]":
        state, before_step, step_events = self.state, self.before_step, list(self.step_events)
        for event, after in moments:
            if isinstance(event, StepBegan):
                before_step, step_events = state, []
            step_events.append(event)
            state = after
        return Head(state, seq, self.n + len(moments), link, before_step, tuple(step_events))
