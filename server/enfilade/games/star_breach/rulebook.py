"""The special rules by name, and which of them are heard for a soldier or a warband."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Generic, TypeVar

from enfilade.engine.hooks import Adjust, Bearer, Gather, Hook, Rule, Rulebook
from enfilade.engine.match import Match, Step
from enfilade.engine.state import Frozen
from enfilade.games.star_breach.memos import per_roll_call, per_scene, per_soldier
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.table import Soldier, Table, Warband

B = TypeVar("B", bound=Bearer)
C = TypeVar("C")
V = TypeVar("V")

Battle = Match[Table]

RULES = Rulebook()


class Revise(Hook[Callable[[B, C, V], Step[V]]], Generic[B, C, V]):
    """A value passes through each rule in turn, and each may ask and emit before it answers."""

    def __call__(self, bearers: Iterable[B], context: C, value: V) -> Step[V]:
        for bearer, answer in self._heard(bearers):
            value = yield from answer(bearer, context, value)
        return value


class Announce(Hook[Callable[[Warband, C], Step[None] | None]], Generic[C]):
    """A `Trigger` that every warband hears, by its own rules and those of its soldiers in play."""

    def __call__(self, table: Table, context: C) -> Step[None]:
        for seat, answer in _answers(table, self):
            yield from answer(table.warbands[seat], context) or ()


class Canvass(Hook[Callable[[Warband, C, V], Step[V]]], Generic[C, V]):
    """A `Revise` that every warband hears in the same way."""

    def __call__(self, table: Table, context: C, value: V) -> Step[V]:
        for seat, answer in _answers(table, self):
            value = yield from answer(table.warbands[seat], context, value)
        return value


class Named(Frozen, frozen=True):
    """A bearer of which nothing is known but its rules, so that their answers can be kept."""

    rules: tuple[str, ...]


class Aura(Frozen, frozen=True):
    """A rule that is lent to whomever it `reaches`, its own source included."""

    rule: Rule
    reaches: Callable[[Soldier], bool]


AURAS: Gather[Soldier, Table, Aura] = Gather()
"""What the bearer lends to soldiers on the table. It depends on the `Scene` alone."""

AILMENTS: Adjust[Named, int, tuple[str, ...]] = Adjust()
"""The rules that the bearer has at this much health."""

CIRCUMSTANCES: Gather[Soldier, Table, str] = Gather()
"""The rules that the bearer has for as long as something else in the `Scene` lasts."""


@per_soldier
def conditions(table: Table, soldier: Soldier) -> tuple[str, ...]:
    """The rules of the auras that reach it, of its ailments and of its circumstances."""
    if not soldier.place:
        return ()
    rules: tuple[str, ...] = ()
    for aura in _auras(table):
        if aura.rule.name not in rules and aura.reaches(soldier):
            rules += (aura.rule.name,)
    rules += _ailments(soldier.rules, soldier.health)
    if CIRCUMSTANCES.concerns(soldier):
        rules += tuple(CIRCUMSTANCES([soldier], table))
    return rules


def in_force(table: Table, soldier: Soldier, weapon: Weapon | None = None) -> list[Soldier]:
    """The bearer for a soldier's hook: with its conditions, and the rules of a weapon in use."""
    rules = conditions(table, soldier) + weapon.rules if weapon else conditions(table, soldier)
    return [soldier.granted(rules) if rules else soldier]


def warband_in_force(table: Table, seat: int) -> list[Warband]:
    """The bearer for a hook that only one warband hears."""
    return [table.warbands[seat].granted(table.roll_call.rules[seat])]


@lru_cache(maxsize=4096)
def _ailments(rules: tuple[str, ...], health: int) -> tuple[str, ...]:
    return AILMENTS([Named(rules)], health, ())


@per_scene
def _auras(table: Table) -> list[Aura]:
    return AURAS(table.called(_aura_bearers(table)), table)


@per_roll_call
def _aura_bearers(table: Table) -> tuple[int, ...]:
    return tuple(n for n in table.roll_call.standing if AURAS.concerns(table.soldiers[n]))


@per_roll_call
def _answers(table: Table, hook: Hook[Any]) -> list[tuple[int, Any]]:
    """What the warbands' rules have for a hook, each with its seat."""
    return [
        (seat, answer)
        for seat, rules in enumerate(table.roll_call.rules)
        for answer in hook.answers_of(rules)
    ]
