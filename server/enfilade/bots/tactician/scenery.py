"""Sight lines and places to stand, worked out from the table's view as a player would by eye."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import cast

from enfilade.bots.surroundings import Surroundings
from enfilade.geometry import (
    INCH,
    Cylinder,
    Prism,
    PrismKind,
    Terrain,
    in_sight,
    percent_covered,
    percent_visible,
    standing_fault,
)
from enfilade.geometry.paths import between
from enfilade.geometry.shapes import sides
from enfilade_protocol.base import Point
from enfilade_protocol.views import PieceView, TableView, ZoneView

A_PARAPET = INCH // 3
A_THIRD = 33
IN_COVER = 0.55


class Scenery:
    """It knows solids and smoke. Only a survey or a preview has the rules' last word."""

    def __init__(self, around: Surroundings) -> None:
        self.around = around
        self.terrain = _terrain(around.table)
        zones = around.view.every(ZoneView)
        self._clouds = [_cloud(each) for each in zones if each.style == "smoke"]

    def sees(self, viewer: Cylinder, target: Cylinder) -> bool:
        return in_sight(self.terrain, viewer, target, self._smoke(viewer, target))

    def share_seen(self, viewer: Cylinder, target: Cylinder) -> float:
        return percent_visible(self.terrain, viewer, target, self._smoke(viewer, target)) / 100

    def openness(self, target: Cylinder, viewers: Iterable[Cylinder]) -> float:
        """A count of the viewers. One counts for less if scenery that it touches is between."""
        covered = (percent_covered(self.terrain, each, target) >= A_THIRD for each in viewers)
        return sum(IN_COVER if each else 1 for each in covered)

    def ring(self, model: Cylinder, reach: float, towards: Point, count: int) -> list[Point]:
        """Evenly spaced places on the model's level, less those where it could not stand."""
        x, y, z = model.at
        ahead = math.atan2(towards[1] - y, towards[0] - x)
        angles = (ahead + math.tau * turn / count for turn in range(count))
        spots = ((x + reach * math.cos(each), y + reach * math.sin(each)) for each in angles)
        return [at for x, y in spots if self._fits(model, at := (round(x), round(y), z))]

    def shelters(self, model: Cylinder, reach: float, threat: Point) -> list[Point]:
        """Places within reach that touch a side of the scenery turned away from the threat."""
        return [
            spot
            for prism in self.terrain.prisms
            if prism.base == model.at[2]
            for spot in _behind(prism, threat, model.radius)
            if math.dist(model.at, spot) < reach and self._fits(model, spot)
        ]

    def perches(self, model: Cylinder, reach: float, threat: Point) -> list[Point]:
        """Places within reach on the roofs, along the sides that face the threat."""
        return [
            spot
            for prism in self.terrain.prisms
            if prism.kind == "roof"
            for spot in _brinks(prism, threat, model.radius + A_PARAPET)
            if math.dist(model.at, spot) < reach and self._fits(model, spot)
        ]

    def _fits(self, model: Cylinder, at: Point) -> bool:
        others = (each for each in self.around.places.values() if each != model.at)
        free = all(math.dist(at, each) > 2 * model.radius for each in others)
        return free and standing_fault(self.terrain, model.moved_to(at)) is None

    def _smoke(self, *ends: Cylinder) -> list[Cylinder]:
        return [c for c in self._clouds if all(math.dist(c.at, end.at) > c.radius for end in ends)]


def body(piece: PieceView, at: Point | None = None) -> Cylinder:
    """Where it stands, unless it is imagined elsewhere."""
    place = at or piece.at
    assert place is not None
    return Cylinder(place, piece.radius, piece.height)


def towards(start: Point, end: Point, reach: float) -> Point:
    """`point_along` for a reach that need not be whole."""
    return between(start, end, min(1, reach / max(1, math.dist(start, end))))


@lru_cache(maxsize=4)
def _terrain(table: TableView) -> Terrain:
    prisms = (Prism(p.polygon, p.base, p.height, cast(PrismKind, p.style)) for p in table.prisms)
    return Terrain(table.width, table.depth, tuple(prisms))


def _cloud(zone: ZoneView) -> Cylinder:
    x, y = (sum(axis) // len(zone.polygon) for axis in zip(*zone.polygon, strict=True))
    return Cylinder((x, y, zone.base), round(math.dist((x, y), zone.polygon[0])), zone.height)


def _brinks(roof: Prism, threat: Point, inset: int) -> Iterator[Point]:
    for (ax, ay), (bx, by) in sides(roof.polygon):
        length = math.hypot(bx - ax, by - ay)
        out_x, out_y = (by - ay) / length, (ax - bx) / length
        if out_x * (threat[0] - ax) + out_y * (threat[1] - ay) > 0:
            for share in (inset / length, 0.5, 1 - inset / length):
                x, y = ax + (bx - ax) * share, ay + (by - ay) * share
                yield round(x - out_x * inset), round(y - out_y * inset), roof.base + roof.height


def _behind(prism: Prism, threat: Point, radius: int) -> Iterator[Point]:
    """The middle of each far side, and the ends of a long one, from which to look round it."""
    for (ax, ay), (bx, by) in sides(prism.polygon):
        length = math.hypot(bx - ax, by - ay)
        out_x, out_y = (by - ay) / length, (ax - bx) / length
        facing = out_x * (threat[0] - ax) + out_y * (threat[1] - ay)
        if length > INCH / 2 and facing < -math.dist((ax, ay), threat[:2]) / 3:
            for share in (0, 0.5, 1) if length > 2 * INCH else (0.5,):
                x, y = ax + (bx - ax) * share, ay + (by - ay) * share
                yield round(x + out_x * (radius + 2)), round(y + out_y * (radius + 2)), prism.base
