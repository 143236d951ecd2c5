"""The programs that help a Combat Jump, and hinder one."""

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.state import PieceId
from enfilade.games.infinity.hacking.programs import LONG_PROGRAM, QUICK_PROGRAM, Program, Run
from enfilade.games.infinity.hacking.supportware import Supportware
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.offers import may_declare
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.special.combat_jump import INTERCEPTS, JUMP_MODS
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

CONTROLLED_JUMP = Supportware(
    "Controlled Jump", "For this turn, every allied Combat Jump has +3.", LONG_PROGRAM, turns=1
)
HACK_TRANSPORT_AIRCRAFT = Program(
    "Hack Transport Aircraft",
    "In ARO, from anywhere: beat a Combat Jump's PH Roll with WIP−6, and it disperses.",
    mod=-6,
)


@dataclass(frozen=True)
class Interception(Run):
    jumper: PieceId

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return (self.jumper,)

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        yield self.wip_roll(scene)


@CONTROLLED_JUMP.running.on(JUMP_MODS)
def _guide_it_down(hacker: Trooper, jumper: Trooper) -> Iterator[Modifier]:
    yield Modifier(label=CONTROLLED_JUMP.name, value=3)


@HACK_TRANSPORT_AIRCRAFT.rule.on(INTERCEPTS)
def _intercept(hacker: Trooper, scene: Scene) -> Iterator[Declaration]:
    program = HACK_TRANSPORT_AIRCRAFT
    if may_declare(scene, hacker, QUICK_PROGRAM) and not scene.began_engaged(hacker):
        yield from (Interception(program.skill, hacker.id, program, j) for j in scene.order.actors)
