"""What an event is, and how events are stored and read back."""

from collections.abc import Iterable
from functools import lru_cache
from types import ModuleType
from typing import Any, ClassVar, Generic, NamedTuple

from msgspec import json
from pydantic import TypeAdapter, ValidationError

from enfilade.engine.state import State, T
from enfilade.engine.viewer import Viewer
from enfilade_protocol.base import explain
from enfilade_protocol.logfile import AnyEntry, LogError, Skimmed
from enfilade_protocol.narration import Narration

SHORT_BYTES = 40
"""Most events this short come again and again, and need be read only once."""


class Event:
    """A fact with its results, as a frozen dataclass. Its class's name is its stored type.

    To change an event's fields, raise `VERSION` and teach `upcast` the version before.
    """

    __slots__ = ()
    VERSION: ClassVar[int] = 1

    @classmethod
    def upcast(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        """Stored data of `version`, as the next version has it."""
        raise LogError(f"There is no version {version} of {cls.__name__}.")

    def reduce(self, state: State[T]) -> State[T]:
        """The state after this event. Pure, and free of rules, dice, clocks and geometry."""
        return state

    def tell(self, state: State[Any], viewer: Viewer) -> Narration | None:
        """What an audience hears, given the state after the event. By default, nothing."""
        return None


class Aside(Event):
    """An event that may come while a step waits, and that the step does not repeat."""

    __slots__ = ()


class TableEvent(Event, Generic[T]):
    """An event of a game, which sees and changes only that game's table."""

    __slots__ = ()

    def apply(self, table: T) -> T:
        return table

    def narrate(self, table: T, viewer: Viewer) -> Narration | None:
        return None

    def reduce(self, state: State[Any]) -> State[Any]:
        return State(self.apply(state.table), state.record, state.checkpoints, state.step)

    def tell(self, state: State[Any], viewer: Viewer) -> Narration | None:
        return self.narrate(state.table, viewer)


class Moment(NamedTuple):
    """An event, and the state that it led to."""

    event: Event
    state: State[Any]


def events_in(*modules: ModuleType) -> tuple[type[Event], ...]:
    """The events that these modules define."""
    return tuple(
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type)
        and issubclass(member, Event)
        and member.__module__ == module.__name__
    )


class EventCodec:
    """Turns stored data of any version into one game's events."""

    def __init__(self, events: Iterable[type[Event]]) -> None:
        self._types: dict[str, tuple[type[Event], TypeAdapter[Event]]] = {}
        for event in events:
            if event.__name__ in self._types:
                raise TypeError(f"Two events are called {event.__name__}.")
            self._types[event.__name__] = event, TypeAdapter(event)

    def load(self, entry: AnyEntry) -> Event:
        if entry.type not in self._types:
            raise LogError(f"Event {entry.n} has the unknown type {entry.type[:40]!r}.")
        event, adapter = self._types[entry.type]
        if entry.v > event.VERSION:
            raise LogError(f"Event {entry.n} ({entry.type}) was written by a later Enfilade.")
        try:
            if isinstance(entry, Skimmed) and entry.v == event.VERSION:
                text = bytes(entry.data)
                is_short = len(text) <= SHORT_BYTES
                return _read_short(adapter, text) if is_short else adapter.validate_json(text)
            data = json.decode(entry.data) if isinstance(entry, Skimmed) else entry.data
            for version in range(entry.v, event.VERSION):
                data = event.upcast(version, data)
            return adapter.validate_python(data)
        except ValidationError as error:
            raise LogError(f"Event {entry.n} ({entry.type}) is faulty: {explain(error)}") from None


@lru_cache(maxsize=1024)
def _read_short(adapter: TypeAdapter[Event], text: bytes) -> Event:
    return adapter.validate_json(text)
