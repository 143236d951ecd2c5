"""The special rules by name, and which of them are heard for a soldier or a warband."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from enfilade.engine.hooks import Adjust, Bearer, Gather, Hook, Rulebook
from enfilade.engine.match import Match, Step
from enfilade.games.star_breach.memos import latest, per_soldier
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


class Nearby(NamedTuple):
    table: Table
    soldier: Soldier


AURAS: Gather[Soldier, Nearby, str] = Gather()
"""The rules that the bearer lends to a soldier, who may be anyone on the table, itself included."""

CONDITIONS: Adjust[Soldier, Table, tuple[str, ...]] = Adjust()
"""The rules that the bearer has for as long as its situation lasts, starting with any auras."""


def conditions(table: Table, soldier: Soldier) -> tuple[str, ...]:
    return _situation(table, soldier)[0]


def in_force(table: Table, soldier: Soldier, weapon: Weapon | None = None) -> list[Soldier]:
    """The bearer for a soldier's hook: with its conditions, and the rules of a weapon in use."""
    _, bearer = _situation(table, soldier)
    return [bearer.granted(weapon.rules) if weapon and weapon.rules else bearer]


def warband_in_force(table: Table, seat: int) -> list[Warband]:
    """The bearer for a warband's hook: each rule of its soldiers in play speaks once, too."""
    return [every_warband(table)[seat]]


@latest
def every_warband(table: Table) -> Sequence[Warband]:
    theirs = _rules_by_seat(table.soldiers)
    return [warband.granted(*theirs[warband.seat]) for warband in table.warbands]


@latest
def _rules_by_seat(soldiers: tuple[Soldier, ...]) -> Mapping[int, list[tuple[str, ...]]]:
    rules = defaultdict(list)
    for soldier in soldiers:
        if soldier.place or soldier.in_play:
            rules[soldier.seat].append(soldier.rules)
    return rules


@latest
def _lenders(soldiers: tuple[Soldier, ...]) -> list[Soldier]:
    return [each for each in soldiers if each.place and AURAS.concerns(each)]


@per_soldier
def _situation(table: Table, soldier: Soldier) -> tuple[tuple[str, ...], Soldier]:
    """Its conditions, and itself with them in force."""
    if not soldier.place:
        return (), soldier
    lenders = _lenders(table.soldiers)
    lent = tuple(dict.fromkeys(AURAS(lenders, Nearby(table, soldier)))) if lenders else ()
    rules = CONDITIONS([soldier], table, lent)
    return rules, soldier.granted(rules) if rules else soldier
