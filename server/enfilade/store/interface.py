"""What every store keeps, and what it promises."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Literal, NamedTuple


class StoreError(Exception):
    """The store cannot be used; the message says why, for an operator."""


class Unavailable(StoreError):
    """The database did not answer. A write may or may not have been made."""


@dataclass(frozen=True, slots=True)
class Keys:
    """What a match has that is not in its log: its dice's seed, its invite's hash, its charter."""

    seed: str = field(repr=False)
    invite: bytes = field(repr=False)
    charter: str = field(default="{}", repr=False)


@dataclass(frozen=True, slots=True)
class Row:
    """One command's events. A row that fills a `seat` holds the hash of its `credential`.

    `written` is a Unix time in milliseconds, and `deciding` has a bit for each person awaited.
    """

    seq: int
    events: bytes = field(repr=False)
    seat: int | None = None
    command: str | None = None
    credential: bytes | None = field(default=None, repr=False)
    written: int = 0
    deciding: int = 0

    def columns(self) -> tuple[Any, ...]:
        return _COLUMNS(self)


_COLUMNS = attrgetter(*Row.__match_args__)


class Listing(NamedTuple):
    """A match as lists find it, since a Unix time in milliseconds."""

    stage: str
    public: int
    since: int
    card: str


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
    """A row, all the alarms that stand after it, and the listing if that has changed.

    An alarm that stood before is never put off. Unless the match `had_alarms`, a store need not
    look for any to clear.
    """

    match: str
    row: Row
    alarms: Sequence[Alarm] = ()
    listing: Listing | None = None
    had_alarms: bool = True


Sequenced = Literal["commits", "notes"]


class Store(ABC):
    """Each call is atomic, is durable when it returns, and may raise `Unavailable`."""

    @abstractmethod
    async def create(
        self,
        match: str,
        keys: Keys,
        rows: Sequence[Row],
        alarms: Sequence[Alarm] = (),
        listing: Listing | None = None,
    ) -> bool:
        """Adds a match with its first rows, unless the id is taken."""

    @abstractmethod
    async def append(self, append: Append) -> bool:
        """Adds the row if it is the match's next, and its seat has not sent its command before."""

    @abstractmethod
    async def lengths(self, matches: Collection[str], of: Sequenced = "commits") -> dict[str, int]:
        """How many rows, or notes, each of these matches has."""

    @abstractmethod
    async def query(self, query: str, *values: object) -> list[Any]:
        """One statement in the SQL that both databases speak, with `$1` for the first value."""

    @abstractmethod
    async def matches(self) -> list[str]:
        """Every match's id, in order."""

    @abstractmethod
    async def alarms(self, match: str) -> list[Alarm]: ...

    @abstractmethod
    async def claim(self, most: int, lease: float) -> list[Turn]:
        """Turns whose alarms are due. Nobody else is given them for `lease` seconds."""

    @abstractmethod
    async def postpone(self, turns: Collection[Turn], seconds: float) -> None:
        """Sets these turns' alarms to so many seconds from this moment."""

    async def keys(self, match: str) -> Keys | None:
        found = await self.query("SELECT seed, invite, charter FROM matches WHERE id = $1", match)
        return Keys(*found[0]) if found else None

    async def rows(self, match: str, start: int = 0) -> list[Row]:
        query = """SELECT seq, events, seat, command, credential, written, deciding FROM commits
                   WHERE match_id = $1 AND seq >= $2 ORDER BY seq"""
        return [Row(*found) for found in await self.query(query, match, start)]

    async def ping(self) -> None:
        await self.query("SELECT 1 FROM matches LIMIT 1")
