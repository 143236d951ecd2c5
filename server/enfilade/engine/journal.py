"""Where a running step's events go: onto the state, and either out or against the log."""

from collections import deque
from collections.abc import Iterable
from typing import Generic

from enfilade.engine.dice import Dice, DiceSource
from enfilade.engine.errors import Divergence
from enfilade.engine.events import Event, Moment
from enfilade.engine.match_events import Drawn, Redrawn
from enfilade.engine.state import State, Stream, T


class Journal(Generic[T]):
    """While `recorded` events remain, the step is being resumed and must repeat them.

    `spare` dice, from a step that was rewound, are used before fresh ones for as long as they fit.
    """

    def __init__(self, state: State[T], dice: DiceSource, recorded: Iterable[Event] = ()) -> None:
        self.state = state
        self.recorded = deque(recorded)
        self.spare: deque[Dice] = deque()
        self._dice = dice
        self._written: list[Moment] = []

    def emit(self, event: Event) -> None:
        self.state = event.reduce(self.state)
        if not self.recorded:
            self._written.append(Moment(event, self.state))
        elif (expected := self.recorded.popleft()) != event:
            raise Divergence(f"The log has {_name(expected)}, unlike the step's {_name(event)}.")

    def take(self) -> list[Moment]:
        """The new events since the last call."""
        written, self._written = self._written, []
        return written

    def draw(self, stream: Stream, count: int, sides: int) -> Dice:
        def fits(dice: Dice) -> bool:
            return (dice.stream, len(dice.faces), dice.sides) == (stream, count, sides)

        head = self.recorded[0] if self.recorded else None
        event: Drawn | Redrawn
        if isinstance(head, Drawn | Redrawn) and fits(head.dice):
            event = head
        elif self.spare and fits(self.spare[0]):
            event = Redrawn(self.spare.popleft())
        else:
            self.spare.clear()
            record = self.state.record
            first = record.drawn.get(stream, 0)
            faces = tuple(self._dice(record, stream, first + n, sides) for n in range(count))
            event = Drawn(Dice(stream, first, sides, faces))
        self.emit(event)
        return event.dice


def _name(event: Event) -> str:
    """Only the type, since errors are logged and an event's fields may be secret."""
    return type(event).__name__
