"""A side as a whole: its Lieutenant, its Orders and its Command Tokens."""

from dataclasses import dataclass
from typing import Literal

from enfilade.engine.state import Frozen, PieceId
from enfilade.geometry import Prism

GROUP_SIZE = 10
COMMAND_TOKENS = 4
MOST_OBJECTIVE_POINTS = 10

Phase = Literal["muster", "initiative", "deployment", "tactical", "orders"]
OrderKind = Literal["Regular", "Irregular", "Lieutenant", "Impetuous", "Hidden"]


class OrderMarker(Frozen, frozen=True):
    """An Order to spend. One with no `holder` is in the Order Pool of its Combat Group."""

    kind: OrderKind
    holder: PieceId | None = None
    group: int = 0
    compulsory: bool = False


@dataclass(frozen=True, slots=True)
class Award:
    """Objective Points that have been won, and for what."""

    label: str
    points: int


@dataclass(frozen=True, slots=True)
class Feat:
    """Something that an army has done in a mission, and to what: "Hacked", "Console 2"."""

    verb: str
    objective: str


@dataclass(frozen=True, slots=True)
class Secrets:
    """What a player would write down.

    `reserve` has the troopers kept back until last, `segment` the Parachutists' stretch of table
    edge, `classified` the objectives not yet fulfilled, and `sabotage` the target of that one.
    `tally` is the army's Victory Points, and the turn since which they have not changed.
    """

    reserve: tuple[PieceId, ...] = ()
    segment: str = ""
    classified: tuple[str, ...] = ()
    sabotage: tuple[Prism, ...] = ()
    tally: tuple[int, int] = (0, 0)


_NO_SECRETS = Secrets()


class Army(Frozen, frozen=True):
    """`counted` is this turn's Orders as they were counted, and `orders` those left.

    Combat Groups are numbered from 0. `tokens_frozen` of its tokens cannot be spent this turn.
    `disclosed` is whom the enemy last knew to be the Lieutenant.
    `luck` is the wounds that it has done, and a thousand times what average dice would do.
    """

    name: str
    faction: str
    groups: int = 1
    command_tokens: int = 0
    alien: bool = False
    extra_tokens: int = 0
    tokens_frozen: int = 0
    edge: int | None = None
    deployed: bool = False
    lieutenant: PieceId | None = None
    disclosed: PieceId | None = None
    loss_of_lieutenant: bool = False
    retreating: bool = False
    defeated: bool = False
    counted: tuple[OrderMarker, ...] = ()
    orders: tuple[OrderMarker, ...] = ()
    awards: tuple[Award, ...] = ()
    feats: tuple[Feat, ...] = ()
    luck: tuple[int, int] = (0, 0)
    secrets: Secrets = _NO_SECRETS

    @property
    def lieutenant_known(self) -> bool:
        return self.lieutenant == self.disclosed

    @property
    def tokens_issued(self) -> int:
        return COMMAND_TOKENS + self.extra_tokens

    @property
    def objective_points(self) -> int:
        return min(MOST_OBJECTIVE_POINTS, sum(award.points for award in self.awards))

    @property
    def as_enemies_know_it(self) -> "Army":
        return self.changed(name="", lieutenant=None, counted=(), orders=(), secrets=_NO_SECRETS)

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
