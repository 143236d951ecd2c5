"""Line of sight and cover.

`blockers` may include the models that are looking at each other: they never block themselves.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np

from enfilade.geometry import kernels
from enfilade.geometry.kernels.layout import Floats, Z
from enfilade.geometry.packing import packed_body, packed_prisms
from enfilade.geometry.paths import PathPoint
from enfilade.geometry.shapes import INCH, MM, TOLERANCE, Cylinder, Path, Point, Prism, Terrain
from enfilade.geometry.standing import rows_reached

SWEEP_STEP = INCH // 4
_NOBODY = np.empty((0, 5))


def in_sight(terrain: Terrain, a: Cylinder, b: Cylinder, blockers: Iterable[Cylinder] = ()) -> bool:
    """Whether two models see each other, whichever way they face. Always symmetric."""
    return kernels.sight.in_sight(
        packed_prisms(terrain), _bodies(blockers), packed_body(a), packed_body(b)
    )


def sees_point(
    terrain: Terrain, viewer: Cylinder, point: Point, blockers: Iterable[Cylinder] = ()
) -> bool:
    """Whether a model sees a point, which may lie on a floor, a roof or the face of a wall."""
    return in_sight(terrain, viewer, Cylinder(point, 2 * MM, 2 * MM), blockers)


def percent_visible(
    terrain: Terrain, viewer: Cylinder, target: Cylinder, blockers: Iterable[Cylinder] = ()
) -> int:
    """How much of the target some point of the viewer sees.

    It is 0 exactly when they are not `in_sight`, and 100 only when nothing is hidden.
    """
    return _percent_visible(packed_prisms(terrain), _bodies(blockers), viewer, target)


def percent_covered(terrain: Terrain, viewer: Cylinder, target: Cylinder) -> int:
    """How much of the target is hidden by the scenery that it touches, and by that alone."""
    if not (rows := _rows_near(terrain, target, TOLERANCE)):
        return 0
    return 100 - _percent_visible(packed_prisms(terrain).take(rows, 0), _NOBODY, viewer, target)


def prisms_near(terrain: Terrain, model: Cylinder, reach: int = TOLERANCE) -> tuple[Prism, ...]:
    """The scenery within `reach` of the side of a model, and what it stands on."""
    return tuple(terrain.prisms[row] for row in _rows_near(terrain, model, reach))


def path_samples(terrain: Terrain, path: Path) -> tuple[PathPoint, ...]:
    """Every vertex of a path and places at most `SWEEP_STEP` apart between them.

    Where the path goes through a low obstacle, the samples are on top of it.
    """
    return _path_points(_sample(terrain, path))


def sight_along(
    terrain: Terrain,
    mover: Cylinder,
    path: Path,
    watchers: Sequence[Cylinder],
    blockers: Iterable[Cylinder] = (),
) -> tuple[tuple[PathPoint, ...], ...]:
    """For each watcher, the `path_samples` at which it and the mover see each other, in order."""
    places = _sample(terrain, path)
    others = _bodies([blocker for blocker in blockers if blocker != mover])
    seen = kernels.sight.sweep(
        packed_prisms(terrain), others, packed_body(mover), places, _bodies(watchers)
    )
    rows = seen.tolist()
    samples = _path_points(places) if any(map(any, rows)) else ()
    return tuple([tuple(compress(samples, row)) for row in rows])


def _sample(terrain: Terrain, path: Path) -> Floats:
    return kernels.sight.sample(packed_prisms(terrain), np.array(path, np.float64), SWEEP_STEP)


def _path_points(places: Floats) -> tuple[PathPoint, ...]:
    rows = places.astype(np.int64).tolist()
    return tuple([PathPoint((x, y, z), along) for x, y, z, along in rows])


def _percent_visible(solids: Floats, blockers: Floats, viewer: Cylinder, target: Cylinder) -> int:
    scene = solids, blockers, packed_body(viewer), packed_body(target)
    if not kernels.sight.in_sight(*scene):
        return 0
    return max(1, math.floor(100 * kernels.sight.share_seen(*scene)))


def _rows_near(terrain: Terrain, model: Cylinder, reach: int) -> list[int]:
    low, high, prisms = model.at[Z], model.at[Z] + model.height, terrain.prisms
    beside = rows_reached(terrain, model.at, model.radius + reach + 0.5)
    return [row for row in beside if prisms[row].top >= low and prisms[row].base <= high]


def _bodies(models: Iterable[Cylinder]) -> Floats:
    rows: list[int] = []
    for (x, y, z), radius, height in models:
        rows += x, y, z, radius, height
    return np.array(rows, np.float64).reshape(-1, 5) if rows else _NOBODY
