"""A match's state: the game's table, which can be rewound, and the record, which only grows."""

import dataclasses
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from msgspec import Struct, convert, structs, to_builtins
from msgspec.structs import replace
from pydantic import Field
from pydantic_core import CoreSchema, core_schema

from enfilade_protocol.base import Audience, Stage, Waiting
from enfilade_protocol.conduct import Clock, Correction, MotionKind
from enfilade_protocol.maps import TableMap
from enfilade_protocol.prompts import Prompt
from enfilade_protocol.views import Result

T = TypeVar("T")

FURTHEST_TAKEBACK = 50
"""In the spectators' frames, since a count of steps could tell of a secret one. Stored logs rely
on at least so many."""

_LOOSE_IDS = 16
_NAME = attrgetter("name")

PieceId = str
"""A piece's private id, which only its owner is ever shown. See `Viewer.handle`."""

Stream = int | Literal["public"]
"""Where dice come from: the stream that all see, or one seat's secret stream."""

Force = str | dict[str, Any]
"""The id of a ready-made force, or a roster in the game's own format."""


def piece_id(seat: int, number: int) -> PieceId:
    return f"s{seat}.{number}"


@lru_cache(maxsize=1024)
def owner_of(piece: PieceId) -> int:
    """The seat that brought the piece, whoever controls it."""
    return int(piece[1 : piece.index(".")])


class Frozen(Struct, frozen=True, forbid_unknown_fields=True):
    """A record that commands copy often, at thirty times a dataclass's speed. It may be part of
    an event."""

    def changed(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            lambda data: convert(data, cls),
            serialization=core_schema.plain_serializer_function_ser_schema(to_builtins),
        )


@dataclass(frozen=True, slots=True)
class Setup:
    """What the host chose. All of it is public."""

    game: str
    scenario: str
    players: Annotated[int, Field(ge=2, le=6)]
    table_seed: int
    settings: dict[str, str] = field(default_factory=dict)
    clock: Clock | None = None
    map: TableMap | None = None
    """The host's own table. Without one, the game generates its table from `table_seed`."""


class Timer(Frozen, frozen=True):
    """A running clock, in milliseconds. Up to `banked` of its time is charged to the bank."""

    prompt: int
    started: int
    deadline: int
    banked: int = 0


@dataclass(frozen=True, slots=True)
class Motion:
    """A proposal that waits for consent. `step` is the one to take back, or to correct.

    `decided` is how many decisions the `absentee` had made.
    """

    number: int
    seat: int
    kind: MotionKind
    text: str
    step: int = 0
    absentee: int | None = None
    correction: Correction | None = None
    agreed: tuple[int, ...] = ()
    decided: int = 0

    def agreed_by(self, seat: int) -> "Motion":
        return dataclasses.replace(self, agreed=(*self.agreed, seat))


class CommandIds(Frozen, frozen=True):
    """All that a seat has sent. The earlier ones are lines of one string, since copying a long
    tuple touches every item."""

    earlier: str = "\n"
    latest: tuple[str, ...] = ()

    def __contains__(self, command: str) -> bool:
        return command in self.latest or f"\n{command}\n" in self.earlier

    def __len__(self) -> int:
        return self.earlier.count("\n") - 1 + len(self.latest)

    def plus(self, command: str) -> "CommandIds":
        if len(self.latest) < _LOOSE_IDS:
            return CommandIds(self.earlier, (*self.latest, command))
        return CommandIds(self.earlier + "\n".join((*self.latest, "")), (command,))


class Decision(Frozen, frozen=True):
    """The step of an answer, and how many frames the spectators had had before it."""

    step: int
    frames: int


class Chair(Frozen, frozen=True):
    """One seat: who is in it, what it is asked, and what it has sent."""

    name: str | None = None
    bot: str | None = None
    force: Force = ""
    waiting: Waiting = "always"
    preferences: Mapping[str, str] = {}
    prompt: Prompt | None = None
    asked: int = 0
    nonce: str = ""
    commands: CommandIds = CommandIds()
    decided: int = 0
    """How many of its answers have not been taken back."""
    decisions: tuple[Decision, ...] = ()
    """Those answers, but for any whose step can no longer be rewound."""
    away: bool = False
    """Whether `bot` only minds the seat for a person."""
    resigned: bool = False
    timer: Timer | None = None
    deadlines: Mapping[int, int] = {}
    """By recent step, the first deadline that the seat had in it."""
    spent: int = 0
    timed_out: int | None = None
    """The last prompt at which its time ran out."""


class Record(Frozen, frozen=True):
    setup: Setup
    seed_hash: str
    chairs: tuple[Chair, ...]
    drawn: Mapping[Stream, int] = {}
    public_numbers: Mapping[PieceId, int] = {}
    frames_shown: Mapping[Audience, int] = {}
    telling_step: int = -1
    """The last step with a roll, a reveal or a reaction check, which nobody may undo alone."""
    motions: tuple[Motion, ...] = ()
    proposed: int = 0
    paused: bool = False
    commentary: bool = False
    result: Result | None = None
    seed: str | None = None

    @property
    def names(self) -> tuple[str | None, ...]:
        return tuple(map(_NAME, self.chairs))

    @property
    def stage(self) -> Stage:
        if self.result is not None:
            return "over"
        return "seating" if None in map(_NAME, self.chairs) else "playing"

    @property
    def public_frames(self) -> int:
        return self.frames_shown.get("spectator", 0)

    @property
    def called_off(self) -> bool:
        """Whether it ended with a seat still empty."""
        return self.result is not None and None in self.names

    @property
    def audiences(self) -> tuple[Audience, ...]:
        """Those who are sent frames while the match is live."""
        return (*range(len(self.chairs)), "spectator")

    def revocable(self, seat: int) -> tuple[Decision, ...]:
        """The seat's decisions that are recent enough to be taken back."""
        decisions = self.chairs[seat].decisions
        earliest = self.public_frames - FURTHEST_TAKEBACK
        return decisions[bisect_left(decisions, earliest, key=attrgetter("frames")) :]

    def prompt_for(self, audience: Audience) -> Prompt | None:
        return self.chairs[audience].prompt if isinstance(audience, int) else None


class State(Frozen, Generic[T], frozen=True):
    """`step` numbers the open step. `checkpoints` has the table that each recent step found."""

    table: T
    record: Record
    checkpoints: Mapping[int, T] = {}
    step: int = -1

    @property
    def oldest_step(self) -> int:
        """The first step whose checkpoint is still kept."""
        return next(iter(self.checkpoints), 0)

    def with_record(self, **changes: Any) -> "State[T]":
        return State(self.table, replace(self.record, **changes), self.checkpoints, self.step)

    def with_chair(self, seat: int, **changes: Any) -> "State[T]":
        chairs = list(self.record.chairs)
        chairs[seat] = replace(chairs[seat], **changes)
        record = replace(self.record, chairs=tuple(chairs))
        return State(self.table, record, self.checkpoints, self.step)

    def with_command(self, seat: int, command: str, **changes: Any) -> "State[T]":
        """The seat's chair, changed by a command that must not apply again."""
        commands = self.record.chairs[seat].commands.plus(command)
        return self.with_chair(seat, commands=commands, **changes)
