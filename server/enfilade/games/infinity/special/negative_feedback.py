"""Negative Feedback: of the rules that make a trooper hard to see, one works at a time."""

from collections.abc import Iterator

from enfilade.engine.hooks import Gather, Rule
from enfilade.games.infinity.sequence.contests import TARGET_MODS, Rolling
from enfilade.games.infinity.special.visibility import as_seen_by
from enfilade.games.infinity.trooper import IN_FORCE, Listed, Trooper
from enfilade_protocol.base import Modifier

_VEILS: Gather[Trooper, None, Modifier] = Gather()


def veil(rule: Rule, mod: int) -> Rule:
    """The rule puts a MOD on aimed rolls against its bearer, unless a stronger veil does.

    A marker's enemies know no rule but its guise, so that is the one that it has active.
    """

    @rule.on(_VEILS)
    def _offer(bearer: Trooper, _: None) -> Iterator[Modifier]:
        yield Modifier(label=rule.name, value=bearer.profile.penalty(rule.name, mod))

    @rule.on(TARGET_MODS)
    def _hard_to_see(bearer: Trooper, rolling: Rolling) -> Iterator[Modifier]:
        active = min(_VEILS([bearer], None), key=lambda each: each.value)
        if rolling.attempt.ranges and active.label == rule.name:
            yield from as_seen_by(rolling.scene.table[rolling.attempt.roller], active)

    return rule


def overrides(rule: Rule) -> None:
    """While a trooper has this NFB rule, such as a program's state, its veils are switched off."""

    @rule.on(IN_FORCE)
    def _cancel_veils(bearer: Listed, trooper: Trooper, rules: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in rules if name == rule.name or name not in _VEILS.answers)
