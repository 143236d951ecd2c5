"""The special rules by name, and which of them are heard for a soldier or a warband."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from enfilade.engine.hooks import Adjust, Bearer, Gather, Hook, Rule, Rulebook
from enfilade.engine.match import Match, Step
from enfilade.engine.state import Frozen
from enfilade.games.star_breach.memos import latest, per_scene, per_soldier
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.table import RollCall, Soldier, Table, Warband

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


class Named(Frozen, frozen=True):
    """A bearer of which nothing is known but its rules, so that their answers can be kept."""

    rules: tuple[str, ...]


class Aura(Frozen, frozen=True):
    """A rule that is lent to whomever it `reaches`, its own source included."""

    rule: Rule
    reaches: Callable[[Soldier], bool]


AURAS: Gather[Soldier, Table, Aura] = Gather()
"""What the bearer lends to soldiers on the table. It depends on the scene alone: see `memos`."""

AILMENTS: Adjust[Named, int, tuple[str, ...]] = Adjust()
"""The rules that the bearer has at this much health."""

CIRCUMSTANCES: Gather[Soldier, Table, str] = Gather()
"""The rules that the bearer has for as long as something else in the scene lasts."""


def conditions(table: Table, soldier: Soldier) -> tuple[str, ...]:
    """The rules of the auras that reach it, of its ailments and of its circumstances."""
    return _situation(table, soldier)[0]


def in_force(table: Table, soldier: Soldier, weapon: Weapon | None = None) -> list[Soldier]:
    """The bearer for a soldier's hook: with its conditions, and the rules of a weapon in use."""
    _, bearer, armed = _situation(table, soldier)
    if not (weapon and weapon.rules):
        return [bearer]
    if weapon.rules not in armed:
        armed[weapon.rules] = bearer.granted(weapon.rules)
    return [armed[weapon.rules]]


def warband_in_force(table: Table, seat: int) -> list[Warband]:
    """The bearer for a warband's hook: each rule of its soldiers in play speaks once, too."""
    return [every_warband(table)[seat]]


def every_warband(table: Table) -> Sequence[Warband]:
    return _with_their_soldiers(table.warbands, table.roll_call)


@latest
def _with_their_soldiers(warbands: tuple[Warband, ...], roll_call: RollCall) -> list[Warband]:
    return [warband.granted(roll_call.rules[warband.seat]) for warband in warbands]


@per_soldier
def _situation(
    table: Table, soldier: Soldier
) -> tuple[tuple[str, ...], Soldier, dict[tuple[str, ...], Soldier]]:
    """Its conditions, itself with them in force, and room for the same with each weapon's rules."""
    if not soldier.place:
        return (), soldier, {}
    rules: tuple[str, ...] = ()
    for aura in _auras(table):
        if aura.rule.name not in rules and aura.reaches(soldier):
            rules += (aura.rule.name,)
    rules += _ailments(soldier.rules, soldier.health)
    if CIRCUMSTANCES.concerns(soldier):
        rules += tuple(CIRCUMSTANCES([soldier], table))
    return rules, soldier.granted(rules) if rules else soldier, {}


@lru_cache(maxsize=4096)
def _ailments(rules: tuple[str, ...], health: int) -> tuple[str, ...]:
    return AILMENTS([Named(rules)], health, ())


@per_scene
def _auras(table: Table) -> list[Aura]:
    return AURAS(table.called(table.roll_call.standing_bearers(AURAS)), table)
