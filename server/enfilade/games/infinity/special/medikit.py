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
from enfilade.games.infinity.sequence.grants import granted_by
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.throwing import normal_roll
from enfilade.games.infinity.special.first_aid import Treatment, needs_waking, within_reach
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

MEDIKIT = RULES.define(
    "MediKit", "An Unconscious ally that it touches or shoots rolls PH-3, to wake or to die."
)
PARAMEDIC = RULES.define("Paramedic", "Carries a MediKit.", grants=(MEDIKIT,))
DOSE = Skill("MediKit", "short", "The patient rolls PH-3, to wake or to die.")

_RANGES = (Band(8, 3), Band(16, 0), Band(24, -6))
_SHOOTING = f"Roll BS to hit it, with +3 to 8″, 0 to 16″ and -6 to 24″. {DOSE.summary}"


@dataclass(frozen=True)
class Dose(Treatment):
    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        medic, patient = scene.table[self.piece], scene.table[self.patient]
        attempt = Attempt(declaration=self, attribute=NO_ROLL, target=patient.id)
        if patient in within_reach(scene, medic):
            yield replace(attempt, automatic=True)
        else:
            shot = replace(attempt, attribute=Modifier(label="BS", value=medic.profile.bs))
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


@granted_by(MEDIKIT, DOSE)
def _offer(scene: Scene, medic: Trooper) -> Iterator[Option[Declaration]]:
    for patient in (t for t in scene.table.force(medic.seat) if t.on_table and needs_waking(t)):
        near = patient in within_reach(scene, medic)
        if near or lines_to_ally(scene, medic, patient):
            label, dose = f"{DOSE.name}: {patient.true_name}", Dose(DOSE, medic.id, patient.id)
            yield plain_option(label, "support", dose, hint="" if near else _SHOOTING)
