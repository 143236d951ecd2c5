"""How far and by what ways a soldier may move, and what a fall costs."""

from dataclasses import replace
from typing import NamedTuple

from enfilade.engine.hooks import Adjust, Trigger
from enfilade.engine.match import Step
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.star_breach.events.soldiers import Did, Moved
from enfilade.games.star_breach.memos import per_scene
from enfilade.games.star_breach.rulebook import Battle, in_force
from enfilade.games.star_breach.sequence.wounds import Damage, Hit, inflict
from enfilade.games.star_breach.stats import stats
from enfilade.games.star_breach.table import Order, Soldier, Table
from enfilade.geometry import INCH, Blocker, Mobility, Obstacles, in_area
from enfilade.tabletop import Journey, Mover, in_inches
from enfilade.tabletop.maps import RUBBLE, WOODS
from enfilade_protocol.prompts import Preview
from enfilade_protocol.views import Mark

DIFFICULT_GROUND = frozenset({RUBBLE, WOODS})
ENEMY_GAP = INCH
HARMFUL_FALL = 4 * INCH
WALKING = Mobility(vault=INCH, drop=100 * INCH)
RUNNING = replace(WALKING, climb=3 * INCH, jump=2 * INCH)


class Pace(Frozen, frozen=True):
    """What terrain does to one move."""

    mobility: Mobility
    barred_areas: frozenset[str] = frozenset()
    assaults_high_ground: bool = False


class Moving(NamedTuple):
    table: Table
    order: Order


PACE: Adjust[Soldier, Moving, Pace] = Adjust()

MOVE_LIMIT: Adjust[Soldier, Moving, int] = Adjust()
"""The length of the bearer's move, once a Run has doubled it."""

OBSTACLES: Adjust[Soldier, Table, Obstacles] = Adjust()
"""What the bearer must keep clear of, wherever it goes or is set down."""

FALL_WOUNDS: Adjust[Soldier, Table, int] = Adjust()
"""The wounds that the bearer takes from a drop."""


MOVED: Trigger[Soldier, Battle] = Trigger()
"""The bearer is in a new place, by its own will or not, and has survived any fall."""


def pace_of(table: Table, soldier: Soldier, order: Order, *, running: bool) -> Pace:
    plain = Pace(RUNNING, DIFFICULT_GROUND) if running else Pace(WALKING)
    return PACE(in_force(table, soldier), Moving(table, order), plain)


def move_limit(table: Table, soldier: Soldier, order: Order, *, running: bool) -> int:
    limit = stats(table, soldier).move * INCH * (2 if running else 1)
    return MOVE_LIMIT(in_force(table, soldier), Moving(table, order), limit)


def mover_for(table: Table, soldier: Soldier, order: Order, *, running: bool) -> Mover:
    pace, obstacles = pace_of(table, soldier, order, running=running), obstacles_for(table, soldier)
    if pace.barred_areas:
        barred = obstacles.barred_areas | pace.barred_areas
        obstacles = Obstacles(obstacles.blocking, obstacles.crossable, barred)
    limit = move_limit(table, soldier, order, running=running)
    return Mover(table.terrain, soldier.body, limit, pace.mobility, obstacles)


def obstacles_for(table: Table, soldier: Soldier) -> Obstacles:
    return OBSTACLES([soldier], table, _models_around(table, soldier.id, soldier.seat))


@per_scene
def _models_around(table: Table, piece: PieceId, seat: int) -> Obstacles:
    enemies, friends, warbands = [], [], table.warbands
    for each in table.standing:
        if warbands[each.seat].side != warbands[seat].side:
            enemies.append(Blocker(each.body, ENEMY_GAP))
        elif each.id != piece:
            friends.append(each.body)
    return Obstacles(tuple(enemies), tuple(friends))


def hindrance(mover: Mover) -> str | None:
    """Why the move cannot even start."""
    for area in mover.terrain.areas:
        if area.kind in mover.obstacles.barred_areas and in_area(mover.body, area):
            return f"Nobody can run from {area.kind}."
    return None if mover.limit else "It has no movement left."


def fall_wounds(table: Table, soldier: Soldier, drop: int) -> int:
    wounds = drop // INCH if drop >= HARMFUL_FALL else 0
    return FALL_WOUNDS(in_force(table, soldier), table, wounds)


def route_mark(soldier: Soldier, journey: Journey) -> Mark:
    return Mark(style="path", points=journey.path, seat=soldier.seat, label=in_inches(journey.cost))


def preview_journey(table: Table, soldier: Soldier, journey: Journey) -> Preview:
    falls = ((drop, fall_wounds(table, soldier, drop)) for drop in journey.drops)
    notes = (f"A fall of {in_inches(drop)} costs {cost} health." for drop, cost in falls if cost)
    return Preview(notes=tuple(notes), marks=(route_mark(soldier, journey),))


def go(
    match: Battle, piece: PieceId, journey: Journey, verb: str, pusher: Soldier | None = None
) -> Step[None]:
    """Moves a soldier, with nothing to interrupt it, and applies its falls."""
    if len(journey.path) > 1:
        match.emit(Moved(piece, journey.path, f"{verb} {in_inches(journey.cost)}."))
    for drop in journey.drops:
        yield from fall(match, piece, drop, pusher)
    if len(journey.path) > 1:
        yield from notice_move(match, piece)


def notice_move(match: Battle, piece: PieceId) -> Step[None]:
    if (soldier := match.table[piece]).place:
        yield from MOVED(in_force(match.table, soldier), match)


def fall(match: Battle, piece: PieceId, drop: int, pusher: Soldier | None = None) -> Step[None]:
    soldier = match.table[piece]
    if soldier.place and (wounds := fall_wounds(match.table, soldier, drop)):
        match.emit(Did(piece, f"falls {in_inches(drop)}.", "warning"))
        yield from inflict(Hit(match, soldier, "fall", pusher), Damage(wounds))
