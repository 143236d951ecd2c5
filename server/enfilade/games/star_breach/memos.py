"""Working a thing out once. Tables and their parts never change, so they are known by identity."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

K = TypeVar("K")
S = TypeVar("S")
V = TypeVar("V")


def latest(work: Callable[[K], V]) -> Callable[[K], V]:
    """Keeps only the latest result, so that a match's many checkpoints hold nothing alive."""
    last: tuple[K, V] | None = None

    @wraps(work)
    def remembered(key: K) -> V:
        nonlocal last
        kept = last
        if kept is None or kept[0] is not key:
            last = kept = key, work(key)
        return kept[1]

    return remembered


def per_soldier(work: Callable[[K, S], V]) -> Callable[[K, S], V]:
    """For each soldier of the latest table. Not by its id, since a rule may imagine a soldier."""
    last: tuple[K | None, dict[int, tuple[S, V]]] = None, {}

    @wraps(work)
    def remembered(table: K, soldier: S) -> V:
        nonlocal last
        known_for, known = last
        if known_for is not table:
            known = {}
            last = table, known
        if (kept := known.get(id(soldier))) is None:
            kept = known[id(soldier)] = soldier, work(table, soldier)
        return kept[1]

    return remembered
