"""A side as a whole: its Lieutenant and its Orders."""

from dataclasses import dataclass
from typing import Literal

from enfilade.engine.state import PieceId

Phase = Literal["muster", "initiative", "deployment", "tactical", "orders"]
OrderKind = Literal["Regular", "Irregular", "Lieutenant", "Hidden"]


@dataclass(frozen=True, slots=True)
class OrderMarker:
    """An Order to spend. One with no `holder` is in the Order Pool."""

    kind: OrderKind
    holder: PieceId | None = None


@dataclass(frozen=True, slots=True)
class Army:
    """`counted` is this turn's Orders as they were counted, and `orders` those left."""

    name: str
    faction: str
    edge: int | None = None
    deployed: bool = False
    lieutenant: PieceId | None = None
    lieutenant_known: bool = False
    loss_of_lieutenant: bool = False
    counted: tuple[OrderMarker, ...] = ()
    orders: tuple[OrderMarker, ...] = ()
