"""Rolling deployment: a warband arrives anywhere along the edge when its first die is drawn."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import repeat

from enfilade.engine.asking import Option
from enfilade.engine.match import Step
from enfilade.engine.parameters import Place, Values
from enfilade.games.star_breach.edges import (
    EDGES,
    edge_length,
    edge_offsets,
    edge_point,
    edge_zone,
    frontage,
)
from enfilade.games.star_breach.events.battle import ZoneChosen
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.sequence.acts import ORDER_BARS, Proposal
from enfilade.games.star_breach.sequence.deployment import Places, fit_warband, place_warband
from enfilade.games.star_breach.sequence.movement import obstacles_for
from enfilade.games.star_breach.table import Order, Soldier, Table, Zone
from enfilade.geometry import INCH, Point, standing_fault
from enfilade_protocol.prompts import Preview
from enfilade_protocol.views import Mark

FRONTAGE = 6 * INCH
SEPARATION = 12 * INCH

ROLLING_DEPLOYMENT = RULES.define(
    "Rolling Deployment", "A warband arrives with its first die, which must be a Run or a Down."
)


@ROLLING_DEPLOYMENT.on(ORDER_BARS)
def _run_or_down_first(bearer: Soldier, proposal: Proposal) -> Iterator[str]:
    table = proposal.table
    first = table.turn == 1 and not any(soldier.orders for soldier in table.roster(bearer.seat))
    if first and proposal.order not in (Order.RUN, Order.ASSAULT, Order.DOWN):
        yield "A warband’s first order must be a Run or a Down."


def arrive(match: Battle) -> Step[None]:
    table, seat = match.table, match.table.hand[0]
    stretches, roster = _open_stretches(table), table.roster(seat)
    where = Place("at", "Middle of the zone", next(iter(stretches)), along=tuple(stretches))

    def declare(values: Values) -> Zone:
        depth = len(_ranks(roster)) * _rank_depth(roster)
        return edge_zone(table.terrain, *stretches[values[where]], FRONTAGE, depth)

    def preview(zone: Zone) -> Preview:
        outline = tuple((x, y, 0) for x, y in zone.polygon)
        return Preview(marks=(Mark(style="area", points=outline, seat=seat),))

    hint = '6" of the table’s edge, at least 12" from any other warband’s.'
    option = Option("zone", "Choose", "move", declare, [where], hint=hint, preview=preview)
    zone = yield from match.choose(seat, "Choose where your warband arrives", [option])
    match.emit(ZoneChosen(seat, zone))
    if not _has_room(match.table, seat, zone):
        yield from fit_warband(match, seat, zone)
        return
    settle = partial(_to_the_edge, match.table, zone)
    yield from place_warband(match, seat, zone, _lined_up(match.table, seat, zone), settle)


def _ranks(roster: Sequence[Soldier]) -> list[list[Soldier]]:
    """The soldiers in this order, shoulder to shoulder, as many to a rank as fit."""
    ranks: list[list[Soldier]] = [[]]
    for soldier in roster:
        if sum(2 * each.profile.radius for each in (*ranks[-1], soldier)) > FRONTAGE:
            ranks.append([])
        ranks[-1].append(soldier)
    return ranks


def _rank_depth(roster: Sequence[Soldier]) -> int:
    return 2 * max(soldier.profile.radius for soldier in roster)


def _ends(table: Table, zone: Zone) -> list[Point]:
    """Of the stretch of edge that a zone takes up. No other stretch is nearer to its middle."""
    terrain = table.terrain
    return [edge_point(terrain, zone.edge, along, 0) for along in frontage(terrain, zone)]


def _open_stretches(table: Table) -> dict[Point, tuple[int, int]]:
    """The edge and start of each stretch, by its middle, going round the table.

    If none is far enough from the other warbands, these are the furthest.
    """
    terrain, stretches = table.terrain, {}
    taken = [at for each in table.warbands if each.zone for at in _ends(table, each.zone)]
    for edge in range(len(EDGES)):
        stops = range(0, edge_length(terrain, edge) + 1, INCH)
        room = [_room(edge_point(terrain, edge, along, 0), taken) for along in stops]
        for start, left, right in zip(stops, room, room[FRONTAGE // INCH :], strict=False):
            stretches[edge, start] = min(left, right)
    enough = min(SEPARATION, max(stretches.values()))
    return {
        edge_point(terrain, edge, start + FRONTAGE // 2, 0): (edge, start)
        for (edge, start), gap in stretches.items()
        if gap >= enough
    }


def _room(point: Point, taken: list[Point]) -> int:
    return round(min(map(math.dist, repeat(point), taken), default=SEPARATION))


def _has_room(table: Table, seat: int, zone: Zone) -> bool:
    obstacles = obstacles_for(table, table.roster(seat)[0])
    bodies = (table[piece].body_at(at) for piece, at in _lined_up(table, seat, zone).items())
    return not any(standing_fault(table.terrain, body, obstacles) for body in bodies)


def _lined_up(table: Table, seat: int, zone: Zone) -> Places:
    roster, places = table.roster(seat), {}
    start, _ = frontage(table.terrain, zone)
    for number, rank in enumerate(_ranks(roster)):
        spacing = (FRONTAGE - sum(2 * each.profile.radius for each in rank)) // (len(rank) + 1)
        along = start
        for soldier in rank:
            radius = soldier.profile.radius
            inward = number * _rank_depth(roster) + radius
            places[soldier.id] = edge_point(
                table.terrain, zone.edge, along + spacing + radius, inward
            )
            along += spacing + 2 * radius
    return places


def _to_the_edge(table: Table, zone: Zone, places: Places) -> Places:
    """Draws as many bases as fit, the nearest first, back until they touch the edge."""
    offsets = {piece: edge_offsets(table.terrain, zone.edge, at) for piece, at in places.items()}
    nearest = sorted(places, key=lambda piece: offsets[piece][1] - table[piece].profile.radius)
    front = _ranks([table[piece] for piece in nearest])[0]
    return places | {
        each.id: edge_point(table.terrain, zone.edge, offsets[each.id][0], each.profile.radius)
        for each in front
    }
