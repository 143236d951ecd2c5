"""What every store keeps, and what it promises."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol


class StoreError(Exception):
    """The store cannot be used; the message says why, for an operator."""


class Unavailable(StoreError):
    """The database did not answer. A write may or may not have been made."""


@dataclass(frozen=True, slots=True)
class Keys:
    """A match's secrets that are not in its log: the seed of its dice, and its invite's hash."""

    seed: str = field(repr=False)
    invite: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Row:
    """One command's events. A row that fills a `seat` holds the hash of its `credential`."""

    seq: int
    events: bytes = field(repr=False)
    seat: int | None = None
    command: str | None = None
    credential: bytes | None = field(default=None, repr=False)


class Turn(NamedTuple):
    """An open prompt."""

    match: str
    seat: int
    prompt: int


class Alarm(NamedTuple):
    """A prompt that some node must answer, if it is still open in so many seconds."""

    seat: int
    prompt: int
    seconds: float


class Append(NamedTuple):
    """A row, and all the alarms that stand after it. One that stood before keeps its time."""

    match: str
    row: Row
    alarms: Sequence[Alarm] = ()


class Store(Protocol):
    """Each call is atomic, is durable when it returns, and may raise `Unavailable`."""

    async def create(
        self, match: str, keys: Keys, rows: Sequence[Row], alarms: Sequence[Alarm] = ()
    ) -> bool:
        """Adds a match with its first rows, unless the id is taken."""

    async def append(self, append: Append) -> bool:
        """Adds the row if it is the match's next, and its seat has not sent its command before."""

    async def keys(self, match: str) -> Keys | None: ...

    async def rows(self, match: str, start: int = 0) -> list[Row]: ...

    async def lengths(self, matches: Collection[str]) -> dict[str, int]:
        """How many rows each of these matches has."""

    async def seat_of(self, match: str, credential: bytes) -> int | None: ...

    async def matches(self) -> list[str]:
        """Every match's id, in order."""

    async def alarms(self, match: str) -> list[Alarm]: ...

    async def claim(self, most: int, lease: float) -> list[Turn]:
        """Turns whose alarms are due. Nobody else is given them for `lease` seconds."""

    async def postpone(self, turns: Collection[Turn], seconds: float) -> None:
        """Sets these turns' alarms to so many seconds from this moment."""

    async def ping(self) -> None: ...
