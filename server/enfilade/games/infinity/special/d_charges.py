"""D-Charges: planted on an enemy in close combat, and detonated by a later Skill."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.hooks import Bearer
from enfilade.engine.match import Match
from enfilade.engine.parameters import Pieces
from enfilade.engine.state import PieceId
from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.events.states import UsesCounted
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import NO_ROLL, Attempt, Outcome
from enfilade.games.infinity.sequence.contests import RESHAPE
from enfilade.games.infinity.sequence.damage import STRUCK, Aftermath
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.saves import SAVES, Hit, Save
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import cancel, inflict, use_up
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

DEMOLITION = RULES.define("Demolition", "A hit plants a charge, to be detonated by a later Skill.")
PLANTED = RULES.define(
    "Planted D-Charge", "An enemy with D-Charges, or an Engineer, can detonate it at any distance."
)
DETONATE = Skill(
    "Detonate D-Charges", "short", "Set off the charges on an enemy.", aro=True, while_engaged=True
)
_WEAPON = "D-Charges"


@dataclass(frozen=True)
class Detonation(Declaration):
    victim: PieceId
    charges: int

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return (self.victim,)

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        yield Attempt(
            declaration=self,
            attribute=NO_ROLL,
            automatic=True,
            dice=self.charges,
            target=self.victim,
            mode=detonated(),
            void="" if self._comes_first(scene) else "an ally is detonating them",
        )

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        if outcomes[0].succeeded:
            remove_charges(match, self.victim, self.charges)

    def _comes_first(self, scene: Scene) -> bool:
        alike = (each for each in scene.order.declarations if each.skill is DETONATE)
        return next((each for each in alike if each.targets == self.targets), self) is self


def detonated() -> Mode:
    """A charge as it goes off, without the Traits by which it was planted."""
    return armoury()[_WEAPON].modes[0].changed(traits=())


def may_detonate(trooper: Trooper) -> bool:
    return "Engineer" in trooper.rules or any(w.name == _WEAPON for w in trooper.profile.weapons)


def remove_charges(match: Match[Table], bearer: PieceId, charges: int) -> None:
    left = max(0, match.table[bearer].uses.count(PLANTED.name) - charges)
    match.emit(UsesCounted(bearer, PLANTED.name, left))
    if not left:
        cancel(match, bearer, PLANTED.name)


@DEMOLITION.on(RESHAPE)
def _plant_on_the_helpless(mode: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    """Charges are planted one at a time, whatever adds to a Burst."""
    assert attempt.target is not None
    target = scene.table[attempt.target]
    helpless = target.null or any(state.startswith("Immobilized") for state in target.states)
    return attempt.changed(automatic=helpless, dice=1)


@DEMOLITION.on(SAVES)
def _hold_fire(mode: Mode, hit: Hit, saves: tuple[Save, ...]) -> tuple[Save, ...]:
    return ()


@DEMOLITION.on(STRUCK)
def _plant(mode: Bearer, aftermath: Aftermath) -> None:
    victim = aftermath.blow.hit.target.id
    use_up(aftermath.match, victim, PLANTED.name)
    inflict(aftermath.match, victim, PLANTED.name)


@DETONATE.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    if not may_detonate(trooper):
        return
    charges = {t.id: n for t in scene.opponents(trooper) if (n := t.uses.count(PLANTED.name))}
    if charges:
        target = Pieces("target", "Target", list(charges))
        yield Option(
            DETONATE.name,
            DETONATE.name,
            "attack",
            lambda values: Detonation(
                DETONATE, trooper.id, values[target][0], charges[values[target][0]]
            ),
            [target],
        )
