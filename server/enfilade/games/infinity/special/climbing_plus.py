"""Climbing Plus: walls are like the ground."""

from collections.abc import Iterator
from dataclasses import replace

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.parameters import Facing, Values
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.movement import MOBILITY, Advance, mover
from enfilade.games.infinity.sequence.offers import special_offer
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.climb import (
    CLIMBING,
    HANDS_FREE,
    Climb,
    Pitch,
    climb_options,
    pitches,
)
from enfilade.games.infinity.skills.move import Move, next_mov
from enfilade.games.infinity.skills.traverse import traverse_options
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Mobility, Point, distance, inches, path_length, prisms_near
from enfilade.geometry.heights import nearest_on
from enfilade.tabletop import Journey

CLIMBING_PLUS = RULES.skill(
    "Climbing Plus", "Its routes may go up and down walls. It can stop on one, and act from there."
)
SCALE = Skill(
    CLIMBING_PLUS.name,
    "short movement",
    "Climb, and hold on if the wall is too high. It may act from there, without cover.",
    movement=True,
    travels=True,
    discreet=True,
    full_rules=True,
)


@CLIMBING_PLUS.on(MOBILITY)
def _walk_up_walls(bearer: Trooper, _: None, mobility: Mobility) -> Mobility:
    return mobility if bearer.prone else replace(mobility, climb=inches(sum(bearer.profile.mov)))


@CLIMBING_PLUS.on(HANDS_FREE)
def _hold_on_easily(bearer: Trooper, skill: Skill | None, free: bool) -> bool:
    return skill is None or skill is SCALE or not skill.travels


@special_offer(CLIMBING_PLUS, SCALE)
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    table, limit = scene.table, next_mov(scene, trooper)
    yield from climb_options(table, trooper, SCALE, limit)
    if hanging := CLIMBING.name in trooper.states:
        yield from _walk_on(table, trooper, limit)
    elif not trooper.prone:
        yield from _run_up(table, trooper, limit)
    if hanging or _way_up(table, trooper, trooper.at):
        yield from traverse_options(table, trooper, SCALE, limit, hanging=hanging)


def _walk_on(table: Table, trooper: Trooper, limit: int) -> Iterator[Option[Declaration]]:
    """Off the wall at either end, and then a route with what is left."""
    holding = Move(SCALE, trooper.id, Journey((trooper.at,)), trooper.facing)
    for pitch in (each for each in pitches(table, trooper) if abs(each.rise) < limit):
        climb = pitch.climb(table, holding, limit)
        if (left := limit - path_length(climb.path)) > 0:
            onward = Advance(table, trooper.changed(at=pitch.goal), left)
            yield _going_on(f"{SCALE.name}: {pitch.name} and on", climb, onward)


def _going_on(name: str, climb: Climb, onward: Advance) -> Option[Declaration]:
    route, facing = onward.parameter(), Facing("facing", "Facing", climb.piece, climb.facing)

    def declare(values: Values) -> Climb:
        walk = values[route]
        journey = Journey((*climb.path, *walk.path[1:]), path_length(climb.path) + walk.cost)
        return replace(climb, journey=journey, facing=values[facing])

    return Option(name, name, "move", declare, [route, facing])


def _run_up(table: Table, trooper: Trooper, limit: int) -> Iterator[Option[Declaration]]:
    """A route to the foot of a wall, by default the nearest, and then up with what is left."""
    head = trooper.at[2] + trooper.body.height
    walls = (each for each in prisms_near(table.terrain, trooper.body, limit) if each.top > head)
    faces = (nearest_on(wall, trooper.at) for wall in walls if wall.base < head)
    if (face := min(faces, key=lambda each: distance(each, trooper.at), default=None)) is None:
        return
    way = mover(table, trooper, limit)
    suggested = way.find([face])
    pitch = _way_up(table, trooper, suggested.path[-1])
    left = limit - suggested.length
    if pitch is None or left <= 0 or pitch.is_blocked(table, trooper, left):
        return
    route = way.parameter(trooper.id, "Route to the wall", default=suggested.path)
    facing = Facing("facing", "Facing", trooper.id, trooper.facing)

    def declare(values: Values) -> Declaration:
        journey = values[route]
        if (chosen := _way_up(table, trooper, journey.end)) is None or journey.cost >= limit:
            raise Refusal("The route must end against a wall, with some MOV left to climb it.")
        approach = Move(SCALE, trooper.id, journey, values[facing])
        return chosen.climb(table, approach, limit - journey.cost)

    name = f"{SCALE.name}: to a wall and up"
    yield Option(name, name, "move", declare, [route, facing])


def _way_up(table: Table, trooper: Trooper, foot: Point) -> Pitch | None:
    return next((each for each in pitches(table, trooper.changed(at=foot)) if each.rise > 0), None)
