"""The special rules by name, and which of them are heard for a soldier or a warband."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from enfilade.engine.hooks import Adjust, Bearer, Gather, Hook, Rulebook
from enfilade.engine.match import Match, Step
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.table import Effect, Holder, Soldier, Table, Warband

B = TypeVar("B", bound=Bearer)
C = TypeVar("C")
V = TypeVar("V")
H = TypeVar("H", bound=Holder)

Battle = Match[Table]

RULES = Rulebook()


class Revise(Hook[Callable[[B, C, V], Step[V]]], Generic[B, C, V]):
    """A value passes through each rule in turn, and each may ask and emit before it answers."""

    def __call__(self, bearers: Iterable[B], context: C, value: V) -> Step[V]:
        for bearer, answer in self._heard(bearers):
            value = yield from answer(bearer, context, value)
        return value


class Nearby(NamedTuple):
    table: Table
    soldier: Soldier


AURAS: Gather[Soldier, Nearby, str] = Gather()
"""The rules that the bearer lends to a soldier, who may be anyone on the table, itself included."""

CONDITIONS: Adjust[Soldier, Table, tuple[str, ...]] = Adjust()
"""The rules that the bearer has for as long as its situation lasts, starting with any auras."""


def conditions(table: Table, soldier: Soldier) -> tuple[str, ...]:
    if soldier.place is None:
        return ()
    lent = tuple(dict.fromkeys(AURAS(table.standing, Nearby(table, soldier))))
    return CONDITIONS([soldier], table, lent)


def in_force(table: Table, soldier: Soldier, weapon: Weapon | None = None) -> list[Soldier]:
    """The bearer for a soldier's hook: with its conditions, and the rules of a weapon in use."""
    return [_granted(soldier, (*conditions(table, soldier), *(weapon.rules if weapon else ())))]


def warband_in_force(table: Table, seat: int) -> list[Warband]:
    """The bearer for a warband's hook: each rule of its soldiers on the table speaks once, too."""
    theirs = (rule for each in table.standing if each.seat == seat for rule in each.rules)
    return [_granted(table.warbands[seat], tuple(dict.fromkeys(theirs)))]


def every_warband(table: Table) -> list[Warband]:
    return [each for warband in table.warbands for each in warband_in_force(table, warband.seat)]


def _granted(holder: H, rules: tuple[str, ...]) -> H:
    return replace(holder, effects=(*holder.effects, *map(Effect, rules))) if rules else holder
