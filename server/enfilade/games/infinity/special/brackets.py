"""What the notes in brackets on a profile do to its rolls."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Bearer
from enfilade.engine.parameters import Pieces, Split, Values
from enfilade.games.infinity.outfitting import BRACKETS
from enfilade.games.infinity.profiles import Bracket, BracketKind, Profile
from enfilade.games.infinity.rolls import NO_KNACK, Knack
from enfilade.games.infinity.sequence.attacks import BURST, SharedBurst, Wielding
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import (
    FACE_TO_FACE_MODS,
    RESHAPE,
    TARGET_RESHAPES,
    Rolling,
)
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.offers import OPTIONS, Offering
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
    return attempt.changed(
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
    return attempt.changed(modifiers=(*attempt.modifiers, *mods))


@BRACKETS.on(OPTIONS)
def _allot_the_special_die(
    bearer: Trooper, offering: Offering, options: list[Option[Declaration]]
) -> list[Option[Declaration]]:
    """An attack's option is labelled with its Skill, a colon and its weapon."""
    subjects = tuple(b.subject for b in bearer.profile.brackets if b.kind == "Special Die")
    if not subjects or offering.skill.duration == "entire order":
        return options
    return [
        _allotting(option)
        if any(part.startswith(subjects) for part in option.label.split(": "))
        else option
        for option in options
    ]


def _allotting(option: Option[Declaration]) -> Option[Declaration]:
    split = next((each for each in option.parameters if isinstance(each, Split)), None)
    if split is None or min(split.total, len(split.candidates)) < 2:
        return option
    label = "Special Die, if not at the target with most dice"
    target = Pieces("special_die", label, split.candidates, least=0)

    def declare(values: Values) -> Declaration:
        attack = option.declare(values)
        if not values[target] or not isinstance(attack, SharedBurst):
            return attack
        if (favoured := values[target][0]) not in attack.shares:
            raise Refusal("The Special Die must go to one of the Burst's targets.")
        return replace(attack, favoured=favoured)

    return option.changed(declare=declare, parameters=[*option.parameters, target])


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
    """One share of a split Burst has it, though its reroll may be spent on any."""
    declared, favoured = attempt.declaration, attempt.target
    if isinstance(declared, SharedBurst) and (shares := declared.shares):
        favoured = declared.favoured or max(shares, key=lambda target: shares[target])
    if attempt.automatic or attempt.target != favoured:
        return NO_KNACK
    return knack.changed(special_dice=0) if declared.skill.duration == "entire order" else knack


def _total(brackets: Sequence[Bracket], kind: BracketKind) -> int:
    return sum(each.value for each in brackets if each.kind == kind)
