"""Working a thing out once. Tables and their parts never change, so they are known by identity."""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import TypeVar, TypeVarTuple

from enfilade.games.star_breach.table import Soldier, Table

V = TypeVar("V")
Keys = TypeVarTuple("Keys")


def latest(work: Callable[[*Keys], V]) -> Callable[[*Keys], V]:
    """Keeps only the latest result, so that a match's many checkpoints hold nothing alive."""
    last: tuple[tuple[*Keys], V] | None = None

    @wraps(work)
    def remembered(*keys: *Keys) -> V:
        nonlocal last
        kept = last
        if kept is None or not all(map(is_, kept[0], keys)):
            last = kept = keys, work(*keys)
        return kept[1]

    return remembered


def per_scene(work: Callable[[Table], V]) -> Callable[[Table], V]:
    """For the latest scene: `work` may read only terrain, clouds, soldiers and warbands' sides.

    A command makes many tables, but most differ only in dice, marks or tallies.
    """
    last: tuple[Table, V] | None = None

    @wraps(work)
    def remembered(table: Table) -> V:
        nonlocal last
        kept = last
        if (
            kept is None
            or (seen := kept[0]).soldiers is not table.soldiers
            or seen.clouds is not table.clouds
            or seen.terrain is not table.terrain
        ):
            last = kept = table, work(table)
        return kept[1]

    return remembered


def per_soldier(work: Callable[[Table, Soldier], V]) -> Callable[[Table, Soldier], V]:
    """For each soldier of the latest scene. Not by its id, since a rule may imagine a soldier."""
    results: Callable[[Table], dict[int, tuple[Soldier, V]]] = per_scene(lambda table: {})

    @wraps(work)
    def remembered(table: Table, soldier: Soldier) -> V:
        known = results(table)
        if (kept := known.get(id(soldier))) is None:
            kept = known[id(soldier)] = soldier, work(table, soldier)
        return kept[1]

    return remembered
