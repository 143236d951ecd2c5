"""The General Movement Rules: what is in a trooper's way, and how it closes to base contact."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from enfilade.engine import parameters
from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Match
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.infinity.events.order import Posed
from enfilade.games.infinity.sequence.ground import BERTH, fenced, fences
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import (
    MM,
    Blocker,
    Cylinder,
    Mobility,
    Obstacles,
    Path,
    Point,
    path_length,
    point_at_bearing,
    route_to_contact,
    standing_fault,
    touching,
)
from enfilade.tabletop import Journey, Mover
from enfilade_protocol.prompts import Route

CLEARANCE = 2 * MM
"""Kept from enemies that a trooper may not touch: contact would end its move."""

_TURNS = sorted(range(-165, 181, 15), key=abs)

MOBILITY: Adjust[Trooper, None, Mobility] = Adjust()
"""How a trooper gets over scenery along a route."""


def obstacles_for(
    table: Table, trooper: Trooper, meeting: Collection[PieceId] = (), reach: int | None = None
) -> Obstacles:
    """Enemies block, and so do bigger allies. Only those in `meeting` may be touched.

    With a `reach`, those that are well beyond it are left out.
    """
    blocking, crossable = [], []
    for other in table.standing if reach is None else table.troopers.around(trooper.body, reach):
        if other.seat != trooper.seat:
            blocking.append(Blocker(other.body, 0 if other.id in meeting else CLEARANCE))
        elif other.profile.s > trooper.profile.s and not other.prone:
            blocking.append(Blocker(other.body))
        elif other.id != trooper.id:
            crossable.append(other.body)
    return Obstacles(tuple(blocking), tuple(crossable))


def meetable(table: Table, trooper: Trooper, place: Point) -> list[PieceId]:
    """The enemy models that it would touch there, and may."""
    body = trooper.body.moved_to(place)
    return [
        each.id
        for each in table.troopers.around(body)
        if each.seat != trooper.seat
        and not each.concealed
        and touching(body, each.body)
        and has_room_beside(table, trooper, each)
    ]


def has_room_beside(table: Table, trooper: Trooper, enemy: Trooper) -> bool:
    """Four troopers may be in contact with the smallest base, and six with any other."""
    near = table.troopers.around(enemy.body)
    others = (each for each in near if each.seat == trooper.seat and each.able)
    crowd = sum(each.id != trooper.id and touching(each.body, enemy.body) for each in others)
    return crowd < (6 if 2 * enemy.body.radius >= 40 * MM else 4)


def places_round(
    table: Table, body: Cylinder, centre: Point, heading: int, reach: int, obstacles: Obstacles
) -> Iterator[Point]:
    """Where a body could stand at `reach` from a centre, the nearest to a heading first."""
    ring = (point_at_bearing(centre, heading + turn, reach) for turn in _TURNS)
    return (at for at in ring if not standing_fault(table.terrain, body.moved_to(at), obstacles))


def may_lie_down(table: Table, trooper: Trooper) -> bool:
    return table.scenario.full_rules and trooper.can_lie


def may_stand(table: Table, trooper: Trooper) -> bool:
    """Whether there is headroom where it is."""
    if not trooper.prone:
        return True
    others = Obstacles(crossable=tuple(t.body for t in table.standing if t.id != trooper.id))
    return not standing_fault(table.terrain, trooper.posed(trooper.at, prone=False), others)


def take_posture(match: Match[Table], piece: PieceId, *, prone: bool) -> None:
    if match.table[piece].prone != prone:
        match.emit(Posed(piece, prone))


def mover(
    table: Table,
    trooper: Trooper,
    limit: int,
    meeting: Collection[PieceId] = (),
    reach: int | None = None,
) -> Mover:
    mobility = MOBILITY([trooper], None, Mobility(vault=trooper.body.height))
    terrain, obstacles = table.terrain, obstacles_for(table, trooper, meeting, reach)
    if barred := fences(table, trooper):
        terrain = fenced(terrain)(barred)
        kinds = frozenset(area.kind for area in barred)
        obstacles = replace(obstacles, barred_areas=kinds, berth=BERTH)
    return Mover(terrain, trooper.body, limit, mobility, obstacles)


def route_parameter(
    table: Table, trooper: Trooper, limit: int, label: str
) -> parameters.Path[Journey]:
    """A route that may touch no enemy. What is in its way is looked at only if it is taken."""

    def find(waypoints: Sequence[Point]) -> Route:
        return mover(table, trooper, limit).find(waypoints)

    def check(path: Path) -> Journey:
        return mover(table, trooper, limit, reach=path_length(path)).check(path)

    return parameters.Path("path", label, trooper.id, trooper.at, limit, find, check)


class Advance(Frozen, frozen=True):
    """A move that may end in base contact with an enemy model: a route aimed at one does."""

    table: Table
    trooper: Trooper
    limit: int

    def parameter(self, default: Path = ()) -> parameters.Path[Journey]:
        piece, start = self.trooper.id, self.trooper.at
        return parameters.Path(
            "path", "Route", piece, start, self.limit, self.find, self._check, default
        )

    def find(self, waypoints: Sequence[Point]) -> Route:
        met = meetable(self.table, self.trooper, waypoints[-1]) if waypoints else []
        going = mover(self.table, self.trooper, self.limit, met)
        if met and len(waypoints) == 1:
            enemy = self.table[met[0]].body
            charge = route_to_contact(
                going.terrain, going.body, enemy, going.mobility, going.obstacles, limit=self.limit
            )
            if charge.reached:
                return Route(path=charge.path, length=charge.cost, arrives=True)
        route = going.find(waypoints)
        if meetable(self.table, self.trooper, route.path[-1]) == met:
            return route
        return mover(self.table, self.trooper, self.limit).find(waypoints)

    def _check(self, path: Path) -> Journey:
        met = meetable(self.table, self.trooper, path[-1])
        return mover(self.table, self.trooper, self.limit, met, path_length(path)).check(path)
