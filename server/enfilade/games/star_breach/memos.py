"""Working a thing out once. Tables and their parts never change, so they are known by identity."""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import TypeVar, TypeVarTuple

K = TypeVar("K")
H = TypeVar("H")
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


def per_holder(work: Callable[[K, H], V]) -> Callable[[K, H], V]:
    """For each soldier or warband of the latest table. Not by its id: a rule may imagine one."""
    last: tuple[K | None, dict[int, tuple[H, V]]] = None, {}

    @wraps(work)
    def remembered(table: K, holder: H) -> V:
        nonlocal last
        known_for, known = last
        if known_for is not table:
            known = {}
            last = table, known
        if (kept := known.get(id(holder))) is None:
            kept = known[id(holder)] = holder, work(table, holder)
        return kept[1]

    return remembered
