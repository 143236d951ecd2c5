"""Move: up to the first MOV value, or the second if the trooper has moved in this Order."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from enfilade.engine.asking import Option, barred_option
from enfilade.engine.match import Match
from enfilade.engine.parameters import Facing, Values
from enfilade.games.infinity.events.order import Moved
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.ground import mov
from enfilade.games.infinity.sequence.movement import Advance, may_lie_down, may_stand, take_posture
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Sketch, Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Path
from enfilade.tabletop import Journey, in_inches

MOVE = Skill(
    "Move",
    "short movement",
    "Follow a route and end facing any way. Aim it at an enemy model to reach base contact.",
    movement=True,
    discreet=True,
    travels=True,
)
_CRAWLING = "Go or stay Prone: as low as its base, at half MOV, and in cover from below."


@dataclass(frozen=True)
class Move(Declaration):
    """Any Skill that takes a trooper along a route at once. Unless `prone`, it stands up first."""

    journey: Journey
    facing: int
    prone: bool = False
    was_prone: bool = False

    @property
    def path(self) -> Path:
        return self.journey.path

    @property
    def postures(self) -> tuple[bool, bool]:
        return self.was_prone, self.prone

    def describe(self, table: Table) -> str:
        return f"{self.skill.name} ({in_inches(self.journey.cost)}{', Prone' * self.prone})"

    def sketches(self, scene: Scene) -> Iterator[Sketch]:
        yield Sketch("path", self.path, scene.order.seat, in_inches(self.journey.cost))

    def begin(self, match: Match[Table]) -> None:
        take_posture(match, self.piece, prone=self.prone)
        match.emit(Moved(self.piece, self.path, self.facing))


def next_mov(scene: Scene, trooper: Trooper) -> int:
    """How far its next route may go: the second MOV value, if it has taken one in this Order."""
    return mov(scene.table, trooper)[bool(scene.order.route_of(trooper.id))]


def move_option(
    scene: Scene,
    trooper: Trooper,
    skill: Skill,
    *,
    prone: bool,
    finish: Callable[[Move], Declaration] = lambda move: move,
) -> Option[Declaration]:
    """A route of the trooper's next MOV value, and a facing."""
    limit = next_mov(scene, trooper) // (2 if prone else 1)
    route = Advance(scene.table, trooper.changed(prone=prone), limit).parameter()
    facing = Facing("facing", "Facing", trooper.id, trooper.facing)

    def declare(values: Values) -> Declaration:
        return finish(Move(skill, trooper.id, values[route], values[facing], prone, trooper.prone))

    return Option(skill.name, skill.name, "move", declare, [route, facing])


@MOVE.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    if may_stand(scene.table, trooper):
        upright = move_option(scene, trooper, MOVE, prone=False)
        yield upright.changed(label="Move: standing up") if trooper.prone else upright
    else:
        yield barred_option(MOVE.name, "move", "There is no room to stand up here.")
    if may_lie_down(scene.table, trooper):
        crawl, name = move_option(scene, trooper, MOVE, prone=True), "Move: Prone"
        yield crawl.changed(id=name, label=name, intent="defend", hint=_CRAWLING)
