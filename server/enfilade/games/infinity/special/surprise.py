"""Surprise Shot and Surprise Attack: the reward for beginning an Order concealed."""

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.hooks import Adjust, Rule
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.contests import FACE_TO_FACE_MODS, Rolling
from enfilade.games.infinity.sequence.declarations import Skill
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.bs_attack import BS_ATTACK
from enfilade.games.infinity.skills.cc_attack import CC_ATTACK
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier


@dataclass(frozen=True, slots=True)
class Ambush:
    scene: Scene
    attacker: Trooper
    skill: Skill


SURPRISED: Adjust[Trooper, Ambush, bool] = Adjust()
"""Whether the target of a Surprise Shot or a Surprise Attack suffers its MOD."""


def _surprise(name: str, attack: Skill, mod: int) -> Rule:
    rule = RULES.skill(
        name,
        f"If it was a marker or hidden when activated, whoever opposes its {attack.name} "
        f"takes a {mod} MOD.",
    )

    @rule.on(FACE_TO_FACE_MODS)
    def _catch_off_guard(bearer: Trooper, rolling: Rolling) -> Iterator[Modifier]:
        scene, skill = rolling.scene, rolling.attempt.declaration.skill
        hacks = attack is BS_ATTACK and skill.comms and rolling.attempt.mode
        if (skill is attack or hacks) and scene.is_active(bearer) and scene.was_concealed(bearer):
            targets = [scene.table[piece] for piece in rolling.attempt.victims[:1]]
            if SURPRISED(targets, Ambush(scene, bearer, skill), True):
                yield Modifier(label=name, value=bearer.profile.penalty(name, mod))

    return rule


SURPRISE_SHOT = _surprise("Surprise Shot L1", BS_ATTACK, -3)
SURPRISE_ATTACK = _surprise("Surprise Attack", CC_ATTACK, -6)
