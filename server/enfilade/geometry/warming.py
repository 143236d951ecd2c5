"""Compiling the kernels before anyone waits for them."""

from enfilade.geometry.measures import rectangle
from enfilade.geometry.mobility import Blocker, Mobility, Obstacles
from enfilade.geometry.routes import find_route, route_to_contact
from enfilade.geometry.shapes import Cylinder, Prism, Terrain
from enfilade.geometry.sight import percent_visible, prisms_near, sight_along
from enfilade.geometry.standing import surfaces_at


def warm_up() -> None:
    """Compiles every kernel, or loads it from the cache on disk, by using each once."""
    terrain = Terrain(3000, 3000, (Prism(rectangle(1400, 1000, 1500, 2000), 0, 700, "wall"),))
    mover, watcher = Cylinder((500, 1500, 0), 125, 400), Cylinder((500, 2500, 0), 125, 400)
    obstacles = Obstacles(blocking=(Blocker(watcher),))
    route = find_route(terrain, mover, [(1550, 1500, 0)], Mobility(), obstacles)
    route_to_contact(terrain, mover, watcher, Mobility())
    surfaces_at(terrain, 0, 0)
    sight_along(terrain, mover, route.path, [watcher])
    percent_visible(terrain, mover, watcher)
    prisms_near(terrain, mover)
