"""Templates in three dimensions: spheres and teardrops, and the models that they reach."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise

from enfilade.geometry.measures import convex_hull, distance_to_segment, regular_polygon
from enfilade.geometry.shapes import MM, TOLERANCE, Cylinder, Point, Polygon, Terrain
from enfilade.geometry.sight import in_sight

_Vector = tuple[float, float, float]
_PROBE = 2 * MM
"""The size of the two ends of a line from a focus: the least that sight can tell apart."""
_SEARCH_STEPS = 18
_ARC_STEP = 15


@dataclass(frozen=True)
class BlastShape:
    """The convex hull of balls on an axis, each given as its distance along it and its radius.

    Scenery shelters a model from the `focus`, which is a distance along the axis too.
    """

    balls: tuple[tuple[int, int], ...]
    focus: int = 0

    @property
    def length(self) -> int:
        """How far it reaches from its origin: for a sphere, the radius."""
        return sum(self.balls[-1])

    @cached_property
    def outline(self) -> Polygon:
        """Its section, with the origin at zero and the axis along +x."""
        rims = (regular_polygon((x, 0, 0), radius, 360 // _ARC_STEP) for x, radius in self.balls)
        return convex_hull(corner for rim in rims for corner in rim)


@dataclass(frozen=True, slots=True)
class Blast:
    """A shape with its origin at a point, and its axis through another."""

    shape: BlastShape
    origin: Point
    aim: Point

    @property
    def focus(self) -> Point:
        return _rounded(self._along(self.shape.focus))

    @property
    def outline(self) -> tuple[Point, ...]:
        """Its section along the axis, level from side to side."""
        dx, dy, _ = self._axis
        heading = math.atan2(dy, dx)
        left_x, left_y = -math.sin(heading), math.cos(heading)
        on_axis = ((self._along(along), aside) for along, aside in self.shape.outline)
        return tuple(
            _rounded((x + left_x * aside, y + left_y * aside, z)) for (x, y, z), aside in on_axis
        )

    def touches(self, model: Cylinder) -> bool:
        """Whether any of the silhouette is in it or in contact with it, whatever the scenery."""
        return self._deepest(model) is not None

    def reaches(self, terrain: Terrain, model: Cylinder) -> bool:
        """Whether it touches some part of the model that no scenery hides from its focus.

        The parts are specks just inside the silhouette: at its deepest point, then all round it.
        """
        if (deepest := self._deepest(model)) is None:
            return False
        core = Cylinder(model.at, model.radius - _PROBE, model.height - _PROBE)
        exposed = partial(in_sight, terrain, _speck(self.focus))
        if exposed(_speck(_rounded(_nearest_point(core, deepest)))):
            return True
        return any(exposed(speck) and self.touches(speck) for speck in _specks_round(core))

    @property
    def _axis(self) -> _Vector:
        length = math.dist(self.origin, self.aim)
        if not length:
            return 1.0, 0.0, 0.0
        dx, dy, dz = ((b - a) / length for a, b in zip(self.origin, self.aim, strict=True))
        return dx, dy, dz

    def _along(self, distance: float) -> _Vector:
        (x, y, z), (dx, dy, dz) = self.origin, self._axis
        return x + dx * distance, y + dy * distance, z + dz * distance

    def _deepest(self, model: Cylinder) -> _Vector | None:
        """The model's point that is furthest in, if it is touched at all."""
        if math.dist(self.origin[:2], model.at[:2]) > self.shape.length + model.radius + TOLERANCE:
            return None
        (first, _), (last, _) = self.shape.balls[0], self.shape.balls[-1]
        (ax, ay, _), (bx, by, _) = _rounded(self._along(first)), _rounded(self._along(last))
        aside = distance_to_segment(*model.at[:2], (ax, ay), (bx, by)) - model.radius
        if aside > max(radius for _, radius in self.shape.balls) + 2 * TOLERANCE:
            return None
        gap, point = self._closest(model)
        return point if gap <= TOLERANCE else None

    def _closest(self, model: Cylinder) -> tuple[float, _Vector]:
        """The gap to the model, negative if they overlap, and the model's point that has it.

        The hull of two balls is all the balls between them. Their gap to a convex body is a convex
        function of their place, so a ternary search finds its least.
        """
        (x, y, z), (dx, dy, dz), balls = self.origin, self._axis, self.shape.balls

        def gap(near: tuple[int, int], far: tuple[int, int], share: float) -> tuple[float, _Vector]:
            along = near[0] + (far[0] - near[0]) * share
            centre = x + dx * along, y + dy * along, z + dz * along
            point = _nearest_point(model, centre)
            return math.dist(centre, point) - near[1] - (far[1] - near[1]) * share, point

        gaps = [gap(ball, ball, 0) for ball in balls]
        for near, far in pairwise(balls):
            low, high = 0.0, 1.0
            for _ in range(_SEARCH_STEPS):
                third = (high - low) / 3
                if gap(near, far, low + third) < gap(near, far, high - third):
                    high -= third
                else:
                    low += third
            gaps.append(gap(near, far, low))
        return min(gaps)


def _speck(at: Point) -> Cylinder:
    return Cylinder(at, _PROBE, _PROBE)


def _specks_round(core: Cylinder) -> Iterator[Cylinder]:
    (x, y, z), rim = core.at, regular_polygon(core.at, core.radius, 8)
    for level in (z + core.height, z + core.height // 2, z):
        yield from (_speck((*corner, level)) for corner in ((x, y), *rim))


def _nearest_point(model: Cylinder, point: _Vector) -> _Vector:
    x, y, z = model.at
    dx, dy = point[0] - x, point[1] - y
    share = min(1.0, model.radius / (math.hypot(dx, dy) or 1))
    return x + dx * share, y + dy * share, min(max(point[2], z), z + model.height)


def _rounded(point: _Vector) -> Point:
    return round(point[0]), round(point[1]), round(point[2])
