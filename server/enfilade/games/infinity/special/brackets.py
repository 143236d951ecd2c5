"""What the notes in brackets on a profile do to its rolls."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from enfilade.engine.hooks import Bearer
from enfilade.games.infinity.outfitting import BRACKETS
from enfilade.games.infinity.profiles import Bracket, BracketKind, Profile
from enfilade.games.infinity.rolls import NO_KNACK, Knack
from enfilade.games.infinity.sequence.attacks import BURST, Attack, Wielding
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import (
    FACE_TO_FACE_MODS,
    RESHAPE,
    TARGET_RESHAPES,
    Rolling,
)
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.throwing import LONE_ROLL, Lone
from enfilade.games.infinity.skills.bs_attack import BS_ATTACK, can_shoot, is_shot
from enfilade.games.infinity.skills.cc_attack import CC_ATTACK, CcAttack
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

_JAMMED = {"Guided": "Guided", "Hacking": "Hacking Attack"}
"""The Trait of the attacks that each kind of ECM works against."""


@BRACKETS.on(RESHAPE)
def _apply(bearer: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    brackets = _bearing_on(scene.table[attempt.roller].profile, attempt)
    mode, lone = attempt.mode, _as_noted(brackets, Lone(attempt.attribute, attempt.modifiers))
    added = [each.word for each in brackets if each.kind == "Ammunition"]
    if mode and added and "Non-Lethal" not in mode.traits:
        mode = mode.loaded_with(*added)
    return replace(
        attempt,
        attribute=lone.attribute,
        modifiers=lone.modifiers,
        mode=mode,
        knack=_knack_for(attempt, lone.knack),
    )


@BRACKETS.on(LONE_ROLL)
def _apply_alone(profile: Profile, title: str, lone: Lone) -> Lone:
    brackets = [each for each in profile.brackets if title.startswith(each.subject)]
    return _as_noted(brackets, lone)


@BRACKETS.on(FACE_TO_FACE_MODS)
def _hinder_the_enemy(bearer: Trooper, rolling: Rolling) -> Iterator[Modifier]:
    for each in _bearing_on(bearer.profile, rolling.attempt):
        if each.kind == "MOD" and each.value < 0:
            yield Modifier(label=f"Enemy's {each.subject}", value=each.value)


@BRACKETS.on(BURST)
def _add_burst(bearer: Trooper, wielding: Wielding, dice: int) -> int:
    if not wielding.scene.is_active(bearer):
        return dice
    mode = wielding.mode
    subjects = (
        mode.weapon,
        BS_ATTACK.name if can_shoot(mode) else "CC" in mode.traits and CC_ATTACK.name,
    )
    return dice + _total([b for b in bearer.profile.brackets if b.subject in subjects], "Burst")


@BRACKETS.on(TARGET_RESHAPES)
def _jam(bearer: Trooper, scene: Scene, attempt: Attempt) -> Attempt:
    traits = attempt.mode.traits if attempt.mode else ()
    mods = (
        Modifier(label="ECM", value=each.value)
        for each in bearer.profile.brackets
        if each.kind == "ECM" and _JAMMED[each.word] in traits
    )
    return replace(attempt, modifiers=(*attempt.modifiers, *mods))


def _bearing_on(profile: Profile, attempt: Attempt) -> list[Bracket]:
    """Those of the Skill and of the weapon that the attempt uses."""
    subjects = (
        attempt.declaration.skill.name,
        attempt.mode and attempt.mode.weapon,
        is_shot(attempt) and BS_ATTACK.name,
        isinstance(attempt.declaration, CcAttack) and CC_ATTACK.name,
    )
    return [each for each in profile.brackets if each.subject in subjects]


def _as_noted(brackets: Sequence[Bracket], lone: Lone) -> Lone:
    attribute, modifiers = lone.attribute, lone.modifiers
    for each in brackets:
        if each.kind == "Attribute" and each.word == attribute.label:
            attribute = Modifier(label=each.word, value=each.value)
        elif each.kind == "MOD" and each.value > 0:
            modifiers += (Modifier(label=each.subject, value=each.value),)
    reroll = any(each.kind == "ReRoll" for each in brackets)
    return Lone(attribute, modifiers, Knack(_total(brackets, "Special Die"), reroll))


def _knack_for(attempt: Attempt, knack: Knack) -> Knack:
    """Of a split Burst, it goes to the target with the most dice."""
    declared = attempt.declaration
    shares = declared.shares if isinstance(declared, Attack) else {}
    if attempt.automatic or (shares and attempt.target != max(shares, key=lambda t: shares[t])):
        return NO_KNACK
    return replace(knack, special_dice=0) if declared.skill.duration == "entire order" else knack


def _total(brackets: Sequence[Bracket], kind: BracketKind) -> int:
    return sum(each.value for each in brackets if each.kind == kind)
