"""Climb: up or down a wall by the first MOV value, hanging on if that is not enough."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Facing, Number, Values
from enfilade.games.infinity.events.order import Moved
from enfilade.games.infinity.events.states import Granted
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.ground import mov
from enfilade.games.infinity.sequence.movement import obstacles_for, take_posture
from enfilade.games.infinity.sequence.offers import BARS_SKILL, Offering
from enfilade.games.infinity.sequence.order import ORDER_ENDS_FOR
from enfilade.games.infinity.sequence.positions import MOBILE
from enfilade.games.infinity.sequence.reactions import GAINS_ARO, Approach
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import LAPSES, cancel, inflict
from enfilade.games.infinity.skills.falls import fall
from enfilade.games.infinity.skills.jump import OFF_THE_GROUND
from enfilade.games.infinity.skills.move import Move
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import LIES_DOWN, Listed, Trooper
from enfilade.geometry import (
    INCH,
    TOLERANCE,
    Obstacles,
    Point,
    inches,
    prisms_near,
    standing_fault,
    touching,
)
from enfilade.geometry.heights import ARMS_REACH, brinks, ground_below, ledge
from enfilade.tabletop import Journey, in_inches

CLIMB = Skill(
    "Climb",
    "entire order",
    "Go up or down a wall in base contact, by the first MOV value and without cover.",
    movement=True,
    travels=True,
    full_rules=True,
)
CLIMBING = RULES.define(
    "Climbing", "On a wall: it has no cover, needs a skill to do more than Climb, and can fall."
)

HANDS_FREE: Adjust[Trooper, Skill | None, bool] = Adjust()
"""Whether a trooper on a wall may declare this Skill or, with none given, react at all."""


@dataclass(frozen=True)
class Climb(Move):
    hangs: bool = False

    @property
    def notes(self) -> tuple[str, ...]:
        return (f"It ends on the wall. {CLIMBING.summary}",) * self.hangs

    def begin(self, match: Match[Table]) -> None:
        if self.skill is CLIMB:
            match.emit(Granted(self.piece, OFF_THE_GROUND.name))
        super().begin(match)
        (inflict if self.hangs else cancel)(match, self.piece, CLIMBING.name)


@dataclass(frozen=True, slots=True)
class Pitch:
    """A way up or down. `wall` is where, level with the trooper, it takes hold."""

    name: str
    wall: Point
    goal: Point

    @property
    def rise(self) -> int:
        return self.goal[2] - self.wall[2]

    def hold(self, distance: int) -> Point:
        """Where it is on the wall after that distance."""
        arrives = abs(self.rise) <= distance + TOLERANCE
        climbed = self.rise if arrives else max(-distance, min(distance, self.rise))
        return self.wall[0], self.wall[1], self.wall[2] + climbed

    def is_blocked(self, table: Table, trooper: Trooper, distance: int) -> bool:
        """Whether it would be left hanging against someone."""
        body = trooper.body.moved_to(self.hold(distance))
        others = (each for each in table.standing if each.id != trooper.id)
        return body.at[2] != self.goal[2] and any(touching(body, each.body) for each in others)

    def climb(self, table: Table, approach: Move, distance: int) -> Climb:
        """`approach` brings the trooper to the wall."""
        if self.is_blocked(table, table[approach.piece], distance):
            raise Refusal("Another model is in the way.")
        hold = self.hold(distance)
        hangs = hold[2] != self.goal[2]
        rest = dict.fromkeys((approach.path[-1], self.wall, hold, hold if hangs else self.goal))
        cost = approach.journey.cost + abs(hold[2] - self.wall[2])
        journey = Journey((*approach.path[:-1], *rest), cost)
        return Climb(approach.skill, approach.piece, journey, approach.facing, hangs=hangs)


def pitches(table: Table, trooper: Trooper) -> Iterator[Pitch]:
    z, hanging = trooper.at[2], CLIMBING.name in trooper.states
    if trooper.prone or not (z or prisms_near(table.terrain, trooper.body, ARMS_REACH)):
        return
    obstacles = obstacles_for(table, trooper)
    if top := ledge(table.terrain, trooper.body, obstacles, 0 if hanging else trooper.body.height):
        yield Pitch("up", trooper.at, top)
    edges = [trooper.at] if hanging else [each.at for each in brinks(table.terrain, trooper.body)]
    for name, edge in zip(("down", "down the other side"), edges, strict=False):
        yield Pitch(name, edge, ground_below(table.terrain, trooper.body.moved_to(edge), obstacles))


def climb_options(
    table: Table, trooper: Trooper, skill: Skill, limit: int
) -> Iterator[Option[Declaration]]:
    for pitch in pitches(table, trooper):
        if not pitch.is_blocked(table, trooper, limit):
            yield _option(table, trooper, skill, pitch, limit)


def _option(
    table: Table, trooper: Trooper, skill: Skill, pitch: Pitch, limit: int
) -> Option[Declaration]:
    most = max(1, math.ceil(min(limit, abs(pitch.rise)) / INCH))
    distance = Number("distance", "Inches to climb", 1, most, most)
    facing = Facing("facing", "Facing", trooper.id, trooper.facing)

    def declare(values: Values) -> Climb:
        standing = Move(skill, trooper.id, Journey((trooper.at,)), values[facing])
        return pitch.climb(table, standing, min(limit, inches(values[distance])))

    name = f"{skill.name}: {pitch.name}"
    hint = f"{in_inches(abs(pitch.rise))} to go. {skill.summary}"
    return Option(name, name, "move", declare, [distance, facing], hint=hint)


@CLIMB.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    return climb_options(scene.table, trooper, CLIMB, mov(scene.table, trooper)[0])


@CLIMBING.on(BARS_SKILL)
def _hands_full(bearer: Trooper, offering: Offering) -> Iterator[str]:
    if offering.skill is not CLIMB and not HANDS_FREE([bearer], offering.skill, False):
        yield "A trooper that is holding on to a wall cannot do this."


@CLIMBING.on(GAINS_ARO)
def _no_aro(bearer: Trooper, approach: Approach, gains: bool) -> bool:
    return gains and HANDS_FREE([bearer], None, False)


@CLIMBING.on(MOBILE)
def _held_fast(bearer: Trooper, _: None, mobile: bool) -> bool:
    return mobile and HANDS_FREE([bearer], None, False)


@CLIMBING.on(LIES_DOWN)
def _stay_upright(bearer: Listed, _: None, lies: bool) -> bool:
    return False


@CLIMBING.on(LAPSES)
def _find_its_feet(bearer: Trooper, table: Table) -> Iterator[str]:
    if not standing_fault(table.terrain, bearer.body, Obstacles()):
        yield CLIMBING.name


@CLIMBING.on(ORDER_ENDS_FOR)
def _lose_hold(bearer: Trooper, match: Match[Table]) -> Step[None]:
    if bearer.null:
        table = match.table
        foot = ground_below(table.terrain, bearer.body, obstacles_for(table, bearer))
        cancel(match, bearer.id, CLIMBING.name)
        match.emit(Moved(bearer.id, (bearer.at, foot), bearer.facing))
        take_posture(match, bearer.id, prone=match.table[bearer.id].can_lie)
        yield from fall(match, bearer.id, bearer.at[2] - foot[2])
