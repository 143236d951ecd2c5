"""Orders, and the dice that pay for them."""

from dataclasses import dataclass
from enum import StrEnum

from enfilade.engine.state import PieceId
from enfilade.geometry import Point


class Order(StrEnum):
    """The six orders and the four special actions. An Assault order is a Run into combat."""

    DOWN = "Down"
    MEND = "Mend"
    COVER_FIRE = "Cover Fire"
    FIRE = "Fire"
    ADVANCE = "Advance"
    RUN = "Run"
    ASSAULT = "Assault"
    FOCUS_FIRE = "Focus Fire"
    AMBUSH = "Ambush"


@dataclass(frozen=True, slots=True)
class Pile:
    """Dice that are played when the bags are empty, in the order that the `chooser` likes."""

    chooser: int
    dice: tuple[int, ...]


Given = tuple[PieceId, ...] | tuple[Point, ...] | int


@dataclass(frozen=True, slots=True)
class Declaration:
    """An order or action as its player chose it: an option, and each parameter's value."""

    soldier: PieceId
    order: Order
    option: str
    values: tuple[Given, ...]
