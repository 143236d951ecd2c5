"""Martial Arts: five Levels, of which each CC Attack uses one."""

from collections.abc import Iterator

from enfilade.engine.hooks import Bearer
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import (
    FACE_TO_FACE_MODS,
    RESHAPE,
    Rolling,
    with_rule_mods,
)
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.cc_attack import CHARTS, CcAttack, Chart, Style
from enfilade.games.infinity.special.courage import COURAGE
from enfilade.games.infinity.special.stealth import STEALTH
from enfilade.games.infinity.special.surprise import SURPRISE_ATTACK
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

LEVELS = (
    Style("Martial Arts L1", opponent=-3, damage=1),
    Style("Martial Arts L2", damage=3),
    Style("Martial Arts L3", attack=3, opponent=-3),
    Style("Martial Arts L4", burst=1),
    Style("Martial Arts L5", opponent=-6, sweeps=True),
)


def _define(level: int) -> None:
    known = sorted(
        LEVELS[:level], key=lambda style: (style.opponent - style.attack, not style.sweeps)
    )
    lower = " Or it may use a lower Level." * (level > 1)
    rule = RULES.skill(
        LEVELS[level - 1].name,
        f"In close combat: {LEVELS[level - 1].hint}{lower}",
        grants=(SURPRISE_ATTACK, STEALTH, COURAGE),
    )

    @rule.on(CHARTS)
    def _offer_levels(bearer: Trooper, scene: Scene) -> Iterator[Chart]:
        alone = bearer.profile.is_limited_to(rule.name)
        yield Chart("Martial Arts", (LEVELS[level - 1],) if alone else tuple(known))

    rule.on(FACE_TO_FACE_MODS)(_outfight)


def _outfight(bearer: Trooper, rolling: Rolling) -> Iterator[Modifier]:
    for style in _levels_used(rolling.attempt):
        if style.opponent:
            yield Modifier(label=f"Enemy's {style.name}", value=style.opponent)


def _levels_used(attempt: Attempt) -> list[Style]:
    declared = attempt.declaration
    return [s for s in declared.styles if s in LEVELS] if isinstance(declared, CcAttack) else []


for _level in range(1, len(LEVELS) + 1):
    _define(_level)


@RULES[LEVELS[-1].name].on(RESHAPE)
def _match_burst(bearer: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    """In ARO, Level 5 rolls as many dice as the attack that it opposes."""
    if scene.is_active(scene.table[attempt.roller]) or LEVELS[-1] not in _levels_used(attempt):
        return attempt
    declared = scene.order.by(attempt.target) if attempt.target else []
    theirs = (with_rule_mods(scene, one) for each in declared for one in scene.attempts(each))
    dice = sum(one.dice for one in theirs if one.opposes(attempt) and one.mode)
    return attempt.changed(dice=dice or attempt.dice)
