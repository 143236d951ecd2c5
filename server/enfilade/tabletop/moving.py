"""A move as a prompt's parameter: the routes that are offered are the ones that are accepted."""

from collections.abc import Sequence

from enfilade.engine import parameters
from enfilade.engine.errors import Refusal
from enfilade.engine.state import Frozen, PieceId
from enfilade.geometry import (
    Cylinder,
    Fault,
    Mobility,
    Obstacles,
    Path,
    Point,
    Terrain,
    check_path,
    find_route,
)
from enfilade.tabletop.showing import in_inches
from enfilade_protocol.prompts import MOST_POINTS, Route


class Journey(Frozen, frozen=True):
    """A legal path, the distance that it uses up, and the height of each drop on it."""

    path: Path
    cost: int = 0
    drops: tuple[int, ...] = ()

    @property
    def end(self) -> Point:
        return self.path[-1]


class Mover(Frozen, frozen=True):
    """A model about to move up to `limit`. `obstacles` holds only what its player knows of."""

    terrain: Terrain
    body: Cylinder
    limit: int
    mobility: Mobility
    obstacles: Obstacles

    def find(self, waypoints: Sequence[Point]) -> Route:
        route = find_route(
            self.terrain, self.body, waypoints, self.mobility, self.obstacles, limit=self.limit
        )
        if len(route.path) > MOST_POINTS:
            raise Refusal("That route has too many turns.")
        return Route(path=route.path, length=route.cost, arrives=route.reached)

    def check(self, path: Path) -> Journey:
        travel = check_path(self.terrain, self.body, path, self.mobility, self.obstacles)
        if isinstance(travel, Fault):
            raise Refusal(travel.reason)
        if travel.cost > self.limit:
            raise Refusal(
                f"The route is longer than the {in_inches(self.limit)} allowed: "
                f"{in_inches(travel.cost)}."
            )
        return Journey(path, travel.cost, travel.drops)

    def parameter(
        self, piece: PieceId, label: str = "Route", default: Path = ()
    ) -> parameters.Path[Journey]:
        return parameters.Path(
            "path", label, piece, self.body.at, self.limit, self.find, self.check, default
        )
