"""The end of a log: enough to append to it, and to take up its open step."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from enfilade.engine.events import Event, EventCodec, Moment
from enfilade.engine.match_events import StepBegan
from enfilade.engine.state import State, T
from enfilade_protocol.logfile import FIRST_LINK, Entry, write_entry


@dataclass(frozen=True, slots=True)
class Head(Generic[T]):
    """`seq` and `n` number the next command and the next event."""

    state: State[T]
    seq: int = 0
    n: int = 0
    link: str = FIRST_LINK
    before_step: State[T] | None = None
    step_events: tuple[Event, ...] = ()

    def write(self, moments: Sequence[Moment], codec: EventCodec) -> tuple["Head[T]", bytes]:
        """The head after one more command, and the row that stores its events."""
        link, lines = self.link, []
        for n, (event, _) in enumerate(moments, self.n):
            name = type(event).__name__
            line, link = write_entry(link, n, self.seq, name, event.VERSION, codec.dump(event))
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
