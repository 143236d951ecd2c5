"""Doctor and Engineer, and the rerolls that a Cube allows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.events import TableEvent
from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Match, Step
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.events.remarks import remark
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.damage import kill, wound
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.offers import OPTIONS, Offering
from enfilade.games.infinity.sequence.resolution import ORDER_CONCLUDES, Conclusion
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import cancel
from enfilade.games.infinity.sequence.throwing import reroll
from enfilade.games.infinity.special.command_tokens import buys
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import touching
from enfilade_protocol.base import Modifier
from enfilade_protocol.narration import Narration

REPAIRABLE = ("Burnt", "Disabled", "Immobilized-1", "Immobilized-2", "Isolated")

HEAL = Skill("Doctor", "short", "Pass a WIP Roll to wake an Unconscious ally. Failing kills it.")
REPAIR = Skill("Engineer", "short", "Pass a WIP Roll to restore 1 STR. Failing takes 1 away.")

DOCTOR = RULES.define("Doctor", "May wake an Unconscious ally in base contact, or kill it trying.")
ENGINEER = RULES.define(
    "Engineer", "May repair Structure in base contact, or cancel " + ", ".join(REPAIRABLE) + "."
)
FIRST_AID = RULES.define(
    "First Aid", "Where several treat one patient, a failure undoes a success."
)

REROLLS: Adjust[Profile, Skill, bool] = Adjust()
"""Whether a Command Token buys a reroll of a Skill that failed on a patient of this profile."""


@dataclass(frozen=True, slots=True)
class Healed(TableEvent[Table]):
    piece: PieceId
    wounds_lost: int

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, wounds_lost=self.wounds_lost)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        trooper = table[self.piece]
        left = (
            f"{'STR' if trooper.profile.is_machine else 'W'} {trooper.profile.w - self.wounds_lost}"
        )
        return remark(trooper, viewer, f"recovers, and has {left}", "good")


@dataclass(frozen=True)
class Treatment(Declaration):
    """With `of_states` it is meant to cancel the patient's states, and not to restore a point."""

    patient: PieceId
    of_states: bool = False

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return (self.patient,)

    def describe(self, table: Table) -> str:
        return f"{self.skill.name} on {table[self.patient].name}"

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        wip = Modifier(label="WIP", value=scene.table[self.piece].profile.wip)
        yield Attempt(declaration=self, attribute=wip)


@HEAL.offer
@REPAIR.offer
def _only_for_specialists(scene: Scene, trooper: Trooper) -> list[Option[Declaration]]:
    return []


@DOCTOR.on(OPTIONS)
def _offer_healing(
    doctor: Trooper, offering: Offering, options: list[Option[Declaration]]
) -> list[Option[Declaration]]:
    if offering.skill is not HEAL:
        return options
    return options + [
        _option(Treatment(HEAL, doctor.id, patient.id), patient.true_name)
        for patient in _within_reach(offering.scene, doctor)
        if patient.null and not patient.profile.is_machine
    ]


@ENGINEER.on(OPTIONS)
def _offer_repairs(
    engineer: Trooper, offering: Offering, options: list[Option[Declaration]]
) -> list[Option[Declaration]]:
    repairs = []
    for patient in _within_reach(offering.scene, engineer) if offering.skill is REPAIR else ():
        name = patient.true_name
        if patient.profile.is_machine and patient.wounds_lost:
            repairs.append(_option(Treatment(REPAIR, engineer.id, patient.id), f"Repair {name}"))
        if states := [state for state in patient.states if state in REPAIRABLE]:
            freeing = Treatment(REPAIR, engineer.id, patient.id, of_states=True)
            hint = f"Pass a WIP Roll to cancel {', '.join(states)}. Failing does no harm."
            repairs.append(_option(freeing, f"Restore {name}", hint))
    return options + repairs


@FIRST_AID.on(ORDER_CONCLUDES)
def _treat(table: Table, conclusion: Conclusion) -> Step[None]:
    match = conclusion.match
    cases: dict[tuple[Skill, PieceId, bool], list[Outcome]] = {}
    for outcome in conclusion.outcomes:
        if isinstance(each := outcome.attempt.declaration, Treatment):
            cases.setdefault((each.skill, each.patient, each.of_states), []).append(outcome)
    for (skill, piece, of_states), outcomes in cases.items():
        if match.table[piece].on_table:
            balance = yield from _balance(match, skill, match.table[piece], outcomes)
            _apply(match, skill, match.table[piece], balance, of_states=of_states)


def _balance(
    match: Match[Table], skill: Skill, patient: Trooper, outcomes: Sequence[Outcome]
) -> Step[int]:
    """Successes less failures, after any rerolls."""
    rerolls = REROLLS([patient.profile], skill, patient.profile.cube and skill is HEAL)
    title, balance = f"{skill.name} has failed on {patient.name}", 0
    for outcome in outcomes:
        rolled = outcome
        while (
            rerolls
            and not rolled.succeeded
            and (yield from buys(match, patient.seat, title, "roll again"))
        ):
            rolled = reroll(match, rolled)
        balance += 1 if rolled.succeeded else -1
    return balance


def _apply(
    match: Match[Table], skill: Skill, patient: Trooper, balance: int, *, of_states: bool
) -> None:
    if of_states:
        for state in REPAIRABLE if balance > 0 else ():
            cancel(match, patient.id, state)
    elif balance > 0:
        match.emit(Healed(patient.id, max(0, patient.wounds_lost - 1)))
    elif balance < 0 and skill is HEAL:
        kill(match, patient)
    elif balance < 0:
        wound(match, patient, 1)


def _within_reach(scene: Scene, medic: Trooper) -> list[Trooper]:
    """The allies that it touches, before or after its move; itself among them."""
    bodies = scene.start(medic), medic.body
    return [
        ally
        for ally in scene.table.force(medic.seat)
        if ally.id == medic.id or (ally.on_table and any(touching(b, ally.body) for b in bodies))
    ]


def _option(treatment: Treatment, what: str, hint: str = "") -> Option[Declaration]:
    return plain_option(f"{treatment.skill.name}: {what}", "support", treatment, hint=hint)
