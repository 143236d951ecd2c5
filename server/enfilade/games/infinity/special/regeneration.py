"""Regeneration and the AutoMediKit: an Entire Order to heal oneself, even while Unconscious."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.hooks import Rule
from enfilade.engine.match import Match, Step
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.activation import activations, orders_for
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.damage import lose_wounds
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.phases import ACTIVATIONS, Deed
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.special.first_aid import heal, may_be_healed
from enfilade.games.infinity.special.immunity import SHOCK_IMMUNITY
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier


@dataclass(frozen=True)
class Mending(Declaration):
    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        ph = Modifier(label="PH", value=scene.table[self.piece].profile.ph)
        yield Attempt(declaration=self, attribute=ph)

    def take_effect(
        self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]
    ) -> Step[None]:
        trooper = match.table[self.piece]
        if not (trooper.on_table and may_be_healed(trooper)):
            return
        if outcomes[0].succeeded:
            heal(match, trooper)
        else:
            yield from lose_wounds(match, trooper, 1)


def _self_care(rule: Rule, needs_it: Callable[[Trooper], bool]) -> None:
    summary = "Pass a PH Roll to regain a Wound. Failing costs one, which kills the Unconscious."
    skill = Skill(rule.name, "entire order", summary, while_engaged=True)

    @skill.offer
    def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
        fit = trooper.wounds_lost and rule.name in trooper.profile.rules and needs_it(trooper)
        if fit and may_be_healed(trooper) and (trooper.null or not scene.engaged(trooper)):
            yield plain_option(skill.name, "support", Mending(skill, trooper.id))

    @rule.on(ACTIVATIONS)
    def _while_unconscious(profile: Profile, at: tuple[Table, Trooper]) -> Iterator[Option[Deed]]:
        table, trooper = at
        if trooper.null and (markers := orders_for(table, trooper)):
            yield from activations(table, trooper, markers, [skill])


REGENERATION = RULES.skill(
    "Regeneration",
    "May spend an Order, even while Unconscious, on a PH Roll to regain a Wound or lose one.",
    grants=(SHOCK_IMMUNITY,),
)
AUTOMEDIKIT = RULES.equipment(
    "AutoMediKit", "While Unconscious it may spend an Order on a PH Roll, to wake or to die."
)
_self_care(REGENERATION, lambda trooper: True)
_self_care(AUTOMEDIKIT, lambda trooper: trooper.unconscious)
