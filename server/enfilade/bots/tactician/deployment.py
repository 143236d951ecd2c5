"""Setting a force down behind scenery."""

import math
from collections.abc import Iterator

from enfilade.bots.tactician.scenery import body
from enfilade.bots.tactician.situation import Plan, Situation
from enfilade.geometry import INCH, base_inside
from enfilade_protocol.base import Point
from enfilade_protocol.prompts import Option, Pick, PlacementParameter, Spot

FURTHEST_SHIFT = 8 * INCH
ELBOW_ROOM = 3 * INCH
"""So that one blast does not take two."""
MOST_TRIES = 2
AN_ARRIVAL = 0.25


def deploy(situation: Situation, option: Option, placement: PlacementParameter) -> Pick:
    """The suggested places, with each piece in turn moved to a shelter if that is allowed."""

    def pick(spots: list[Spot]) -> Pick:
        return Pick(option=option.id, values={placement.name: tuple(spots)})

    spots = list(placement.default)
    for index, spot in enumerate(placement.default):
        others = [each.at for each in spots if each.piece != spot.piece]
        shelters = _shelters(situation, placement, spot, others)
        for at in sorted(shelters, key=lambda each: math.dist(each, spot.at))[:MOST_TRIES]:
            shifted = [*spots[:index], spot.model_copy(update={"at": at}), *spots[index + 1 :]]
            if not situation.preview(pick(shifted)).refusal:
                spots = shifted
                break
    return pick(spots)


def arrivals(situation: Situation) -> Iterator[Plan]:
    """Bringing on a piece that waits off the table, at the suggested place."""
    for option in situation.options:
        if any(isinstance(each, PlacementParameter) for each in option.parameters):
            pick = Pick(option=option.id)
            if not (preview := situation.preview(pick)).refusal:
                yield Plan(AN_ARRIVAL, pick, preview)


def _shelters(
    situation: Situation, placement: PlacementParameter, spot: Spot, others: list[Point]
) -> Iterator[Point]:
    """From an enemy across the table, and in the zone of the suggested place."""
    table, piece = situation.around.table, situation.around.pieces.get(spot.piece)
    if piece is None:
        return
    model, (x, y, _) = body(piece, spot.at), spot.at
    zones = [zone for zone in placement.zones if base_inside(model, zone)][:1]
    opposite = table.width - x, table.depth - y, 0
    for at in situation.scenery.shelters(model, FURTHEST_SHIFT, opposite):
        roomy = all(math.dist(at, other) > ELBOW_ROOM for other in others)
        if roomy and any(base_inside(model.moved_to(at), zone) for zone in zones):
            yield at
