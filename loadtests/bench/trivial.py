"""The game that every server plays: 30 units, and one move with dice. `peers/` has its twins.

The seats take turns. A move puts one of the seat's units somewhere, with 2d6 as its new health.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.events import TableEvent
from enfilade.engine.game import Game, codec_for
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Rolled
from enfilade.engine.parameters import Number, Values
from enfilade.engine.state import PieceId, Setup, piece_id
from enfilade.engine.viewer import Part, Viewer, part
from enfilade_protocol.lobby import GameInfo, ScenarioInfo
from enfilade_protocol.messages import Answer
from enfilade_protocol.prompts import Pick
from enfilade_protocol.views import Counter, PieceView

SQUAD = 15
SIZE = 12_000


class Move(NamedTuple):
    """A match's move number `turn`, from 0. `unit` counts within the seat's squad."""

    turn: int
    unit: int
    x: int
    y: int

    @property
    def seat(self) -> int:
        return self.turn % 2

    def answer(self) -> Answer:
        chance = Random(str(self))
        return Answer(
            id=chance.randbytes(8).hex(),
            prompt=self.turn // 2 + 1,
            picks=(Pick(option="move", values={"unit": self.unit, "x": self.x, "y": self.y}),),
            nonce=chance.randbytes(8).hex(),
        )


def random_moves(seed: str, count: int, first: int = 0) -> list[Move]:
    below = Random(seed).randrange
    return [Move(first + n, below(SQUAD), below(SIZE), below(SIZE)) for n in range(count)]


@dataclass(frozen=True, slots=True)
class Unit:
    id: PieceId
    seat: int
    name: str
    x: int
    y: int
    facing: int
    health: int


@dataclass(frozen=True, slots=True)
class Field:
    units: tuple[Unit, ...] = ()
    turn: int = 0


@dataclass(frozen=True)
class Lined(TableEvent[Field]):
    units: tuple[Unit, ...]

    def apply(self, table: Field) -> Field:
        return Field(self.units)


@dataclass(frozen=True)
class Marched(TableEvent[Field]):
    unit: int
    x: int
    y: int
    health: int

    def apply(self, table: Field) -> Field:
        units = list(table.units)
        units[self.unit] = replace(units[self.unit], x=self.x, y=self.y, health=self.health)
        return Field(tuple(units), 1 - table.turn)


def line_up(match: Match[Field]) -> None:
    units = tuple(
        Unit(piece_id(seat, n), seat, f"Unit {n + 1}", 800 * n, SIZE * seat, 90 + 180 * seat, 12)
        for seat in match.seats
        for n in range(SQUAD)
    )
    match.introduce({unit.id: (unit.x, unit.y, 0) for unit in units})
    match.emit(Lined(units))


UNIT = Number("unit", "Unit", 0, SQUAD - 1, 0)
X, Y = Number("x", "Across", 0, SIZE, 0), Number("y", "Along", 0, SIZE, 0)


def _declare(values: Values) -> tuple[int, int, int]:
    return values[UNIT], values[X], values[Y]


MOVE = Option("move", "Move", "move", _declare, [UNIT, X, Y])


def march(match: Match[Field]) -> Step[None]:
    seat = match.table.turn
    unit, x, y = yield from match.choose(seat, "Your move", [MOVE])
    dice = match.roll(2, 6)
    match.emit(Rolled("Health", seat, dice), Marched(SQUAD * seat + unit, x, y, dice.total))


def view(table: Field) -> list[Part]:
    return [part(_show, unit) for unit in table.units]


def _show(viewer: Viewer, unit: Unit) -> Iterator[PieceView]:
    yield PieceView(
        id=viewer.handle(unit.id),
        seat=unit.seat,
        name=unit.name,
        figure="light",
        at=(unit.x, unit.y, 0),
        facing=unit.facing,
        radius=125,
        height=400,
        health=Counter(label="Health", value=unit.health),
    )


def _check_force(setup: Setup, force: object) -> None:
    if force != FORCE:
        raise Refusal("The only force is the squad.")


FORCE = "squad"
SETUP = Setup("trivial", "march", 2, 0)
_MARCH = ScenarioInfo(id="march", title="March", summary="It never ends.", players=(2,), forces=())
TRIVIAL = Game(
    info=GameInfo(id="trivial", title="Trivial", summary="For benchmarks.", scenarios=(_MARCH,)),
    rules_version=1,
    codec=codec_for(sys.modules[__name__]),
    empty_table=Field(),
    check_force=_check_force,
    next_step=lambda table: march if table.units else line_up,
    view=view,
    summarize=lambda table: [unit.health for unit in table.units],
    audit=lambda table: (),
)
