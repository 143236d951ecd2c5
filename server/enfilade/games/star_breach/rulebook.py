"""The special rules by name, and which of them are heard for a soldier or a warband."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import wraps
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


def per_table(work: Callable[[Table], V]) -> Callable[[Table], V]:
    """Keeps the result for the latest table only, so that old checkpoints hold nothing alive."""
    latest: tuple[Table, V] | None = None

    @wraps(work)
    def remembered(table: Table) -> V:
        nonlocal latest
        kept = latest
        if kept is None or kept[0] is not table:
            latest = kept = table, work(table)
        return kept[1]

    return remembered


def conditions(table: Table, soldier: Soldier) -> tuple[str, ...]:
    return _situation(table, soldier).conditions


def in_force(table: Table, soldier: Soldier, weapon: Weapon | None = None) -> list[Soldier]:
    """The bearer for a soldier's hook: with its conditions, and the rules of a weapon in use."""
    return [_granted(_situation(table, soldier).bearer, weapon.rules if weapon else ())]


def warband_in_force(table: Table, seat: int) -> list[Warband]:
    """The bearer for a warband's hook: each rule of its soldiers in play speaks once, too."""
    return [every_warband(table)[seat]]


@per_table
def every_warband(table: Table) -> Sequence[Warband]:
    theirs: list[dict[str, None]] = [{} for _ in table.warbands]
    for soldier in table.soldiers:
        if soldier.place or soldier.in_play:
            theirs[soldier.seat] |= dict.fromkeys(soldier.rules)
    return [_granted(warband, tuple(theirs[warband.seat])) for warband in table.warbands]


class _Situation(NamedTuple):
    soldier: Soldier
    conditions: tuple[str, ...]
    bearer: Soldier


@per_table
def _situations(table: Table) -> dict[int, _Situation]:
    """By the soldier's identity, since a rule may ask about one that it only imagines."""
    return {}


@per_table
def _lenders(table: Table) -> list[Soldier]:
    return [each for each in table.standing if not AURAS.answers.keys().isdisjoint(each.rules)]


def _situation(table: Table, soldier: Soldier) -> _Situation:
    known = _situations(table)
    if id(soldier) not in known:
        rules: tuple[str, ...] = ()
        if soldier.place:
            lent = tuple(dict.fromkeys(AURAS(_lenders(table), Nearby(table, soldier))))
            rules = CONDITIONS([soldier], table, lent)
        known[id(soldier)] = _Situation(soldier, rules, _granted(soldier, rules))
    return known[id(soldier)]


def _granted(holder: H, rules: tuple[str, ...]) -> H:
    return replace(holder, effects=(*holder.effects, *map(Effect, rules))) if rules else holder
