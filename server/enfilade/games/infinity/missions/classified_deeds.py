"""How each Classified Objective is fulfilled, but for Sabotage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Match
from enfilade.engine.state import PieceId
from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.army import Feat
from enfilade.games.infinity.hacking.area import link_to
from enfilade.games.infinity.hacking.offence import SPOTLIGHT
from enfilade.games.infinity.hacking.programs import programs_of
from enfilade.games.infinity.missions.classified import (
    CLASSIFIED,
    DATA_SCAN,
    DESIGNATION,
    ESPIONAGE,
    EXPERIMENTAL_DRUG,
    EXTREME_PREJUDICE,
    INOCULATION,
    RETROENGINEERING,
    TELEMETRY,
    TEST_RUN,
    fulfil,
    is_set,
)
from enfilade.games.infinity.missions.hvt import hvts
from enfilade.games.infinity.missions.objectives import (
    MEDICS,
    TASKS,
    WORK,
    Achieved,
    Task,
    feats_by_seat,
    has_trade,
)
from enfilade.games.infinity.rolls import successes
from enfilade.games.infinity.sequence.aiming import aimed
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.positions import in_zone_of_control
from enfilade.games.infinity.sequence.resolution import ORDER_CONCLUDES, Conclusion
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.coup_de_grace import CoupDeGrace
from enfilade.games.infinity.special.first_aid import REPAIR, TREATED, Recovery
from enfilade.games.infinity.special.forward_observer import FORWARD_OBSERVER
from enfilade.games.infinity.table import Table, opponent
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import touching
from enfilade_protocol.base import Modifier

DESIGNATIONS_NEEDED = 2

DESIGNATE = Skill(DESIGNATION, "short", "Mark the enemy's HVT. Two successful rolls fulfil it.")
DESIGNATE_BY_EYE = replace(DESIGNATE, needs_sight=True)

_ROLLS = (
    (ESPIONAGE, ("Hacker",), in_zone_of_control, -3),
    (RETROENGINEERING, ("Engineer",), touching, 3),
    (INOCULATION, MEDICS, touching, 3),
)
"""The objectives that are one roll on the HVT: who makes it, from how near, and with what MOD."""


@CLASSIFIED.on(TASKS)
def _offer_rolls(table: Table, context: tuple[Scene, Trooper]) -> Iterator[Task]:
    scene, trooper = context
    if not scene.is_active(trooper):
        return
    seat, bodies = opponent(trooper.seat), (scene.start(trooper), trooper.body)
    for name, trades, reaches, mod in (*_ROLLS, (DATA_SCAN, ("Hacker",), in_zone_of_control, -3)):
        if is_set(table, trooper.seat, name) and has_trade(trooper, trades):
            models = (each for each in table.force(seat) if each.presence == "model")
            subjects = models if name == DATA_SCAN else hvts(table, seat)
            if any(reaches(body, each.body) for each in subjects for body in bodies):
                yield Task(WORK, trooper.id, name, mod, partial(_succeed, objective=name))


def _succeed(match: Match[Table], trooper: Trooper, objective: str) -> None:
    fulfil(match, trooper.seat, objective)


@dataclass(frozen=True)
class Designation(Declaration):
    """With Forward Observer it is aimed as a shot is. With Spotlight it is one WIP-3 Roll."""

    civilian: PieceId
    means: str

    def describe(self, table: Table) -> str:
        return f"{self.means} on {table[self.civilian].name}"

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        trooper = scene.table[self.piece]
        wip = Modifier(label="WIP", value=trooper.profile.wip)
        if self.means == SPOTLIGHT.name:
            mod = Modifier(label=SPOTLIGHT.name, value=SPOTLIGHT.mod)
            yield Attempt(declaration=self, attribute=wip, modifiers=(mod,))
            return
        (mode,) = armoury()[FORWARD_OBSERVER.name].modes
        dice = 1 if len(scene.order.actors) > 1 else mode.burst
        attempt = Attempt(
            declaration=self,
            attribute=wip,
            dice=dice,
            target=self.civilian,
            mode=mode,
            harmless=True,
        )
        yield aimed(scene, attempt, scene.lines(trooper, scene.table[self.civilian]), mode.ranges)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        """The two successes must be by the same means."""
        seat, verb = scene.table[self.piece].seat, f"designated with {self.means}"
        for _ in range(sum(successes(outcome.verdicts) for outcome in outcomes)):
            match.emit(Achieved(seat, Feat(verb, scene.table[self.civilian].name)))
            if feats_by_seat(match.table, verb)[seat] % DESIGNATIONS_NEEDED == 0:
                fulfil(match, seat, DESIGNATION)


@DESIGNATE.offer
def _offer_designation(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    table = scene.table
    if not is_set(table, trooper.seat, DESIGNATION):
        return
    markers = [each.id for each in table.standing if each.concealed and each.id != trooper.id]
    for civilian in hvts(table, opponent(trooper.seat)):
        sees = FORWARD_OBSERVER.name in trooper.rules and scene.sees(trooper, civilian)
        hacks = SPOTLIGHT in programs_of(trooper) and link_to(scene, trooper, civilian, markers)
        for means in [FORWARD_OBSERVER.name] * sees + [SPOTLIGHT.name] * bool(hacks):
            skill = DESIGNATE if means == SPOTLIGHT.name else DESIGNATE_BY_EYE
            designation = Designation(skill, trooper.id, civilian.id, means)
            yield plain_option(f"{DESIGNATION}, by {means}", "support", designation)


@CLASSIFIED.on(TREATED)
def _note_recovery(table: Table, recovery: Recovery) -> None:
    medic = table[recovery.medic]
    if recovery.skill is REPAIR:
        fulfil(recovery.match, medic.seat, TEST_RUN)
    elif has_trade(medic, MEDICS) and recovery.patient != medic.id:
        fulfil(recovery.match, medic.seat, EXPERIMENTAL_DRUG)


@CLASSIFIED.on(ORDER_CONCLUDES)
def _note_attacks(table: Table, conclusion: Conclusion) -> None:
    """Only the Active Player marks targets: a Spotlight that is turned back counts for nobody."""
    match = conclusion.match
    for hit in (blow.hit for blow in conclusion.blows):
        marks = hit.mode.name in (FORWARD_OBSERVER.name, SPOTLIGHT.name)
        if marks and hit.target.role == "trooper" and hit.target.seat != conclusion.order.seat:
            fulfil(match, conclusion.order.seat, TELEMETRY)
    for each in conclusion.order.declarations:
        if isinstance(each, CoupDeGrace) and table[each.victim].presence == "dead":
            fulfil(match, table[each.piece].seat, EXTREME_PREJUDICE)
