"""Lines of Fire as plain geometry: along a route, and into cover."""

from msgspec import Struct

from enfilade.engine.state import PieceId
from enfilade.games.infinity.sequence.recall import recalled
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import (
    Cylinder,
    Path,
    Point,
    Terrain,
    percent_covered,
    sight_along,
)
from enfilade.geometry.heights import is_aloft

LEAST_PERCENT_COVERED = 33


class Line(Struct, frozen=True):
    """A Line of Fire, between the places where two troopers are at one moment of the Order.

    An `obscured` one serves only to answer an attack that comes along it.
    """

    viewer: Cylinder
    target: Cylinder
    target_id: PieceId | None = None
    obscured: bool = False

    @classmethod
    def between(cls, viewer: Trooper, target: Trooper) -> "Line":
        return cls(viewer.body, target.body, target.id)

    @property
    def ends(self) -> tuple[Point, Point]:
        return _middle(self.viewer), _middle(self.target)


@recalled(6)
def exposures(
    terrain: Terrain,
    body: Cylinder,
    path: Path,
    watchers: tuple[Cylinder, ...],
    blockers: tuple[Cylinder, ...],
) -> list[tuple[Cylinder, ...]]:
    """For each watcher, the body wherever on the path the two see each other."""
    sweep = sight_along(terrain, body, path, watchers, blockers)
    stands = {place: body.moved_to(place.at) for place in set().union(*sweep)}
    return [tuple(map(stands.__getitem__, places)) for places in sweep]


@recalled(64)
def is_screened(terrain: Terrain, viewer: Cylinder, target: Cylinder) -> bool:
    hidden = percent_covered(terrain, viewer, target)
    return hidden >= LEAST_PERCENT_COVERED and not is_aloft(terrain, target)


def _middle(body: Cylinder) -> Point:
    x, y, z = body.at
    return x, y, z + body.height // 2
