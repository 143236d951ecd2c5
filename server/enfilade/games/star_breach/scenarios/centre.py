"""Fight to the Center, for two, three or four players."""

from collections.abc import Iterator
from dataclasses import replace

from enfilade.games.star_breach.edges import EDGES, edge_length, edge_zone
from enfilade.games.star_breach.events.battle import TokenSet
from enfilade.games.star_breach.profiles import Role
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.scenarios.scenario import Scenario, standard_zones
from enfilade.games.star_breach.scenarios.tokens import RADIUS, centre_of
from enfilade.games.star_breach.sequence.turns import TO_GO_ON
from enfilade.games.star_breach.table import Soldier, Table, Token, Zone
from enfilade.geometry import INCH, Terrain, gap_to_point
from enfilade_protocol.sight import Goal
from enfilade_protocol.views import ScoreLine

ALPHA_POINTS = 50

_CORNER = 3 * INCH


def _zones(terrain: Terrain, players: int) -> list[Zone]:
    if players > 2:
        return standard_zones(terrain, players)
    return [_two_edges(terrain, edge) for edge in range(len(EDGES))]


def _two_edges(terrain: Terrain, edge: int) -> Zone:
    """An edge and the one to its left, less the two corners that the enemy's would share."""
    left = (edge - 1) % len(EDGES)
    own = edge_zone(terrain, edge, 0, edge_length(terrain, edge) - _CORNER)
    flank = edge_zone(terrain, left, _CORNER, edge_length(terrain, left) - _CORNER)
    return replace(own, name=f"{EDGES[edge]} and {EDGES[left].lower()} zone", annex=flank.polygon)


def _mark_the_centre(match: Battle) -> None:
    match.emit(TokenSet(Token("centre", "Centre", centre_of(match.table.terrain), RADIUS)))


def _nearer(table: Table, seat: int, role: Role) -> int:
    """How many of the seat's soldiers of a class are nearer than every enemy of that class."""
    centre = centre_of(table.terrain)
    gaps = [
        (s.seat, gap_to_point(s.body, centre)) for s in table.contenders if s.profile.role == role
    ]
    rivals = [gap for other, gap in gaps if table.opposed(seat, other)]
    return sum(other == seat and all(gap < rival for rival in rivals) for other, gap in gaps)


def _points(table: Table) -> dict[Role, int]:
    soldier, specialist = (10, 15) if len(table.warbands) > 2 else (5, 10)
    return {"alpha": ALPHA_POINTS, "soldier": soldier, "specialist": specialist}


def _nearest(table: Table, seat: int) -> Iterator[ScoreLine]:
    for role, points in _points(table).items():
        if (count := _nearer(table, seat, role)) and role == "alpha":
            yield ScoreLine(label="Alpha nearest the centre", points=points)
        elif count:
            label = f"{role.title()}s nearest the centre ({count})"
            yield ScoreLine(label=label, points=count * points)


def _goals(table: Table, soldier: Soldier) -> Iterator[Goal]:
    """A short move nearer than the nearest enemy of its class."""
    centre, role = centre_of(table.terrain), soldier.profile.role
    rivals = [each for each in table.enemies(soldier.seat) if each.profile.role == role]
    if gaps := [gap_to_point(each.body, centre) for each in rivals]:
        yield Goal(
            label="Centre",
            kind="post",
            at=centre,
            within=max(INCH, min(gaps) - 4 * INCH),
            points=_points(table)[role],
            due=max(0, min(TO_GO_ON) - table.turn),
        )


FIGHT_TO_THE_CENTER = Scenario(
    "fight-to-the-center",
    "Fight to the Center",
    "Four to six turns. End nearer the centre than every enemy of the same class: 50 for the "
    "Alpha, 5 a soldier and 10 a specialist (10 and 15 with three or four players).",
    players=(2, 3, 4),
    zones=_zones,
    may_end_early=True,
    before_rolling_off=_mark_the_centre,
    bonuses=_nearest,
    goals=_goals,
)
