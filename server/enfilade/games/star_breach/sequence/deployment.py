"""The deployment roll, and setting warbands down in fixed zones."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from enfilade.engine.asking import Option
from enfilade.engine.match import Step
from enfilade.engine.match_events import Rolled
from enfilade.engine.parameters import Alternative, Choice, Placeable, Placement, Values
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.edges import (
    edge_length,
    edge_offsets,
    edge_zone,
    frontage,
    opposite,
)
from enfilade.games.star_breach.events.battle import (
    BagsFilled,
    Deployed,
    PrecedenceRolled,
    ZoneChosen,
)
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.sequence.movement import obstacles_for
from enfilade.games.star_breach.table import Table, Zone
from enfilade.geometry import INCH, Point, Terrain
from enfilade.tabletop import check_deployment, suggest_deployment

Places = dict[PieceId, Point]


def roll_for_precedence(match: Battle) -> None:
    """A team rolls one die, by the hand of its first seat."""
    teams = match.table.teams
    ranked = _roll_off(match, [team[0] for team in teams])
    seats = (seat for roller in ranked for team in teams if roller in team for seat in team)
    match.emit(PrecedenceRolled(tuple(seats)))


def fill_bags(match: Battle) -> None:
    """A bag for each team. Otherwise one; but two for six players, and for four, who share with
    the warband opposite. The lowest roller's bag is first.
    """
    table, seats = match.table, match.seats
    if len(table.teams) < len(seats):
        bags = list(table.teams)
    elif len(seats) in (4, 6):
        places = [each.zone.edge if each.zone else each.seat for each in table.warbands]
        bags = [tuple(seat for seat in seats if places[seat] % 2 == parity) for parity in (0, 1)]
    else:
        bags = [tuple(seats)]
    lowest_first = (bag for seat in reversed(table.precedence) for bag in bags if seat in bag)
    match.emit(BagsFilled(tuple(dict.fromkeys((*lowest_first, *bags)))))


def choose_first_zones(match: Battle, zones: Sequence[Zone]) -> Step[None]:
    """The highest roller's side chooses. With two players that settles both zones."""
    table = match.table
    for seat in table.precedence:
        if len(match.seats) == 2 or not table.opposed(seat, table.precedence[0]):
            yield from _choose_zone(match, seat, zones)


def deploy_next(zones: Sequence[Zone], match: Battle, *, moving_on: bool) -> Step[None]:
    """The others choose and deploy in the order of their rolls, and the highest roller's side last.

    Soldiers that will be `moving_on` in the first turn stay off the table.
    """
    table = match.table
    order = sorted(table.precedence, key=lambda seat: not table.opposed(seat, table.precedence[0]))
    seat = next(seat for seat in order if not table.warbands[seat].deployed)
    zone = table.warbands[seat].zone or (yield from _choose_zone(match, seat, zones))
    if moving_on:
        match.emit(Deployed(seat, ()))
    else:
        yield from fit_warband(match, seat, zone)


def fit_warband(match: Battle, seat: int, zone: Zone) -> Step[None]:
    """Deploys it anywhere in the zone, which grows if it must."""
    while not (suggested := _suggest(match.table, seat, zone)):
        zone = _deepened(match.table.terrain, zone)
    yield from place_warband(match, seat, zone, suggested)


def _suggest(table: Table, seat: int, zone: Zone) -> Places | None:
    """None if the warband does not fit."""
    roster = sorted(table.roster(seat), key=lambda soldier: -soldier.profile.radius)
    bodies = [soldier.body_at((0, 0, 0)) for soldier in roster]
    try:
        places = suggest_deployment(
            table.terrain, zone.polygon, bodies, obstacles_for(table, roster[0])
        )
    except ValueError:
        return None
    return dict(zip((soldier.id for soldier in roster), places, strict=True))


def _deepened(terrain: Terrain, zone: Zone) -> Zone:
    """A warband that its zone cannot hold is given another inch, and past a foot the whole edge."""
    start, end = frontage(terrain, zone)
    depth = max(edge_offsets(terrain, zone.edge, (x, y, 0))[1] for x, y in zone.polygon)
    if depth >= 12 * INCH:
        start, end = 0, edge_length(terrain, zone.edge)
    deeper = edge_zone(terrain, zone.edge, start, end - start, depth + INCH)
    return replace(zone, polygon=deeper.polygon)


def place_warband(
    match: Battle,
    seat: int,
    zone: Zone,
    suggested: Places,
    settle: Callable[[Places], Places] = dict,
) -> Step[None]:
    """`settle` may shift the places that the player gave, before they are judged."""
    table = match.table
    pieces: list[Placeable[None]] = [Placeable(piece, at) for piece, at in suggested.items()]
    spots = Placement("spots", "Places", pieces, zone.polygons)

    def declare(values: Values) -> Deployed:
        places = settle({placed.piece: placed.at for placed in values[spots]})
        _check_places(table, seat, zone, places)
        return Deployed(seat, tuple(places.items()))

    option = Option("deploy", "Deploy", "move", declare, [spots])
    match.emit((yield from match.choose(seat, "Deploy your warband", [option])))


def _check_places(table: Table, seat: int, zone: Zone, places: Places) -> None:
    models = [(table[piece].name, table[piece].body_at(at)) for piece, at in places.items()]
    obstacles = obstacles_for(table, table.roster(seat)[0])
    check_deployment(table.terrain, zone.polygons, models, obstacles)


def _roll_off(match: Battle, seats: list[int]) -> list[int]:
    """Highest first. Those who tie roll again among themselves."""
    if len(seats) < 2:
        return seats
    faces = {}
    for seat in seats:
        dice = match.roll(1, 6)
        match.emit(Rolled(f"{match.player(seat)} rolls off", seat, dice))
        faces[seat] = dice.total
    tied = ([seat for seat in seats if faces[seat] == face] for face in range(6, 0, -1))
    return [seat for group in tied for seat in _roll_off(match, group)]


def _choose_zone(match: Battle, seat: int, zones: Sequence[Zone]) -> Step[Zone]:
    taken = [warband.zone for warband in match.table.warbands if warband.zone]
    free = [zone for zone in zones if zone not in taken]
    if len(match.seats) == 2 and taken:
        free = [zone for zone in free if zone.edge == opposite(taken[0].edge)]
    zone = free[0]
    if len(free) > 1:
        choice = Choice("zone", "Zone", [Alternative(z, z.name, polygon=z.polygon) for z in free])
        option = Option("zone", "Choose", "move", lambda values: values[choice], [choice])
        zone = yield from match.choose(seat, "Choose your deployment zone", [option])
    match.emit(ZoneChosen(seat, zone))
    return zone
