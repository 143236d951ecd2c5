"""The SHIELD programs that answer a Hacking Attack, or a Guided one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.hooks import Bearer
from enfilade.engine.match import Match, Step
from enfilade.engine.state import PieceId
from enfilade.games.infinity.events.states import Granted
from enfilade.games.infinity.hacking.attacks import hacks_against
from enfilade.games.infinity.hacking.programs import Program, Run
from enfilade.games.infinity.hacking.protection import behind_firewall, has_firewall
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.contests import RESHAPE
from enfilade.games.infinity.sequence.damage import take_hits
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.reactions import GAINS_ARO, Approach
from enfilade.games.infinity.sequence.saves import Hit
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.special.guided import GUIDED_ATTACK
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier


@dataclass(frozen=True)
class Parry(Run):
    """It meets every Hacking Attack on its Hacker, with its whole Burst even in ARO."""

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        yield self.wip_roll(scene).changed(dice=self.program.burst, evades=True, comms=True)


@dataclass(frozen=True)
class Reflection(Parry):
    def take_effect(
        self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]
    ) -> Step[None]:
        if outcomes[0].succeeded:
            yield from take_hits(match, list(self._reflected(match.table, scene)))

    def _reflected(self, table: Table, scene: Scene) -> Iterator[Hit]:
        """One hit for each attack that reached it, if the attacker is that program's prey."""
        for hack in hacks_against(scene, self.piece):
            attacker, program = table[hack.piece], hack.program
            reached = hack.link(scene, scene.table[self.piece])
            if reached and attacker.on_table and program.preys_on(attacker):
                shielded = has_firewall(table, attacker)
                mode = behind_firewall(program.mode) if shielded else program.mode
                yield Hit(attacker, mode, program.damage, attacker=self.piece)


def _parry(program: Program, declaration: type[Parry] = Parry) -> Program:
    @program.offer
    def _offer(scene: Scene, hacker: Trooper) -> Iterator[Option[Declaration]]:
        if hacks_against(scene, hacker.id):
            yield plain_option(
                program.name, "defend", declaration(program.skill, hacker.id, program)
            )

    return program


BREAKWATER = _parry(
    Program("Breakwater", "Roll WIP against a Hacking Attack, which has -6.", opposing_mod=-6)
)
ZERO_PAIN = _parry(
    Program("Zero Pain", "Roll WIP twice against a Hacking Attack, even in ARO.", burst=2)
)
COUNTERSTRIKE = _parry(
    Program(
        "Counterstrike",
        "Roll WIP−3 against a Hacking Attack, which has -3. Winning turns it on the attacker.",
        mod=-3,
        opposing_mod=-3,
    ),
    Reflection,
)

U_TURN = Program("U-Turn", "In ARO, from anywhere: a Guided Attack has -3 for each Hacker.")
MISGUIDED = RULES.define("Misguided", "Its Guided Attack has a -3 MOD for each U-Turn.")


@dataclass(frozen=True)
class UTurn(Run):
    shooter: PieceId

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return (self.shooter,)

    def begin(self, match: Match[Table]) -> None:
        if MISGUIDED.name not in match.table[self.shooter].granted:
            match.emit(Granted(self.shooter, MISGUIDED.name))


def _is_guiding(scene: Scene, actor: Trooper) -> bool:
    return any(each.skill is GUIDED_ATTACK for each in scene.order.by(actor.id))


@U_TURN.offer
def _offer_u_turn(scene: Scene, hacker: Trooper) -> Iterator[Option[Declaration]]:
    for enemy in scene.opponents(hacker):
        if _is_guiding(scene, enemy):
            turn = UTurn(U_TURN.skill, hacker.id, U_TURN, enemy.id)
            yield plain_option(turn.describe(scene.table), "defend", turn)


@U_TURN.rule.on(GAINS_ARO)
def _track_the_launch(hacker: Trooper, approach: Approach, gained: bool) -> bool:
    return gained or _is_guiding(approach.scene, approach.actor)


@MISGUIDED.on(RESHAPE)
def _lead_astray(shooter: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    if attempt.declaration.skill is not GUIDED_ATTACK:
        return attempt
    turns = [each for each in scene.order.declarations if isinstance(each, UTurn)]
    mods = (Modifier(label=U_TURN.name, value=-3) for t in turns if t.shooter == attempt.roller)
    return attempt.changed(modifiers=(*attempt.modifiers, *mods))
