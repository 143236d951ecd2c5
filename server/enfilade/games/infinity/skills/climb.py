"""Climb: up or down a wall by the first MOV value, hanging on if that is not enough."""

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Facing, Values
from enfilade.games.infinity.events.order import Moved
from enfilade.games.infinity.events.states import Granted
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.falls import fall
from enfilade.games.infinity.sequence.movement import obstacles_for
from enfilade.games.infinity.sequence.offers import BARS_SKILL, Offering
from enfilade.games.infinity.sequence.order import ORDER_ENDS_FOR
from enfilade.games.infinity.sequence.reactions import GAINS_ARO, Approach
from enfilade.games.infinity.sequence.scene import COVER, MOBILE, Line, Scene
from enfilade.games.infinity.sequence.states import cancel, inflict
from enfilade.games.infinity.skills.jump import OFF_THE_GROUND
from enfilade.games.infinity.skills.move import Move
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import TOLERANCE, Path, Point, inches, prisms_near, touching
from enfilade.geometry.heights import ARMS_REACH, brinks, ground_below, ledges
from enfilade.tabletop import Journey, in_inches

CLIMB = Skill(
    "Climb",
    "entire order",
    "Go up or down a wall in base contact, by the first MOV value and without cover.",
    movement=True,
    full_rules=True,
)
CLIMBING = RULES.define(
    "Climbing", "On a wall: it can only Climb, has no ARO or cover, and falls if Unconscious."
)


@dataclass(frozen=True)
class Climb(Move):
    hangs: bool = False

    @property
    def notes(self) -> tuple[str, ...]:
        return ("It ends on the wall, where it can only Climb, and has no ARO.",) * self.hangs

    def begin(self, match: Match[Table]) -> None:
        match.emit(Granted(self.piece, OFF_THE_GROUND.name))
        super().begin(match)
        (inflict if self.hangs else cancel)(match, self.piece, CLIMBING.name)


@CLIMB.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    table, z = scene.table, trooper.at[2]
    if trooper.prone or not (z or prisms_near(table.terrain, trooper.body, ARMS_REACH)):
        return
    obstacles, hanging = obstacles_for(table, trooper), CLIMBING.name in trooper.states
    tops = ledges(table.terrain, trooper.body, obstacles)
    for top in [each for each in tops if hanging or each[2] - z > trooper.body.height][:1]:
        yield from _option(table, trooper, "up", trooper.at, top)
    edges = [trooper.at] if hanging else [each.at for each in brinks(table.terrain, trooper.body)]
    for number, edge in enumerate(edges):
        foot = ground_below(table.terrain, trooper.body.moved_to(edge), obstacles)
        yield from _option(table, trooper, "down" + " the other side" * min(number, 1), edge, foot)
        if number:
            break


def _option(
    table: Table, trooper: Trooper, way: str, wall: Point, goal: Point
) -> Iterator[Option[Declaration]]:
    """`wall` is where, level with the trooper, it takes hold."""
    limit, rise = inches(trooper.profile.mov[0]), goal[2] - wall[2]
    hangs = abs(rise) > limit + TOLERANCE
    hold = wall[0], wall[1], wall[2] + (max(-limit, min(limit, rise)) if hangs else rise)
    path: Path = tuple(dict.fromkeys((trooper.at, wall, hold, hold if hangs else goal)))
    body = trooper.body.moved_to(path[-1])
    if hangs and any(touching(body, each.body) for each in table.standing if each.id != trooper.id):
        return
    journey = Journey(path, abs(hold[2] - wall[2]))
    facing = Facing("facing", "Facing", trooper.id, trooper.facing)

    def declare(values: Values) -> Climb:
        return Climb(CLIMB, trooper.id, journey, values[facing], hangs=hangs)

    name = f"{CLIMB.name}: {way}"
    hint = f"{in_inches(abs(rise))} to go. {CLIMB.summary}"
    yield Option(name, name, "move", declare, [facing], hint=hint)


@CLIMBING.on(BARS_SKILL)
def _hands_full(bearer: Trooper, offering: Offering) -> Iterator[str]:
    if offering.skill is not CLIMB:
        yield "A trooper that is holding on to a wall can only Climb."


@CLIMBING.on(GAINS_ARO)
def _no_aro(bearer: Trooper, approach: Approach, gains: bool) -> bool:
    return False


@CLIMBING.on(COVER)
def _no_cover(bearer: Trooper, line: Line, covered: bool) -> bool:
    return False


@CLIMBING.on(MOBILE)
def _held_fast(bearer: Trooper, _: None, mobile: bool) -> bool:
    return False


@CLIMBING.on(ORDER_ENDS_FOR)
def _lose_hold(bearer: Trooper, match: Match[Table]) -> Step[None]:
    if bearer.null:
        table = match.table
        foot = ground_below(table.terrain, bearer.body, obstacles_for(table, bearer))
        cancel(match, bearer.id, CLIMBING.name)
        match.emit(Moved(bearer.id, (bearer.at, foot), bearer.facing))
        yield from fall(match, bearer.id, bearer.at[2] - foot[2])
