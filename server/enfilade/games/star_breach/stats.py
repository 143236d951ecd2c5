"""A soldier's current movement, initiative and armour."""

from functools import lru_cache
from typing import NamedTuple

from enfilade.engine.hooks import Gather, Rule
from enfilade.games.star_breach.memos import per_soldier
from enfilade.games.star_breach.profiles import Stats
from enfilade.games.star_breach.rulebook import Named, in_force
from enfilade.games.star_breach.table import Soldier, Table


class Cap(NamedTuple):
    """What a rule sets a stat to. It never raises one."""

    move: int | None = None
    initiative: int | None = None


FIXED_CHANGES: Gather[Named, None, Stats] = Gather()
"""What is always added to the profile's values."""

CHANGES: Gather[Soldier, Table, Stats] = Gather()
"""What is added to them as things stand. It depends on the bearer and the `Scene` alone."""

CAPS: Gather[Named, None, Cap] = Gather()
"""Applied after all changes. The lowest wins."""


@per_soldier
def stats(table: Table, soldier: Soldier) -> Stats:
    bearer = in_force(table, soldier)
    return _worked_out(bearer[0].rules, soldier.profile.stats, *CHANGES(bearer, table))


def changing(rule: Rule, *, move: int = 0, initiative: int = 0, armour: int = 0) -> Rule:
    """Makes a rule change its bearer's stats for as long as it is in force."""
    change = Stats(move, initiative, armour)
    rule.on(FIXED_CHANGES)(lambda bearer, _: [change])
    return rule


def capping(rule: Rule, *, move: int | None = None, initiative: int | None = None) -> Rule:
    cap = Cap(move, initiative)
    rule.on(CAPS)(lambda bearer, _: [cap])
    return rule


@lru_cache(maxsize=4096)
def _worked_out(rules: tuple[str, ...], base: Stats, *changes: Stats) -> Stats:
    bearer = [Named(rules)]
    parts, caps = (base, *changes, *FIXED_CHANGES(bearer, None)), CAPS(bearer, None)
    return Stats(
        _capped(sum(part.move for part in parts), [cap.move for cap in caps]),
        _capped(sum(part.initiative for part in parts), [cap.initiative for cap in caps]),
        _capped(sum(part.armour for part in parts), []),
    )


def _capped(value: int, caps: list[int | None]) -> int:
    return max(0, min([value, *(cap for cap in caps if cap is not None)]))
