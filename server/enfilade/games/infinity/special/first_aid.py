"""Doctors and Engineers, and the rerolls that a Cube allows."""

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.events import TableEvent
from enfilade.engine.hooks import Adjust, Trigger
from enfilade.engine.match import Match, Step
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.events.remarks import remark
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.contests import OWN_MODS, Rolling
from enfilade.games.infinity.sequence.damage import kill, lose_wounds
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.offers import OPTIONS, Offering
from enfilade.games.infinity.sequence.resolution import ORDER_CONCLUDES, Conclusion
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import cancel
from enfilade.games.infinity.sequence.throwing import reroll
from enfilade.games.infinity.special.command_tokens import buys
from enfilade.games.infinity.special.deactivator import DEACTIVATOR
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import touching
from enfilade_protocol.base import Modifier
from enfilade_protocol.narration import Narration

REPAIRABLE = ("Burnt", "Disabled", "Immobilized-1", "Immobilized-2", "Isolated")

HEAL = Skill("Doctor", "short", "Pass a WIP Roll to wake an Unconscious ally. Failing kills it.")
REPAIR = Skill("Engineer", "short", "Pass a WIP Roll to restore 1 STR. Failing takes 1 away.")

DOCTOR = RULES.skill("Doctor", "May wake an Unconscious ally in base contact, or kill it trying.")
DOCTOR_PLUS = RULES.skill("Doctor Plus", "Is a Doctor with a +3 MOD.", grants=(DOCTOR,))
AKBAR_DOCTOR = RULES.skill(
    "Akbar Doctor",
    "May give up the +3 MOD, to restore all of a patient's Wounds.",
    grants=(DOCTOR_PLUS,),
)
ENGINEER = RULES.skill(
    "Engineer",
    f"May repair Structure in base contact, or cancel {', '.join(REPAIRABLE)}.",
    grants=(DEACTIVATOR,),
)
FIRST_AID = RULES.define(
    "First Aid", "Where several treat one patient, a failure undoes a success."
)


@dataclass(frozen=True, slots=True)
class Recovery:
    match: Match[Table]
    medic: PieceId
    patient: PieceId
    skill: Skill


TREATED: Trigger[Table, Recovery] = Trigger()
"""A trooper has given another back Wounds or Structure. The scenario's rules speak."""

HEALABLE: Adjust[Trooper, None, bool] = Adjust()
"""Whether a trooper's Wounds can be restored."""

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
        left = f"{trooper.profile.w_label} {trooper.profile.w - self.wounds_lost}"
        return remark(trooper, viewer, f"recovers, and has {left}", "good")


@dataclass(frozen=True)
class Treatment(Declaration):
    """It restores a point or, if `in_full`, all. With `of_states` it cancels states instead."""

    patient: PieceId
    of_states: bool = False
    in_full: bool = False

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return (self.patient,)

    def describe(self, table: Table) -> str:
        return f"{self.skill.name} on {table[self.patient].name}"

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        wip = Modifier(label="WIP", value=scene.table[self.piece].profile.wip)
        yield Attempt(declaration=self, attribute=wip)

    def result(self, match: Match[Table], outcome: Outcome) -> Step[int]:
        """1 for a success after any rerolls, -1 for a failure, and 0 if it comes to nothing."""
        patient = match.table[self.patient]
        cube = patient.profile.cube and self.skill is HEAL
        title = f"{self.skill.name} has failed on {patient.name}"
        while not outcome.succeeded and REROLLS([patient.profile], self.skill, cube):
            if not (yield from buys(match, patient.seat, title, "roll again")):
                break
            outcome = yield from reroll(match, outcome)
        return 1 if outcome.succeeded else -1


def may_be_healed(trooper: Trooper) -> bool:
    return not trooper.profile.is_machine and HEALABLE([trooper], None, True)


def needs_waking(trooper: Trooper) -> bool:
    return trooper.unconscious and may_be_healed(trooper)


def heal(match: Match[Table], patient: Trooper, *, in_full: bool = False) -> None:
    """From any level of Unconscious, it comes back with one point."""
    lost = min(patient.wounds_lost, patient.profile.w)
    match.emit(Healed(patient.id, 0 if in_full else max(0, lost - 1)))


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
        for patient in within_reach(offering.scene, doctor)
        if needs_waking(patient)
    ]


@DOCTOR_PLUS.on(OWN_MODS)
def _know_better(doctor: Trooper, rolling: Rolling) -> Iterator[Modifier]:
    declared = rolling.attempt.declaration
    if isinstance(declared, Treatment) and declared.skill is HEAL and not declared.in_full:
        yield Modifier(label=DOCTOR_PLUS.name, value=3)


@AKBAR_DOCTOR.on(OPTIONS)
def _offer_full_recovery(
    doctor: Trooper, offering: Offering, options: list[Option[Declaration]]
) -> list[Option[Declaration]]:
    hint = "Pass a WIP Roll, without the +3, to restore all its Wounds. Failing kills it."
    return options + [
        _option(
            Treatment(HEAL, doctor.id, each.id, in_full=True), f"{each.true_name}, in full", hint
        )
        for each in (within_reach(offering.scene, doctor) if offering.skill is HEAL else ())
        if needs_waking(each) and each.profile.w > 1
    ]


@ENGINEER.on(OPTIONS)
def _offer_repairs(
    engineer: Trooper, offering: Offering, options: list[Option[Declaration]]
) -> list[Option[Declaration]]:
    repairs = []
    for patient in within_reach(offering.scene, engineer) if offering.skill is REPAIR else ():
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
    cases: dict[tuple[PieceId, bool], list[tuple[Treatment, Outcome]]] = {}
    for outcome in conclusion.outcomes:
        if isinstance(each := outcome.attempt.declaration, Treatment):
            cases.setdefault((each.patient, each.of_states), []).append((each, outcome))
    for (patient, _), treatments in cases.items():
        if match.table[patient].on_table:
            results = []
            for treatment, outcome in treatments:
                results.append((yield from treatment.result(match, outcome)))
            yield from _apply(match, treatments[results.index(max(results))][0], sum(results))


def _apply(match: Match[Table], treatment: Treatment, balance: int) -> Step[None]:
    """`balance` is the successes less the failures."""
    patient = match.table[treatment.patient]
    if treatment.of_states:
        for state in REPAIRABLE if balance > 0 else ():
            cancel(match, patient.id, state)
    elif balance > 0:
        heal(match, patient, in_full=treatment.in_full)
        yield from TREATED(
            [match.table], Recovery(match, treatment.piece, patient.id, treatment.skill)
        )
    elif balance < 0 and treatment.skill is REPAIR:
        yield from lose_wounds(match, patient, 1)
    elif balance < 0:
        kill(match, patient)


def within_reach(scene: Scene, medic: Trooper) -> list[Trooper]:
    """The allies that it touches, before or after its move; itself among them."""
    bodies = scene.start(medic), medic.body
    return [
        ally
        for ally in scene.table.force(medic.seat)
        if ally.id == medic.id or (ally.on_table and any(touching(b, ally.body) for b in bodies))
    ]


def _option(treatment: Treatment, what: str, hint: str = "") -> Option[Declaration]:
    return plain_option(f"{treatment.skill.name}: {what}", "support", treatment, hint=hint)
