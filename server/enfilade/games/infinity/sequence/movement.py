"""The General Movement Rules: what is in a trooper's way, and how it closes to base contact."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from enfilade.engine import parameters
from enfilade.engine.state import PieceId
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import (
    MM,
    Blocker,
    Mobility,
    Obstacles,
    Path,
    Point,
    route_to_contact,
    touching,
)
from enfilade.tabletop import Journey, Mover
from enfilade_protocol.prompts import Route

CLEARANCE = 2 * MM
"""Kept from enemies that a trooper may not touch: contact would end its move."""


def obstacles_for(table: Table, trooper: Trooper, meeting: Collection[PieceId] = ()) -> Obstacles:
    """Enemies block, and so do bigger allies. Only those in `meeting` may be touched."""
    blocking, crossable = [], []
    for other in table.standing:
        if other.seat != trooper.seat:
            blocking.append(Blocker(other.body, 0 if other.id in meeting else CLEARANCE))
        elif other.profile.s > trooper.profile.s and not other.prone:
            blocking.append(Blocker(other.body))
        elif other.id != trooper.id:
            crossable.append(other.body)
    return Obstacles(tuple(blocking), tuple(crossable))


def mover(table: Table, trooper: Trooper, limit: int, meeting: Collection[PieceId] = ()) -> Mover:
    mobility = Mobility(vault=trooper.body.height)
    obstacles = obstacles_for(table, trooper, meeting)
    return Mover(table.terrain, trooper.body, limit, mobility, obstacles)


@dataclass(frozen=True, slots=True)
class Advance:
    """A move that may end in base contact with an enemy model: a route aimed at one does."""

    table: Table
    trooper: Trooper
    limit: int

    def parameter(self) -> parameters.Path[Journey]:
        piece, start = self.trooper.id, self.trooper.at
        return parameters.Path("path", "Route", piece, start, self.limit, self._find, self._check)

    def _find(self, waypoints: Sequence[Point]) -> Route:
        met = self._met_at(waypoints[-1]) if waypoints else []
        going = mover(self.table, self.trooper, self.limit, met)
        if met and len(waypoints) == 1:
            enemy = self.table[met[0]].body
            charge = route_to_contact(
                going.terrain, going.body, enemy, going.mobility, going.obstacles, limit=self.limit
            )
            if charge.reached:
                return Route(path=charge.path, length=charge.cost, arrives=True)
        route = going.find(waypoints)
        if self._met_at(route.path[-1]) == met:
            return route
        return mover(self.table, self.trooper, self.limit).find(waypoints)

    def _check(self, path: Path) -> Journey:
        return mover(self.table, self.trooper, self.limit, self._met_at(path[-1])).check(path)

    def _met_at(self, place: Point) -> list[PieceId]:
        body = self.trooper.body.moved_to(place)
        return [
            each.id
            for each in self.table.standing
            if each.seat != self.trooper.seat and not each.concealed and touching(body, each.body)
        ]
