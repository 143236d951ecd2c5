"""Jump: up to the first MOV value through the air, and a fall if that is not enough."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Gather
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Facing, Place, Values
from enfilade.games.infinity.events.states import Granted
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.ground import mov
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.movement import meetable, mover
from enfilade.games.infinity.sequence.scene import COVER, Scene
from enfilade.games.infinity.skills.falls import fall, falling_damage
from enfilade.games.infinity.skills.move import Move
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import (
    TOLERANCE,
    Fault,
    Path,
    areas_on_path,
    nearest_standing_place,
    prisms_near,
)
from enfilade.geometry.heights import leap
from enfilade.tabletop import Journey, Mover, in_inches

JUMP = Skill(
    "Jump",
    "entire order",
    "Leap over, onto or off scenery, without cover. Beyond the first MOV value it falls.",
    movement=True,
    travels=True,
    full_rules=True,
)
OFF_THE_GROUND = RULES.define("Off the Ground", "It has no Partial Cover in this Order.")

BARS_LEAP: Gather[Trooper, Path, str] = Gather()
"""Reasons why a trooper may not jump along a trajectory."""


@OFF_THE_GROUND.on(COVER)
def _uncovered(bearer: Trooper, line: Line, covered: bool) -> bool:
    return False


@dataclass(frozen=True)
class Jump(Move):
    """Unless it is `exposed` for the whole Order, it may have cover at each end."""

    damage: int = 0
    exposed: bool = True

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.damage:
            return ()
        height = in_inches(sum(self.journey.drops))
        return (f"It falls {height}: ARM Rolls against Damage {self.damage}, until one is passed.",)

    def begin(self, match: Match[Table]) -> None:
        if self.exposed:
            match.emit(Granted(self.piece, OFF_THE_GROUND.name))
        super().begin(match)

    def take_effect(
        self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]
    ) -> Step[None]:
        return fall(match, self.piece, sum(self.journey.drops))


def jump_options(
    table: Table, trooper: Trooper, skill: Skill, limit: int, *, spring: int = 0
) -> Iterator[Option[Declaration]]:
    """On open ground, with nothing to clear, it would only be a worse Move.

    One with `spring` comes down from that height unharmed, and has cover while on the ground.
    """
    body = trooper.body
    hurdles = (each.top > body.height for each in prisms_near(table.terrain, body, limit))
    if trooper.prone or not (trooper.at[2] or any(hurdles)):
        return
    aim = Place("landing", "Landing", trooper.at, trooper.at, limit, radius=body.radius)
    facing = Facing("facing", "Facing", trooper.id, trooper.facing)

    def declare(values: Values) -> Jump:
        way = mover(table, trooper, limit, meetable(table, trooper, values[aim]))
        goal = nearest_standing_place(way.terrain, body.moved_to(values[aim]), way.obstacles)
        flight = leap(way.terrain, body, goal or trooper.at, limit, way.obstacles)
        if isinstance(flight, Fault):
            raise Refusal(flight.reason)
        for reason in (*trespasses(way, flight.path), *BARS_LEAP([trooper], flight.path)):
            raise Refusal(reason)
        drop = max(z for _, _, z in flight.path) - flight.path[-1][2]
        height = max(0, min(flight.fall, drop - spring))
        journey, damage = (
            Journey(flight.path, flight.length, (height,)),
            falling_damage(trooper, height),
        )
        return Jump(skill, trooper.id, journey, values[facing], damage=damage, exposed=not spring)

    yield Option(skill.name, skill.name, "defend", declare, [aim, facing])


@JUMP.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    return jump_options(scene.table, trooper, JUMP, mov(scene.table, trooper)[0])


def trespasses(way: Mover, path: Path) -> Iterator[str]:
    """To touch an area is not to enter it."""
    core = way.body.narrowed(3 * TOLERANCE)
    for area in areas_on_path(way.terrain, core, path):
        if area.kind in way.obstacles.barred_areas:
            yield f"This move cannot enter {area.kind}."
