"""Where a piece can come onto the table: along its edge, or wherever Dispersion takes it."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from enfilade.engine.asking import Option
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Placeable, Placement, Values
from enfilade.games.infinity.scenarios import Scenario
from enfilade.games.infinity.sequence.movement import CLEARANCE
from enfilade.games.infinity.table import Sketch, Table, opponent
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import (
    Blocker,
    Cylinder,
    Obstacles,
    Point,
    Polygon,
    base_touches,
    inches,
    nearest_standing_place,
    rectangle,
    standing_fault,
    surfaces_at,
)
from enfilade_protocol.prompts import Preview

Side = Literal["West", "East", "South", "North"]

_STEP = inches(0.25)
_DRAWN_WIDTH = inches(3)


@dataclass(frozen=True, slots=True)
class Stretch:
    """Part of one side of the table, from `low` to `high` along it."""

    side: Side
    low: int
    high: int

    def point(self, scenario: Scenario, along: int, inset: int) -> Point:
        match self.side:
            case "West":
                return inset, along, 0
            case "East":
                return scenario.width - inset, along, 0
            case "South":
                return along, inset, 0
            case "North":
                return along, scenario.depth - inset, 0

    def middle(self, scenario: Scenario) -> Point:
        return self.point(scenario, (self.low + self.high) // 2, 0)

    def outline(self, scenario: Scenario) -> Polygon:
        corner, opposite = (self.low, 0), (self.high, _DRAWN_WIDTH)
        return rectangle(*self.point(scenario, *corner)[:2], *self.point(scenario, *opposite)[:2])

    def stops(self, scenario: Scenario, radius: int, wanted: Point) -> Iterator[Point]:
        """Places for a base that touches it: the nearest to `wanted`, then ever further along."""
        first, last = self.low + radius, self.high - radius
        if first <= last:
            nearest = min(max(wanted[self.side in ("West", "East")], first), last)
            yield self.point(scenario, nearest, radius)
            for along in sorted(range(first, last, _STEP), key=lambda each: abs(each - nearest)):
                yield self.point(scenario, along, radius)


def stretches(scenario: Scenario, edge: int, far: int) -> list[Stretch]:
    """The table's border, as far as a distance from one edge, outside any Exclusion Zone."""
    found = []
    for low, high in scenario.spans(edge, 0, far):
        found += [Stretch("West", low, high), Stretch("East", low, high)]
        found += [Stretch("South", 0, scenario.width)] * (low == 0)
        found += [Stretch("North", 0, scenario.width)] * (high == scenario.depth)
    return found


def edge_of(table: Table, seat: int) -> int:
    return table.armies[seat].edge or 0


def home_zone(table: Table, seat: int) -> Polygon:
    return table.scenario.zone(edge_of(table, seat))


def forwards(table: Table, seat: int) -> int:
    return 270 if edge_of(table, seat) else 90


def obstacles_to_deploy(table: Table, piece: Trooper, *, aloof: bool) -> Obstacles:
    """Nobody deploys touching an enemy, a neutral or an objective; nor, if `aloof`, an ally."""
    apart, allies = [each.body for each in table.scenario.objectives], list[Cylinder]()
    for other in table.troopers.values():
        allied = other.seat == piece.seat and other.role != "neutral"
        if other.id != piece.id and (other.on_table or (allied and other.presence == "hidden")):
            (allies if allied and not aloof else apart).append(other.body)
    return Obstacles(tuple(Blocker(body, CLEARANCE) for body in apart), tuple(allies))


def along_edge(table: Table, piece: Trooper, allowed: Iterable[Stretch]) -> Point | None:
    """The free place that touches one of the stretches, and is nearest to where the piece is."""
    body, around = piece.body, obstacles_to_deploy(table, piece, aloof=True)
    runs = (each.stops(table.scenario, body.radius, piece.at) for each in allowed)
    stops = heapq.merge(*runs, key=lambda stop: math.dist(stop[:2], piece.at[:2]))
    free = (at for at in stops if not standing_fault(table.terrain, body.moved_to(at), around))
    return next(free, None)


def lands_at(table: Table, trooper: Trooper, x: int, y: int) -> Point | None:
    """Where a dispersed trooper lands. None if it cannot stand there, or in the enemy's zone."""
    body = trooper.body.moved_to((x, y, max(surfaces_at(table.terrain, x, y), default=0)))
    fault = standing_fault(table.terrain, body, obstacles_to_deploy(table, trooper, aloof=True))
    barred = fault or base_touches(body, home_zone(table, opponent(trooper.seat)))
    return None if barred else body.at


def fall_back(match: Match[Table], trooper: Trooper) -> Step[Point]:
    """Its player chooses a place in its Deployment Zone, at the edge of the table."""
    table = match.table
    border = stretches(table.scenario, edge_of(table, trooper.seat), table.scenario.zone_depth)

    def settle(piece: Trooper) -> Point:
        around = obstacles_to_deploy(table, piece, aloof=False)
        at = along_edge(table, piece, border)
        return at or nearest_standing_place(table.terrain, piece.body, around) or piece.at

    zones = [each.outline(table.scenario) for each in border]
    suggested = settle(trooper.changed(at=border[-1].middle(table.scenario)))
    title = f"Place {trooper.true_name} at the edge of your Deployment Zone"
    return (yield from ask_place(match, title, trooper.changed(at=suggested), zones, settle))


def ask_place(
    match: Match[Table],
    title: str,
    piece: Trooper,
    zones: Sequence[Polygon],
    settle: Callable[[Trooper], Point],
) -> Step[Point]:
    """`settle` gives the place of the piece as its player put it, or raises `Refusal`."""
    spot = Placement[None]("spots", "Where it stands", [Placeable(piece.id, piece.at)], (*zones,))

    def declare(values: Values) -> Trooper:
        return piece.changed(at=settle(piece.changed(at=values[spot][0].at)))

    option = Option("Place", "Place", "move", declare, [spot], preview=lambda p: footprints([p]))
    return (yield from match.choose(piece.seat, title, [option])).at


def footprints(pieces: Iterable[Trooper]) -> Preview:
    """Where the pieces would end up."""
    rings = (Sketch.circle(each.at, each.body.radius, each.seat, each.true_name) for each in pieces)
    return Preview(marks=tuple(ring.mark() for ring in rings))
