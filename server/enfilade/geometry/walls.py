"""Keeping to the face of a wall."""

from enfilade.geometry.heights import ARMS_REACH, nearest_on
from enfilade.geometry.measures import bearing, depth_inside, horizontal_distance, point_at_bearing
from enfilade.geometry.shapes import MM, TOLERANCE, Cylinder, Path, Point, Prism, Terrain
from enfilade.geometry.sight import prisms_near

_STEP = 5 * MM


def holds_on(terrain: Terrain, model: Cylinder) -> bool:
    """Whether a model is over the table and against scenery, but not in any."""
    (x, y, _), radius = model.at, model.radius
    if not (radius <= x <= terrain.width - radius and radius <= y <= terrain.depth - radius):
        return False
    if any(depth_inside(wall.polygon, x, y) > 0 for wall in _beside(terrain, model)):
        return False
    face = _face(terrain, model)
    return (
        face is not None
        and -TOLERANCE <= horizontal_distance(face, model.at) - radius <= ARMS_REACH
    )


def along_wall(terrain: Terrain, model: Cylinder, limit: int) -> tuple[Path, Path]:
    """The level ways to either side, in short steps. Each ends at an inner corner, or the limit."""
    return _follow(terrain, model, limit, 90), _follow(terrain, model, limit, -90)


def _follow(terrain: Terrain, model: Cylinder, limit: int, turn: int) -> Path:
    path, face = [model.at], _face(terrain, model)
    while face:
        ahead = point_at_bearing(path[-1], bearing(path[-1], face) + turn, _STEP)
        if (face := _face(terrain, model.moved_to(ahead))) is None:
            break
        at = point_at_bearing(face, bearing(face, ahead), model.radius + TOLERANCE)
        limit -= (stride := horizontal_distance(path[-1], at))
        if limit < 0 or stride < _STEP // 2 or not holds_on(terrain, model.moved_to(at)):
            break
        path.append(at)
    return tuple(path)


def _face(terrain: Terrain, model: Cylinder) -> Point | None:
    points = (nearest_on(wall, model.at) for wall in _beside(terrain, model))
    return min(points, key=lambda at: horizontal_distance(at, model.at), default=None)


def _beside(terrain: Terrain, model: Cylinder) -> list[Prism]:
    feet, near = model.at[2], prisms_near(terrain, model, ARMS_REACH + _STEP)
    return [each for each in near if each.base < feet + model.height and each.top > feet]
