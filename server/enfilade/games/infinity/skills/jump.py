"""Jump: up to the first MOV value through the air, and a fall if that is not enough."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Facing, Place, Values
from enfilade.games.infinity.events.states import Granted
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.falls import fall, falling_damage
from enfilade.games.infinity.sequence.movement import meetable, obstacles_for
from enfilade.games.infinity.sequence.scene import COVER, Line, Scene
from enfilade.games.infinity.skills.move import Move
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Fault, inches, nearest_standing_place, prisms_near
from enfilade.geometry.heights import leap
from enfilade.tabletop import Journey, in_inches

JUMP = Skill(
    "Jump",
    "entire order",
    "Leap over, onto or off scenery, without cover. Beyond the first MOV value it falls.",
    movement=True,
    full_rules=True,
)
OFF_THE_GROUND = RULES.define("Off the Ground", "It has no Partial Cover in this Order.")


@OFF_THE_GROUND.on(COVER)
def _uncovered(bearer: Trooper, line: Line, covered: bool) -> bool:
    return False


@dataclass(frozen=True)
class Jump(Move):
    damage: int = 0

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.damage:
            return ()
        height = in_inches(sum(self.journey.drops))
        return (f"It falls {height}: ARM Rolls against Damage {self.damage}, until one is passed.",)

    def begin(self, match: Match[Table]) -> None:
        match.emit(Granted(self.piece, OFF_THE_GROUND.name))
        super().begin(match)

    def take_effect(
        self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]
    ) -> Step[None]:
        return fall(match, self.piece, sum(self.journey.drops))


@JUMP.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    """On open ground, with nothing to clear, it would only be a worse Move."""
    table, body, limit = scene.table, trooper.body, inches(trooper.profile.mov[0])
    hurdles = (each.top > body.height for each in prisms_near(table.terrain, body, limit))
    if trooper.prone or not (trooper.at[2] or any(hurdles)):
        return
    aim = Place("landing", "Landing", trooper.at, trooper.at, limit, radius=body.radius)
    facing = Facing("facing", "Facing", trooper.id, trooper.facing)

    def declare(values: Values) -> Jump:
        obstacles = obstacles_for(table, trooper, meetable(table, trooper, values[aim]))
        goal = nearest_standing_place(table.terrain, body.moved_to(values[aim]), obstacles)
        flight = leap(table.terrain, body, goal or trooper.at, limit, obstacles)
        if isinstance(flight, Fault):
            raise Refusal(flight.reason)
        journey = Journey(flight.path, flight.length, (flight.fall,))
        damage = falling_damage(trooper, flight.fall)
        return Jump(JUMP, trooper.id, journey, values[facing], damage=damage)

    yield Option(JUMP.name, JUMP.name, "defend", declare, [aim, facing])
