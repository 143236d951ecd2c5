"""Setting a force down behind scenery."""

import math
from collections.abc import Iterator
from itertools import combinations

from enfilade.bots.tactician.scenery import body
from enfilade.bots.tactician.situation import Plan, Situation
from enfilade.geometry import INCH, base_inside
from enfilade_protocol.base import Point
from enfilade_protocol.prompts import (
    Alternative,
    ChoiceParameter,
    Option,
    Pick,
    PlacementParameter,
    PointParameter,
    Spot,
)

FURTHEST_SHIFT = 12 * INCH
SPREAD = 6 * INCH
"""Of the places where an enemy that has yet to deploy is imagined."""
ELBOW_ROOM = 3 * INCH
"""So that one blast does not take two."""
GUNSHOT = 24 * INCH
MOST_TRIES = 2
AN_ARRIVAL = 0.25


def deploy(situation: Situation, option: Option, placement: PlacementParameter) -> Pick:
    """The suggested places, with each piece in turn moved to a shelter if that is allowed."""

    def pick(spots: list[Spot]) -> Pick:
        return Pick(option=option.id, values={placement.name: tuple(spots)})

    spots = list(placement.default)
    for index, spot in enumerate(placement.default):
        others = [each.at for each in spots if each.piece != spot.piece]
        for at in _shelters(situation, placement, spot, others)[:MOST_TRIES]:
            shifted = [*spots[:index], spot.model_copy(update={"at": at}), *spots[index + 1 :]]
            if not situation.preview(pick(shifted)).refusal:
                spots = shifted
                break
    return pick(spots)


def choose_zone(situation: Situation, zones: ChoiceParameter) -> Pick:
    """The widest, in which one blast catches fewest. Of equals, the first."""

    def inches_across(zone: Alternative) -> int:
        corners = combinations(zone.polygon or (), 2)
        return round(max((math.dist(*pair) for pair in corners), default=0) / INCH)

    widest = max(zones.alternatives, key=inches_across)
    return Pick(option=situation.default.id, values={zones.name: widest.id})


def arrive(situation: Situation, entry: PointParameter) -> Pick:
    """Near the middle, and so the objectives, but out of range of the forces that are there."""
    table, foes = situation.around.table, situation.around.foes
    middle = table.width // 2, table.depth // 2, 0
    forces = {foe.seat: body(foe).at for foe in foes}.values()

    def drawback(at: Point) -> float:
        return math.dist(at, middle) + sum(max(0, GUNSHOT - math.dist(at, f)) / 2 for f in forces)

    at = min(entry.along, key=drawback)
    return Pick(option=situation.default.id, values={entry.name: at})


def arrivals(situation: Situation) -> Iterator[Plan]:
    """Bringing on a piece that waits off the table, at the suggested place."""
    for option in situation.options:
        if any(isinstance(each, PlacementParameter) for each in option.parameters):
            pick = Pick(option=option.id)
            if not (preview := situation.preview(pick)).refusal:
                yield Plan(AN_ARRIVAL, pick, preview)


def _shelters(
    situation: Situation, placement: PlacementParameter, spot: Spot, others: list[Point]
) -> list[Point]:
    """The safest first, in the zone of the suggested place."""
    scenery, piece = situation.scenery, situation.around.pieces.get(spot.piece)
    if piece is None:
        return []
    model, (x, y, _), terrain = body(piece, spot.at), spot.at, scenery.terrain
    opposite = terrain.width - x, terrain.depth - y, 0
    enemies = [body(foe) for foe in situation.around.foes] or [
        model.moved_to(at)
        for at in (opposite, *scenery.ring(body(piece, opposite), SPREAD, spot.at, 4))
    ]
    zones = [zone for zone in placement.zones if base_inside(model, zone)][:1]

    def fits(at: Point) -> bool:
        roomy = all(math.dist(at, other) > ELBOW_ROOM for other in others)
        return roomy and any(base_inside(model.moved_to(at), zone) for zone in zones)

    def risk(at: Point) -> float:
        there = model.moved_to(at)
        watchers = (each for each in enemies if scenery.sees(each, there))
        return scenery.openness(there, watchers) + math.dist(at, spot.at) / FURTHEST_SHIFT / 2

    return sorted(filter(fits, scenery.shelters(model, FURTHEST_SHIFT, opposite)), key=risk)
