"""The end of a log: enough to append to it, and to take up its open step."""

from collections.abc import Sequence
from typing import Generic

from enfilade.engine.events import Event, Moment
from enfilade.engine.match_events import StepBegan
from enfilade.engine.state import Frozen, State, T
from enfilade_protocol.logfile import FIRST_LINK, AnyEntry, write_entry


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

    def read(self, moments: Sequence[Moment], last: AnyEntry) -> "Head[T]":
        """The head after events that are already stored."""
        return self._after(moments, last.seq + 1, last.hash)

    def _after(self, moments: Sequence[Moment], seq: int, link: str) -> "Head[T]":
        before_step, earlier, began = self.before_step, self.step_events, 0
        for began in reversed(range(len(moments))):
            if isinstance(moments[began].event, StepBegan):
                before_step, earlier = moments[began - 1].state if began else self.state, ()
                break
        step_events = (*earlier, *[event for event, _ in moments[began:]])
        return Head(moments[-1].state, seq, self.n + len(moments), link, before_step, step_events)
