"""Sixth Sense: answering attacks that cannot be seen coming. Level 2 does so at any distance."""

from collections.abc import Iterator

from enfilade.engine.asking import Option
from enfilade.engine.hooks import Bearer
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import RESHAPE, UNSEEN_TEMPLATE
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.offers import aimed_at_one, special_offer
from enfilade.games.infinity.sequence.reactions import KEEN_EARED, Approach, Delay
from enfilade.games.infinity.sequence.scene import ALL_ROUND, Scene, Sighting
from enfilade.games.infinity.special.surprise import SURPRISED, Ambush
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

SIXTH_SENSE_1 = RULES.skill(
    "Sixth Sense L1",
    "Answers attacks from its Zone of Control whichever way it faces, with no MOD for surprise, "
    "smoke or an unseen template. May delay its ARO there, and is not fooled by Stealth.",
)
SIXTH_SENSE_2 = RULES.skill(
    "Sixth Sense L2",
    "Answers attacks from any distance as Sixth Sense L1 does.",
    grants=(SIXTH_SENSE_1,),
)
BIDE = Skill(
    "Sixth Sense: Delay",
    "aro only",
    "Keep the ARO until the enemy has declared its second Skill.",
    discreet=True,
    answers_markers=True,
    while_engaged=True,
    while_immobilized=True,
)
_BLINDING = ("Zero Visibility Zone", "White Noise Zone")


def _senses(scene: Scene, bearer: Trooper, enemy: Trooper) -> bool:
    watcher, actor = (enemy, bearer) if scene.is_active(bearer) else (bearer, enemy)
    return SIXTH_SENSE_2.name in bearer.rules or scene.come_near(watcher, actor)


def _senses_attack(scene: Scene, bearer: Trooper, enemy: Trooper) -> bool:
    attacked = any(each.id == enemy.id for each in scene.attackers(bearer))
    return attacked and _senses(scene, bearer, enemy)


@SIXTH_SENSE_1.on(ALL_ROUND)
def _spin_round(bearer: Trooper, sighting: Sighting, sees: bool) -> bool:
    enemy = sighting.target
    return sees or (enemy is not None and _senses_attack(sighting.scene, bearer, enemy))


@SIXTH_SENSE_1.on(KEEN_EARED)
def _hear_the_stealthy(bearer: Trooper, approach: Approach, hears: bool) -> bool:
    return True


@SIXTH_SENSE_1.on(SURPRISED)
def _expect_it(bearer: Trooper, ambush: Ambush, surprised: bool) -> bool:
    return surprised and not _senses(ambush.scene, bearer, ambush.attacker)


@SIXTH_SENSE_1.on(RESHAPE)
def _shoot_through_smoke(bearer: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    blind = min((mod.value for mod in attempt.modifiers if mod.label in _BLINDING), default=0)
    if not (blind and attempt.target):
        return attempt
    if not _senses_attack(scene, scene.table[attempt.roller], scene.table[attempt.target]):
        return attempt
    offset = Modifier(label="Sixth Sense", value=-blind)
    return attempt.changed(modifiers=(*attempt.modifiers, offset))


@SIXTH_SENSE_1.on(RESHAPE)
def _dodge_the_unseen(bearer: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    """A deployable's template is harder to Dodge whether or not it is seen."""
    if not attempt.evades:
        return attempt
    dodger = scene.table[attempt.roller]
    sources = (scene.table[each.piece] for each in scene.templates_on(dodger))
    if not all(each.role == "trooper" and _senses(scene, dodger, each) for each in sources):
        return attempt
    modifiers = tuple(each for each in attempt.modifiers if each != UNSEEN_TEMPLATE)
    return attempt.changed(modifiers=modifiers, unsighted=True)


@special_offer(SIXTH_SENSE_1, BIDE)
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    halfway = (["short movement"], ["short"])
    near = [
        actor
        for actor in scene.opponents(trooper)
        if [each.skill.duration for each in scene.order.by(actor.id)] in halfway
        and scene.come_near(trooper, actor)
        and not (scene.order.by(trooper.id) or scene.order.resolved)
    ]
    return aimed_at_one(BIDE, "support", near, lambda actor: Delay(BIDE, trooper.id, actor, True))
