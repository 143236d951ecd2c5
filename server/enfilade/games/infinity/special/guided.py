"""The Guided Trait: a shot at a Targeted enemy that needs no Line of Fire."""

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.asking import Option, barred_option
from enfilade.engine.hooks import Bearer
from enfilade.engine.match import Match
from enfilade.engine.parameters import Pieces
from enfilade.engine.state import PieceId
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attacks import modes_of
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import RESHAPE
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.lines import Line
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import use_up
from enfilade.games.infinity.sequence.templates import Templated, with_impact
from enfilade.games.infinity.special.forward_observer import TARGETED
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

SHOTS_A_TURN = 5

GUIDED = RULES.define("Guided", "Shoots at a Targeted enemy with BS+6, with no Line of Fire.")
GUIDED_ATTACK = Skill(
    "Guided Attack",
    "short",
    "One shot at a Targeted enemy, anywhere, with BS+6 and no other MOD.",
    attack=True,
)


@dataclass(frozen=True)
class GuidedShot(Templated):
    mode: Mode
    target: PieceId

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return (self.target,)

    def begin(self, match: Match[Table]) -> None:
        use_up(match, self.piece, _this_turn(match.table))

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        shooter, target = scene.table[self.piece], scene.table[self.target]
        bs = Modifier(label="BS", value=shooter.profile.bs)
        attempt = Attempt(declaration=self, attribute=bs, target=target.id, mode=self.mode)
        line = Line(shooter.body, target.body)
        yield with_impact(scene, attempt.changed(line=line.ends), line)


@GUIDED.on(RESHAPE)
def _home_in(mode: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    return attempt.changed(modifiers=(Modifier(label=GUIDED.name, value=6),))


@GUIDED_ATTACK.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    for mode in (each for each in modes_of(scene, trooper) if GUIDED.name in each.traits):
        name, table = f"{GUIDED_ATTACK.name}: {mode.weapon}", scene.table
        marked = [
            t.id for t in scene.opponents(trooper) if TARGETED.name in t.states and not t.concealed
        ]
        fired = sum(each.uses.count(_this_turn(table)) for each in table.force(trooper.seat))
        if fired >= SHOTS_A_TURN:
            yield barred_option(name, "attack", f"Only {SHOTS_A_TURN} may be made in a turn.")
        elif not marked:
            yield barred_option(name, "attack", "No enemy is Targeted.")
        else:
            yield _option(name, trooper, mode, Pieces("target", "Target", marked))


def _option(name: str, shooter: Trooper, mode: Mode, target: Pieces) -> Option[Declaration]:
    return Option(
        name,
        name,
        "attack",
        lambda values: GuidedShot(GUIDED_ATTACK, shooter.id, mode, *values[target]),
        [target],
    )


def _this_turn(table: Table) -> str:
    return f"{GUIDED.name} in turn {table.turns_played}"
