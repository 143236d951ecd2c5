"""A side as a whole: its Lieutenant, its Orders and its Command Tokens."""

from dataclasses import dataclass
from typing import Literal

from enfilade.engine.state import PieceId

GROUP_SIZE = 10
COMMAND_TOKENS = 4

Phase = Literal["muster", "initiative", "deployment", "tactical", "orders"]
OrderKind = Literal["Regular", "Irregular", "Lieutenant", "Impetuous", "Hidden"]


@dataclass(frozen=True, slots=True)
class OrderMarker:
    """An Order to spend. One with no `holder` is in the Order Pool of its Combat Group."""

    kind: OrderKind
    holder: PieceId | None = None
    group: int = 0
    compulsory: bool = False


@dataclass(frozen=True, slots=True)
class Army:
    """`counted` is this turn's Orders as they were counted, and `orders` those left.

    Combat Groups are numbered from 0. `tokens_frozen` of its tokens cannot be spent this turn.
    """

    name: str
    faction: str
    groups: int = 1
    command_tokens: int = 0
    tokens_frozen: int = 0
    edge: int | None = None
    deployed: bool = False
    lieutenant: PieceId | None = None
    lieutenant_known: bool = False
    loss_of_lieutenant: bool = False
    retreating: bool = False
    defeated: bool = False
    counted: tuple[OrderMarker, ...] = ()
    orders: tuple[OrderMarker, ...] = ()

    @property
    def may_command(self) -> bool:
        """Whether it has a Command Token to spend."""
        return self.command_tokens > self.tokens_frozen

    def orders_of(self, kind: OrderKind) -> list[OrderMarker]:
        return [order for order in self.orders if order.kind == kind]


def pool_order(group: int) -> OrderMarker:
    return OrderMarker("Regular", group=group)


def group_name(group: int) -> str:
    return f"Group {group + 1}"


def without(orders: tuple[OrderMarker, ...], *markers: OrderMarker) -> tuple[OrderMarker, ...]:
    left = list(orders)
    for marker in markers:
        left.remove(marker)
    return tuple(left)
