"""Working a thing out once for a table. Tables never change, so they are known by identity."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from enfilade.games.star_breach.table import Soldier, Table

V = TypeVar("V")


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


def per_soldier(work: Callable[[Table, Soldier], V]) -> Callable[[Table, Soldier], V]:
    """The same for each soldier. Not by its id, since a rule may ask of one that it imagines."""
    latest: tuple[Table | None, dict[int, tuple[Soldier, V]]] = None, {}

    @wraps(work)
    def remembered(table: Table, soldier: Soldier) -> V:
        nonlocal latest
        known_for, known = latest
        if known_for is not table:
            known = {}
            latest = table, known
        if (kept := known.get(id(soldier))) is None:
            kept = known[id(soldier)] = soldier, work(table, soldier)
        return kept[1]

    return remembered
