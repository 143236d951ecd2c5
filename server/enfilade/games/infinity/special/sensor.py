"""Sensor, and its Triangulated Fire."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Adjust, Bearer
from enfilade.engine.match import Match
from enfilade.engine.match_events import Noted
from enfilade.engine.parameters import Values
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.concealment import expose
from enfilade.games.infinity.sequence.contests import OWN_MODS, RESHAPE, Rolling
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.offers import special_offer, ways_to_declare
from enfilade.games.infinity.sequence.positions import in_zone_of_control
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.bs_attack import BS_ATTACK
from enfilade.games.infinity.skills.discover import DISCOVER
from enfilade.games.infinity.special.camouflage import EXPOSES, is_camouflaged
from enfilade.games.infinity.table import Table, opponent
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

SENSOR = RULES.skill(
    "Sensor",
    "May sweep its Zone of Control for camouflaged and hidden enemies, who cannot hide again "
    "there. Discovers Camouflage at +6, and may use Triangulated Fire.",
)
SWEEP = Skill(
    SENSOR.name,
    "short",
    "Roll WIP+6 to reveal all that is camouflaged or hidden within 8″ of it or of a Sniffer.",
    attack=True,
    full_rules=True,
)
TRIANGULATED_FIRE = Skill(
    "Triangulated Fire",
    "entire order",
    "Shoot at one enemy at -3, with no other MOD.",
    attack=True,
    needs_sight=True,
)
_BONUS = Modifier(label=SENSOR.name, value=6)

RELAYS: Adjust[Trooper, None, bool] = Adjust()
"""Whether a piece's Zone of Control is part of its allies' Sensor Areas."""


def in_sensor_area(scene: Scene, user: Trooper, enemy: Trooper) -> bool:
    allies = (each for each in scene.table.standing if each.seat == user.seat)
    places = (*scene.course(user), *(each.body for each in allies if RELAYS([each], None, False)))
    return any(in_zone_of_control(place, enemy.body) for place in places)


@dataclass(frozen=True)
class Sweep(Declaration):
    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        wip = Modifier(label="WIP", value=scene.table[self.piece].profile.wip)
        yield Attempt(declaration=self, attribute=wip, modifiers=(_BONUS,))

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        if not outcomes[0].succeeded:
            return
        user = scene.table[self.piece]
        suspects = filter(is_camouflaged, scene.table.pieces(opponent(user.seat)))
        found = [each.id for each in suspects if in_sensor_area(scene, user, each)]
        for piece in found:
            expose(match, piece, towards=user)
        if not found:
            match.emit(Noted(f"The Sensor of {user.name} finds nothing.", user.seat))


@special_offer(SENSOR, SWEEP)
def _offer_sweep(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    yield plain_option(SWEEP.name, "support", Sweep(SWEEP, trooper.id))


@SENSOR.on(OWN_MODS)
def _pick_out(bearer: Trooper, rolling: Rolling) -> Iterator[Modifier]:
    attempt = rolling.attempt
    discovers = attempt.declaration.skill is DISCOVER
    if discovers and attempt.target and is_camouflaged(rolling.scene.table[attempt.target]):
        yield _BONUS


@SENSOR.on(EXPOSES)
def _keep_track(bearer: Trooper, hiding: tuple[Scene, Trooper]) -> Iterator[str]:
    if in_zone_of_control(bearer.body, hiding[1].body):
        yield "It is in the Zone of Control of an enemy with Sensor."


@special_offer(SENSOR, TRIANGULATED_FIRE)
def _offer_triangulation(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    """With any weapon that is rolled for, and aimed at a trooper."""
    aimed = {
        f"{BS_ATTACK.name}: {mode.name}"
        for mode in trooper.profile.modes
        if mode.ranges and not mode.direct_template and "Targetless" not in mode.traits
    }
    for shot in ways_to_declare(scene, trooper, BS_ATTACK):
        if shot.id in aimed and not shot.barred:
            name = shot.label.replace(BS_ATTACK.name, TRIANGULATED_FIRE.name)
            yield Option(name, name, "attack", partial(_triangulated, shot), shot.parameters)


def _triangulated(shot: Option[Declaration], values: Values) -> Declaration:
    attack = shot.declare(values)
    if len(attack.targets) > 1:
        raise Refusal("Triangulated Fire has one target.")
    return replace(attack, skill=TRIANGULATED_FIRE)


@SENSOR.on(RESHAPE)
def _triangulate(bearer: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    if attempt.declaration.skill is not TRIANGULATED_FIRE:
        return attempt
    label, value = attempt.attribute.label, attempt.attribute.value
    return attempt.changed(attribute=Modifier(label=f"{label}−3", value=value - 3), unmodified=True)
