"""Who is where in an Order: routes, base contact and Zones of Control."""

from collections.abc import Iterable, Sequence
from itertools import product, starmap
from typing import Self

from enfilade.engine.derived import derived
from enfilade.engine.hooks import Adjust
from enfilade.engine.state import PieceId
from enfilade.games.infinity.sequence.declarations import Declaration, Order
from enfilade.games.infinity.sequence.recall import recalled
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import (
    TOLERANCE,
    Cylinder,
    Path,
    Terrain,
    horizontal_gap,
    inches,
    path_length,
    path_samples,
    touching,
)

ZONE_OF_CONTROL = inches(8)

Leg = tuple[Cylinder, Path]
"""A part of a trooper's Order, with its silhouette at the start of that part."""

MOBILE: Adjust[Trooper, None, bool] = Adjust()
"""Whether a trooper can stir by itself. One that cannot keeps no enemy in close combat."""


def is_mobile(trooper: Trooper) -> bool:
    return trooper.able and MOBILE([trooper], None, True)


def in_zone_of_control(a: Cylinder, b: Cylinder) -> bool:
    return max(horizontal_gap(a, b), abs(a.at[2] - b.at[2])) <= ZONE_OF_CONTROL + TOLERANCE


class Positions:
    """A table, whole or as one seat knows it, and the Order being spent on it."""

    def __init__(self, table: Table, order: Order) -> None:
        self.table, self.order = table, order
        self._contacts: dict[tuple[int, Cylinder], list[Trooper]] = {}
        self._engagements: dict[PieceId, bool] = {}

    @classmethod
    def between_orders(cls, table: Table) -> Self:
        return cls(table, Order(table.active_seat, ()))

    @classmethod
    def activating(cls, table: Table, trooper: Trooper) -> Self:
        """An Order is spent on it, and it has declared nothing yet."""
        return cls(table, Order(trooper.seat, (trooper.id,)))

    def is_active(self, trooper: Trooper) -> bool:
        return trooper.seat == self.order.seat

    def opponents(self, trooper: Trooper) -> list[Trooper]:
        """Those whom it may target: any enemy in its Active Turn, but in ARO only the activated."""
        if self.is_active(trooper):
            return enemies_among(trooper, self.table.standing)
        awaited = [each.awaited for each in self.order.by(trooper.id) if each.awaited]
        return [self.table[actor] for actor in awaited or self.order.actors]

    def attackers(self, trooper: Trooper) -> list[Trooper]:
        """Those who have declared an attack that names it, other than by Hacking or Comms."""
        declared = (d for d in self.order.declarations if d.skill.attack and not d.skill.comms)
        return [self.table[each.piece] for each in declared if trooper.id in each.targets]

    def was_concealed(self, trooper: Trooper) -> bool:
        """Whether it began the Order as a marker, or hidden."""
        return trooper.concealed or trooper.id in self.table.unmasked

    def start(self, trooper: Trooper) -> Cylinder:
        moved = trooper.id in self._legs and trooper.id in self.order.actors
        return self._legs[trooper.id][0][0] if moved else trooper.body

    def course(self, trooper: Trooper) -> list[Cylinder]:
        """Its silhouette at short steps along all that it has moved in this Order."""
        if trooper.id not in self._legs:
            return [trooper.body]
        terrain = self.table.terrain
        return [each for leg in self._legs[trooper.id] for each in _stands(terrain, *leg)]

    def stride(self, trooper: Trooper) -> int:
        """No part of its route is further than this from where it stands."""
        return self._strides.get(trooper.id, 0)

    @property
    def longest_stride(self) -> int:
        return max(self._strides.values(), default=0)

    def in_contact(self, trooper: Trooper) -> list[Trooper]:
        """The enemies whose bases it touches, after the moves declared so far."""
        key = trooper.seat, trooper.body
        if key not in self._contacts:
            enemies = _enemy_models(trooper, self.table.troopers.around(trooper.body))
            self._contacts[key] = [each for each in enemies if touching(trooper.body, each.body)]
        return self._contacts[key]

    def engaged(self, trooper: Trooper) -> bool:
        return trooper.role == "trooper" and any(map(is_mobile, self.in_contact(trooper)))

    def began_engaged(self, trooper: Trooper) -> bool:
        if trooper.id not in self._engagements:
            self._engagements[trooper.id] = trooper.role == "trooper" and any(
                map(is_mobile, self._in_contact_at_start(trooper))
            )
        return self._engagements[trooper.id]

    def come_near(self, one: Trooper, other: Trooper) -> bool:
        """Whether one is in the other's Zone of Control at any moment of the Order."""
        reach = ZONE_OF_CONTROL + 2 * TOLERANCE + self.stride(one) + self.stride(other)
        if not self.table.scenario.full_rules or horizontal_gap(one.body, other.body) > reach:
            return False
        return any(starmap(in_zone_of_control, product(self.course(one), self.course(other))))

    def _in_contact_at_start(self, trooper: Trooper) -> list[Trooper]:
        if not self.order.routes:
            return self.in_contact(trooper)
        start = self.start(trooper)
        near = self.table.troopers.around(start, self.longest_stride)
        return [each for each in _enemy_models(trooper, near) if touching(start, self.start(each))]

    @derived
    def _strides(self) -> dict[PieceId, int]:
        table, routes = self.table, self.order.routes
        return {piece: path_length((*routes[piece], table[piece].at)) for piece in routes}

    @derived
    def _legs(self) -> dict[PieceId, list[Leg]]:
        """Of each trooper that has moved."""
        table, order = self.table, self.order
        return {piece: _legs_of(table[piece], order.by(piece)) for piece in order.routes}


def enemies_among(trooper: Trooper, pieces: Iterable[Trooper]) -> list[Trooper]:
    return [each for each in pieces if each.seat != trooper.seat and each.role != "neutral"]


def _enemy_models(trooper: Trooper, pieces: Iterable[Trooper]) -> list[Trooper]:
    return [each for each in enemies_among(trooper, pieces) if not each.concealed]


def _legs_of(trooper: Trooper, declared: Sequence[Declaration]) -> list[Leg]:
    moves = [each for each in declared if each.path]
    legs = [(each.postures[1], each.path) for each in moves]
    if not declared[0].path:
        legs.insert(0, (moves[0].postures[0], moves[0].path[:1]))
    return [(trooper.posed(path[0], prone=prone), path) for prone, path in legs]


@recalled(8)
def _stands(terrain: Terrain, body: Cylinder, path: Path) -> list[Cylinder]:
    return [body.moved_to(sample.at) for sample in path_samples(terrain, path)]
