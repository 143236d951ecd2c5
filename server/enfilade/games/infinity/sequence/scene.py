"""The geometry of an Order: Line of Fire, cover, contact and Zone of Control along its moves."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from enfilade.engine.hooks import Adjust, Bearer
from enfilade.engine.state import PieceId
from enfilade.games.infinity.sequence.declarations import Declaration, Order
from enfilade.games.infinity.sequence.recall import recalled
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import PRONE_HEIGHT, Trooper
from enfilade.games.infinity.zones import Zone
from enfilade.geometry import (
    TOLERANCE,
    Cylinder,
    Path,
    Point,
    Terrain,
    horizontal_gap,
    in_front_arc,
    inches,
    path_length,
    path_samples,
    percent_covered,
    sight_along,
    touching,
)
from enfilade.geometry.heights import is_aloft
from enfilade.geometry.paths import lies_between

ZONE_OF_CONTROL = inches(8)
LEAST_PERCENT_COVERED = 33

Clarity = Literal["clear", "obscured", "blocked"]


class Line(Struct, frozen=True):
    """A Line of Fire, between the places where two troopers are at one moment of the Order.

    An `obscured` one serves only to answer an attack that comes along it.
    """

    viewer: Cylinder
    target: Cylinder
    viewer_id: PieceId | None = None
    target_id: PieceId | None = None
    obscured: bool = False

    @classmethod
    def between(cls, viewer: Trooper, target: Trooper) -> "Line":
        return cls(viewer.body, target.body, viewer.id, target.id)

    @property
    def ends(self) -> tuple[Point, Point]:
        return _middle(self.viewer), _middle(self.target)


class Sighting(Struct, frozen=True):
    scene: "Scene"
    viewer: Trooper
    target: Trooper | None
    line: Line


CLARITY: Adjust[Bearer, Sighting, Clarity] = Adjust()
"""What becomes of a line that nothing solid blocks. Its zones speak, and then the viewer."""

ALL_ROUND: Adjust[Trooper, Sighting, bool] = Adjust()
"""Whether a trooper has Line of Fire to a target whichever way it faces."""

COVER: Adjust[Trooper, Line, bool] = Adjust()
"""Whether the target of a line benefits from Partial Cover."""

MOBILE: Adjust[Trooper, None, bool] = Adjust()
"""Whether a trooper can stir by itself. One that cannot keeps no enemy in close combat."""


def is_mobile(trooper: Trooper) -> bool:
    return trooper.able and MOBILE([trooper], None, True)


def in_zone_of_control(a: Cylinder, b: Cylinder) -> bool:
    return max(horizontal_gap(a, b), abs(a.at[2] - b.at[2])) <= ZONE_OF_CONTROL + TOLERANCE


class Scene:
    """A table, whole or as one seat knows it, and the Order being spent on it."""

    def __init__(self, table: Table, order: Order) -> None:
        self.table, self.order = table, order
        self._courses: dict[PieceId, list[Cylinder]] = {}
        self._engagements: dict[PieceId, bool] = {}
        self._sightings: dict[PieceId, dict[PieceId, Sequence[Cylinder]]] = {}
        self._lines: dict[tuple[PieceId, PieceId, bool], list[Line]] = {}

    def after(self, declaration: Declaration) -> "Scene":
        """The scene as it would be once this had been declared."""
        table = self.table
        for part in declaration.parts:
            if part.path:
                table = table.with_trooper(part.piece, at=part.path[-1], prone=part.postures[1])
        return Scene(table, self.order.adding(declaration))

    def is_active(self, trooper: Trooper) -> bool:
        return trooper.seat == self.order.seat

    def opponents(self, trooper: Trooper) -> list[Trooper]:
        """Those whom it may target: any enemy in its Active Turn, but in ARO only the activated."""
        if self.is_active(trooper):
            return self._enemies(trooper)
        awaited = [each.awaited for each in self.order.by(trooper.id) if each.awaited]
        return [self.table[actor] for actor in awaited or self.order.actors]

    def attackers(self, trooper: Trooper) -> list[Trooper]:
        """Those who have declared an attack that names it, other than by Hacking or Comms."""
        declared = (d for d in self.order.declarations if d.skill.attack and not d.skill.comms)
        return [self.table[each.piece] for each in declared if trooper.id in each.targets]

    def was_concealed(self, trooper: Trooper) -> bool:
        """Whether it began the Order as a marker, or hidden."""
        return trooper.concealed or trooper.id in self.table.unmasked

    def templates_on(self, trooper: Trooper) -> list[Declaration]:
        """The enemy's declarations that put it under a template."""
        return [
            each
            for each, covered in self._templates
            if trooper.id in covered and self.table[each.piece].seat != trooper.seat
        ]

    def start(self, trooper: Trooper) -> Cylinder:
        moved = trooper.id in self.order.actors and self.order.route_of(trooper.id)
        return self._legs(trooper)[0][0] if moved else trooper.body

    def course(self, trooper: Trooper) -> list[Cylinder]:
        """Its silhouette at short steps along all that it has moved in this Order."""
        if len(legs := self._legs(trooper)) == 1 and len(legs[0][1]) == 1:
            return [legs[0][0]]
        if trooper.id not in self._courses:
            terrain = self.table.terrain
            self._courses[trooper.id] = [each for leg in legs for each in _stands(terrain, *leg)]
        return self._courses[trooper.id]

    def stride(self, trooper: Trooper) -> int:
        """No part of its route is further than this from where it stands."""
        route = self.order.route_of(trooper.id)
        return path_length((*route, trooper.at)) if route else 0

    def in_contact(self, trooper: Trooper) -> list[Trooper]:
        """The enemies whose bases it touches, after the moves declared so far."""
        return [each for each in self._enemy_models(trooper) if touching(trooper.body, each.body)]

    def engaged(self, trooper: Trooper) -> bool:
        return trooper.role == "trooper" and any(map(is_mobile, self.in_contact(trooper)))

    def began_engaged(self, trooper: Trooper) -> bool:
        if trooper.id not in self._engagements:
            start = self.start(trooper)
            self._engagements[trooper.id] = trooper.role == "trooper" and any(
                touching(start, self.start(enemy)) and is_mobile(enemy)
                for enemy in self._enemy_models(trooper)
            )
        return self._engagements[trooper.id]

    def lines(self, viewer: Trooper, target: Trooper, *, through_zones: bool = False) -> list[Line]:
        """Every Line of Fire between an activated trooper and an enemy, from `viewer`'s side."""
        key = viewer.id, target.id, through_zones
        if key not in self._lines:
            self._lines[key] = list(self._usable_lines(viewer, target, through_zones))
        return self._lines[key]

    def has_line(self, viewer: Trooper, target: Trooper) -> bool:
        return any(self._usable_lines(viewer, target))

    def clarity(
        self, viewer: Trooper, target: Trooper | None, line: Line, *, through_zones: bool = False
    ) -> Clarity:
        """Whether the viewer can use a line that nothing solid blocks, to a trooper or a spot."""
        veils = () if through_zones else self._veils
        zones = [zone for zone in veils if lies_between(zone.area, line.viewer, line.target)]
        return CLARITY([*zones, viewer], Sighting(self, viewer, target, line), "clear")

    def sees_all_round(self, viewer: Trooper, target: Trooper | None, line: Line) -> bool:
        """Whether its facing does not matter, towards a trooper or a spot."""
        if self.was_concealed(viewer) or viewer.role != "trooper" or self.order.route_of(viewer.id):
            return True
        return ALL_ROUND([viewer], Sighting(self, viewer, target, line), False)

    def sees(self, viewer: Trooper, target: Trooper) -> bool:
        """Whether it has a true Line of Fire, and not only a sense of where shots come from."""
        return any(not line.obscured for line in self._usable_lines(viewer, target))

    def visible(self, viewer: Trooper) -> list[Trooper]:
        return [each for each in self.opponents(viewer) if self.has_line(viewer, each)]

    def zones_on(self, line: Line) -> list[Zone]:
        """The zones that a line comes from, goes into or passes through."""
        zones = self.table.zones
        return [zone for zone in zones if lies_between(zone.area, line.viewer, line.target)]

    def has_cover(self, line: Line) -> bool:
        target = self.table[line.target_id] if line.target_id else None
        lying = target and target.role == "trooper" and line.target.height == PRONE_HEIGHT
        from_below = bool(lying) and line.viewer.at[2] < line.target.at[2]
        covered = from_below or _is_screened(self.table.terrain, line.viewer, line.target)
        return COVER([target] if target else [], line, covered)

    def come_near(self, one: Trooper, other: Trooper) -> bool:
        """Whether one is in the other's Zone of Control at any moment of the Order."""
        reach = ZONE_OF_CONTROL + 2 * TOLERANCE + self.stride(one) + self.stride(other)
        if not self.table.scenario.full_rules or horizontal_gap(one.body, other.body) > reach:
            return False
        return any(in_zone_of_control(a, b) for a in self.course(one) for b in self.course(other))

    @cached_property
    def _templates(self) -> list[tuple[Declaration, Collection[PieceId]]]:
        """They lie on the table until the Order is resolved."""
        declared = () if self.order.resolved else self.order.declarations
        return [(each, each.covers(self)) for each in declared]

    @cached_property
    def _veils(self) -> list[Zone]:
        return [zone for zone in self.table.zones if CLARITY.concerns(zone)]

    @cached_property
    def _blockers(self) -> tuple[Cylinder, ...]:
        """One revealed in this Order blocks nothing yet: it would void what has been declared."""
        moving = (each.piece for each in self.order.declarations if each.moves)
        aside = {*self.order.actors, *moving, *self.table.unmasked}
        return tuple(
            each.body
            for each in self.table.standing
            if each.role in ("trooper", "neutral") and not each.concealed and each.id not in aside
        )

    def _enemies(self, trooper: Trooper) -> list[Trooper]:
        standing = self.table.standing
        return [each for each in standing if each.seat != trooper.seat and each.role != "neutral"]

    def _enemy_models(self, trooper: Trooper) -> list[Trooper]:
        return [each for each in self._enemies(trooper) if not each.concealed]

    def _legs(self, trooper: Trooper) -> list[tuple[Cylinder, Path]]:
        """Each part of its Order, with its silhouette at the start of that part."""
        declared = self.order.by(trooper.id)
        moves = [each for each in declared if each.path]
        if not moves:
            return [(trooper.body, (trooper.at,))]
        legs = [(each.postures[1], each.path) for each in moves]
        if not declared[0].path:
            legs.insert(0, (moves[0].postures[0], moves[0].path[:1]))
        return [(trooper.posed(path[0], prone=prone), path) for prone, path in legs]

    def _usable_lines(
        self, viewer: Trooper, target: Trooper, through_zones: bool = False
    ) -> Iterator[Line]:
        all_clear = not (self._veils or CLARITY.concerns(viewer))
        for line in self._open_lines(viewer, target):
            if all_clear:
                yield line
                continue
            clarity = self.clarity(viewer, target, line, through_zones=through_zones)
            if clarity != "blocked":
                yield replace(line, obscured=True) if clarity == "obscured" else line

    def _open_lines(self, viewer: Trooper, target: Trooper) -> Iterator[Line]:
        """The lines that nothing solid blocks, within the viewer's arc."""
        active, pair = self.is_active(viewer), (viewer.id, target.id)
        stands = self._exposed(viewer, target) if active else self._exposed(target, viewer)
        starts = self.start(viewer), self.start(target)
        if not (stands or touching(*starts)):
            return
        if self.began_engaged(viewer):
            yield from [Line(*starts, *pair)] if touching(*starts) else ()
            return
        all_round = None
        for body in stands:
            line = Line(body, target.body, *pair) if active else Line(viewer.body, body, *pair)
            if all_round is None:
                all_round = self.sees_all_round(viewer, target, line)
            if all_round or in_front_arc(line.viewer, viewer.facing, line.target):
                yield line

    def _exposed(self, actor: Trooper, enemy: Trooper) -> Sequence[Cylinder]:
        """The actor's silhouette wherever on its route there is a clear line to the enemy.

        All who stand on the table are swept at once, and any other only when it is asked for.
        """
        seen = self._sightings.setdefault(actor.id, {})
        if enemy.id not in seen:
            enemy = self.table[enemy.id]
            standing = [each for each in self.table.standing if each.seat != actor.seat]
            watchers = standing if enemy.on_table else [enemy]
            bodies = tuple(each.body for each in watchers)
            sweeps = [
                _sweep(self.table.terrain, *leg, bodies, self._blockers)
                for leg in self._legs(actor)
            ]
            for watcher, *legs in zip(watchers, *sweeps, strict=True):
                seen[watcher.id] = sum(legs, ())
        return seen[enemy.id]


@recalled(4)
def _stands(terrain: Terrain, body: Cylinder, path: Path) -> list[Cylinder]:
    return [body.moved_to(sample.at) for sample in path_samples(terrain, path)]


@recalled(6)
def _sweep(
    terrain: Terrain,
    body: Cylinder,
    path: Path,
    watchers: tuple[Cylinder, ...],
    blockers: tuple[Cylinder, ...],
) -> list[tuple[Cylinder, ...]]:
    sweep = sight_along(terrain, body, path, watchers, blockers)
    return [tuple(body.moved_to(place.at) for place in places) for places in sweep]


@recalled(64)
def _is_screened(terrain: Terrain, viewer: Cylinder, target: Cylinder) -> bool:
    hidden = percent_covered(terrain, viewer, target)
    return hidden >= LEAST_PERCENT_COVERED and not is_aloft(terrain, target)


def _middle(body: Cylinder) -> Point:
    x, y, z = body.at
    return x, y, z + body.height // 2
