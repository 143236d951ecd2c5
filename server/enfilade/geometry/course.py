"""One mover on one table among its obstacles, packed for the movement kernels."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np
from msgspec import Struct

from enfilade.geometry import kernels
from enfilade.geometry.kernels.layout import CLEARANCE, Floats, Gait, Verdict
from enfilade.geometry.measures import gap
from enfilade.geometry.mobility import Blocker, Fault, Mobility, Obstacles, Travel
from enfilade.geometry.packing import packed_ladders, packed_prisms, packed_solids, vector
from enfilade.geometry.paths import between
from enfilade.geometry.shapes import Area, Cylinder, Path, Point, Terrain

_REASONS: dict[int, str] = {
    Verdict.OFF_TABLE: "The base must stay on the table.",
    Verdict.MODEL: "Another model is in the way.",
    Verdict.UNSUPPORTED: "There is nothing to stand on there.",
    Verdict.TOO_STEEP: "That change of height needs a ladder, a climb or a drop.",
    Verdict.TOO_HIGH: "That is too high to climb.",
    Verdict.TOO_DEEP: "That is too far to drop.",
    Verdict.NO_ROOM: "The base does not fit there.",
    Verdict.TAKEN: "Another model stands there.",
}


class Course(Struct, frozen=True):
    terrain: Terrain
    gait: Gait
    barred: tuple[Area, ...]
    solids: Floats
    """The prisms, then the barred areas."""
    ladders: Floats
    models: Floats

    def place_fault(self, at: Point) -> Fault | None:
        verdict, row = kernels.standing.judge_place(self.solids, self.models, self.gait, vector(at))
        return None if verdict == Verdict.CLEAR else Fault(self._reason(verdict, row), at)

    def leg(self, a: Point, b: Point) -> tuple[Fault | None, float, bool]:
        """What is wrong with a leg, what it costs, and whether it is a drop."""
        verdict, row, share, cost = kernels.legs.judge_leg(
            self.solids, self.ladders, self.models, self.gait, vector(a), vector(b)
        )
        if verdict > Verdict.DROP:
            return Fault(self._reason(verdict, row), between(a, b, share)), cost, False
        return None, cost, verdict == Verdict.DROP

    def allows(self, a: Point, b: Point) -> bool:
        return self.leg(a, b)[0] is None

    def travel(self, path: Path) -> Travel | Fault:
        """Judges the legs of a path, but not the place where it ends."""
        total, drops = 0.0, []
        for a, b in pairwise(path):
            fault, cost, is_drop = self.leg(a, b)
            if fault:
                return fault
            total += cost
            if is_drop:
                drops.append(a[2] - b[2])
        return Travel(round(total), tuple(drops))

    def _reason(self, verdict: int, row: int) -> str:
        prisms = self.terrain.prisms
        match verdict:
            case Verdict.SOLID | Verdict.NO_ROOM if row >= len(prisms):
                return f"This move cannot enter {self.barred[row - len(prisms)].kind}."
            case Verdict.SOLID:
                return f"A {prisms[row].kind} is in the way."
            case Verdict.MODEL | Verdict.TAKEN if self.models[row, CLEARANCE] > 0:
                return "That is too close to another model."
            case _:
                return _REASONS[verdict]


def plan_course(
    terrain: Terrain, mover: Cylinder, mobility: Mobility, obstacles: Obstacles, *, moving: bool
) -> Course:
    """A model that is `moving` from inside a clearance need only come no closer than it is."""
    models = _packed_models(obstacles.blocking, obstacles.crossable, mover if moving else None)
    barred, solids = _bar_areas(terrain, obstacles.barred_areas)
    gait = _gait(terrain.width, terrain.depth, mover.radius, mover.height, mobility)
    return Course(terrain, gait, barred, solids, packed_ladders(terrain), models)


@lru_cache(maxsize=16)
def _packed_models(
    blocking: tuple[Blocker, ...], crossable: tuple[Cylinder, ...], mover: Cylinder | None
) -> Floats:
    """One command often tries many paths or places among the same models."""
    rows: list[float] = []
    for model, clearance in blocking:
        (x, y, z), height = model.at, model.height
        radius: float = model.radius
        if mover and math.dist(mover.at[:2], (x, y)) < mover.radius + radius + clearance:
            radius, clearance = _no_closer(mover, model, clearance)
        rows += x, y, z, radius, height, clearance, 1
    for (x, y, z), radius, height in crossable:
        rows += x, y, z, radius, height, 0, 0
    return np.array(rows, np.float64).reshape(-1, 7)


def _no_closer(mover: Cylinder, model: Cylinder, clearance: int) -> tuple[float, int]:
    """A model's radius and clearance, cut down to leave out a mover that is inside them."""
    apart = math.dist(mover.at[:2], model.at[:2]) - mover.radius
    level = -model.height < model.at[2] - mover.at[2] < mover.height
    clearance = min(clearance, max(0, gap(mover, model) - (mover.at[2] != model.at[2])))
    return min(model.radius, apart) if level else model.radius, clearance


def _bar_areas(terrain: Terrain, kinds: frozenset[str]) -> tuple[tuple[Area, ...], Floats]:
    chosen = [index for index, area in enumerate(terrain.areas) if area.kind in kinds]
    prisms = packed_prisms(terrain)
    if not chosen:
        return (), prisms
    if len(chosen) == len(terrain.areas):
        return terrain.areas, packed_solids(terrain)
    areas = packed_solids(terrain)[len(prisms) :][chosen]
    return tuple(terrain.areas[index] for index in chosen), np.concatenate((prisms, areas))


@lru_cache(maxsize=1024)
def _gait(width: int, depth: int, radius: int, height: int, mobility: Mobility) -> Gait:
    return Gait(
        radius=float(radius),
        height=float(height),
        vault=float(mobility.vault),
        climb=float(mobility.climb),
        drop=float(mobility.drop),
        jump=float(mobility.jump),
        flying=float(mobility.flying),
        width=float(width),
        depth=float(depth),
    )
