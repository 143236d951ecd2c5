"""The MediKit, and the Paramedic who carries it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Match, Step
from enfilade.games.infinity.profiles import Band
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.aiming import aimed, lines_to_ally
from enfilade.games.infinity.sequence.attempts import NO_ROLL, Attempt, Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.offers import special_offer
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.throwing import normal_roll
from enfilade.games.infinity.special.first_aid import Treatment, needs_waking, within_reach
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

MEDIKIT = RULES.equipment(
    "MediKit", "An Unconscious ally that it touches or shoots rolls PH-3, to wake or to die."
)
PARAMEDIC = RULES.skill("Paramedic", "Carries a MediKit.", grants=(MEDIKIT,))
DOSE = Skill("MediKit", "short", "The patient rolls PH-3, to wake or to die.")
DART = replace(
    DOSE,
    summary=f"Roll BS, with +3 to 8″, 0 to 16″ and -6 to 24″. {DOSE.summary}",
    needs_sight=True,
)

_RANGES = (Band(8, 3), Band(16, 0), Band(24, -6))


@dataclass(frozen=True)
class Dose(Treatment):
    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        medic, patient = scene.table[self.piece], scene.table[self.patient]
        attempt = Attempt(declaration=self, attribute=NO_ROLL, target=patient.id)
        if self.skill is DOSE:
            yield attempt.changed(automatic=True)
        else:
            shot = attempt.changed(attribute=Modifier(label="BS", value=medic.profile.bs))
            yield aimed(scene, shot, lines_to_ally(scene, medic, patient), _RANGES)

    def result(self, match: Match[Table], outcome: Outcome) -> Step[int]:
        yield from ()
        if not outcome.succeeded:
            return 0
        patient = match.table[self.patient]
        ph, mod = (
            Modifier(label="PH", value=patient.profile.ph),
            Modifier(label=DOSE.name, value=-3),
        )
        return 1 if normal_roll(match, patient, "PH Roll to recover", ph, mod) else -1


@special_offer(MEDIKIT, DOSE)
def _offer_by_hand(scene: Scene, medic: Trooper) -> Iterator[Option[Declaration]]:
    for patient in filter(needs_waking, within_reach(scene, medic)):
        yield _option(DOSE, medic, patient)


@special_offer(MEDIKIT, DART)
def _offer_at_range(scene: Scene, medic: Trooper) -> Iterator[Option[Declaration]]:
    for patient in (t for t in scene.table.force(medic.seat) if t.on_table and needs_waking(t)):
        if patient not in within_reach(scene, medic) and lines_to_ally(scene, medic, patient):
            yield _option(DART, medic, patient)


def _option(skill: Skill, medic: Trooper, patient: Trooper) -> Option[Declaration]:
    label = f"{skill.name}: {patient.true_name}"
    return plain_option(label, "support", Dose(skill, medic.id, patient.id))
