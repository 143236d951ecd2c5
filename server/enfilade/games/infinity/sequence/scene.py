"""The geometry of an Order: Line of Fire, cover, contact and Zone of Control along its moves."""

from dataclasses import dataclass, field

from enfilade.engine.state import PieceId
from enfilade.games.infinity.sequence.declarations import Declaration, Order
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import (
    TOLERANCE,
    Cylinder,
    Point,
    horizontal_gap,
    in_front_arc,
    inches,
    path_samples,
    percent_covered,
    sight_along,
    touching,
)

ZONE_OF_CONTROL = inches(8)
LEAST_PERCENT_COVERED = 33


@dataclass(frozen=True, slots=True)
class Line:
    """A Line of Fire, between the places where two troopers are at one moment of the Order."""

    viewer: Cylinder
    target: Cylinder

    @property
    def ends(self) -> tuple[Point, Point]:
        return _middle(self.viewer), _middle(self.target)


@dataclass(frozen=True)
class Scene:
    """A table, whole or as one seat knows it, and the Order being spent on it."""

    table: Table
    order: Order
    _sightings: dict[PieceId, dict[PieceId, list[Point]]] = field(default_factory=dict)

    def is_active(self, trooper: Trooper) -> bool:
        return trooper.seat == self.order.seat

    def opponents(self, trooper: Trooper) -> list[Trooper]:
        """Those whom it may target: any enemy in its Active Turn, but in ARO only the activated."""
        if not self.is_active(trooper):
            return [self.table[actor] for actor in self.order.actors]
        return [each for each in self.table.standing if each.seat != trooper.seat]

    def was_concealed(self, trooper: Trooper) -> bool:
        """Whether it began the Order as a marker, or hidden."""
        return trooper.concealed or trooper.id in self.table.unmasked

    def templates_on(self, trooper: Trooper) -> list[Declaration]:
        """The enemy's declarations that put it under a template."""
        return [
            each
            for each in self.order.declarations
            if self.table[each.piece].seat != trooper.seat and trooper.id in each.covers(self)
        ]

    def start(self, trooper: Trooper) -> Cylinder:
        route = self.order.route_of(trooper.id)
        return trooper.body.moved_to(route[0]) if route else trooper.body

    def in_contact(self, trooper: Trooper) -> list[Trooper]:
        """The enemies whose bases it touches, after the moves declared so far."""
        return [each for each in self._enemy_models(trooper) if touching(trooper.body, each.body)]

    def engaged(self, trooper: Trooper) -> bool:
        return any(not enemy.null for enemy in self.in_contact(trooper))

    def began_engaged(self, trooper: Trooper) -> bool:
        start = self.start(trooper)
        enemies = self._enemy_models(trooper)
        return any(not enemy.null and touching(start, self.start(enemy)) for enemy in enemies)

    def lines(self, viewer: Trooper, target: Trooper) -> list[Line]:
        """Every Line of Fire between an activated trooper and an enemy, from `viewer`'s side."""
        if self.began_engaged(viewer):
            close = touching(self.start(viewer), self.start(target))
            return [Line(self.start(viewer), self.start(target))] if close else []
        if self.is_active(viewer):
            places = self._seen_from(viewer)[target.id]
            lines = [Line(viewer.body.moved_to(at), target.body) for at in places]
        else:
            places = self._seen_from(target)[viewer.id]
            lines = [Line(viewer.body, target.body.moved_to(at)) for at in places]
        if self.was_concealed(viewer) or self.order.route_of(viewer.id):
            return lines
        return [line for line in lines if in_front_arc(line.viewer, viewer.facing, line.target)]

    def visible(self, viewer: Trooper) -> list[Trooper]:
        return [each for each in self.opponents(viewer) if self.lines(viewer, each)]

    def has_cover(self, line: Line) -> bool:
        covered = percent_covered(self.table.terrain, line.viewer, line.target)
        return covered >= LEAST_PERCENT_COVERED

    def in_zone_of_control(self, watcher: Trooper, actor: Trooper) -> bool:
        """Whether any of the activated trooper's route is in the watcher's Zone of Control."""
        if not self.table.scenario.full_rules:
            return False
        route = self.order.route_of(actor.id) or (actor.at,)
        return any(
            max(horizontal_gap(watcher.body, actor.body.moved_to(at)), abs(at[2] - watcher.at[2]))
            <= ZONE_OF_CONTROL + TOLERANCE
            for at in (sample.at for sample in path_samples(self.table.terrain, route))
        )

    def _enemy_models(self, trooper: Trooper) -> list[Trooper]:
        standing = self.table.standing
        return [each for each in standing if each.seat != trooper.seat and each.presence == "model"]

    def _seen_from(self, actor: Trooper) -> dict[PieceId, list[Point]]:
        """For each enemy, the places on the actor's route that it has a clear line to."""
        if actor.id not in self._sightings:
            enemies = [each for each in self.table.in_public_order if each.seat != actor.seat]
            # One revealed in this Order blocks nothing yet: it would void what has been declared.
            blockers = [
                each.body
                for each in self.table.standing
                if each.id not in self.order.actors and not self.was_concealed(each)
            ]
            route = self.order.route_of(actor.id) or (actor.at,)
            watchers = [enemy.body for enemy in enemies]
            seen = sight_along(self.table.terrain, actor.body, route, watchers, blockers)
            self._sightings[actor.id] = {
                enemy.id: [place.at for place in places]
                for enemy, places in zip(enemies, seen, strict=True)
            }
        return self._sightings[actor.id]


def _middle(body: Cylinder) -> Point:
    x, y, z = body.at
    return x, y, z + body.height // 2
