"""Move: up to the first MOV value, or the second if the trooper has moved in this Order."""

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.match import Match
from enfilade.engine.parameters import Facing, Values
from enfilade.games.infinity.events.order import Moved
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.movement import Advance
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Sketch, Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Path, inches
from enfilade.tabletop import Journey, in_inches

MOVE = Skill(
    "Move",
    "short movement",
    "Follow a route and end facing any way. Aim it at an enemy model to reach base contact.",
    movement=True,
    discreet=True,
)


@dataclass(frozen=True)
class Move(Declaration):
    journey: Journey
    facing: int

    @property
    def path(self) -> Path:
        return self.journey.path

    def describe(self, table: Table) -> str:
        return f"Move ({in_inches(self.journey.cost)})"

    def sketches(self, scene: Scene) -> Iterator[Sketch]:
        yield Sketch("path", self.path, scene.order.seat, in_inches(self.journey.cost))

    def begin(self, match: Match[Table]) -> None:
        match.emit(Moved(self.piece, self.path, self.facing))


@MOVE.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    moves = sum(each.skill is MOVE for each in scene.order.by(trooper.id))
    route = Advance(scene.table, trooper, inches(trooper.profile.mov[moves])).parameter()
    facing = Facing("facing", "Facing", trooper.id, trooper.facing)

    def declare(values: Values) -> Move:
        return Move(MOVE, trooper.id, values[route], values[facing])

    yield Option(MOVE.name, MOVE.name, "move", declare, [route, facing])
