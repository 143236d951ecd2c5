"""Working a thing out once, for as long as a table hands on its `RollCall` or its `Scene`."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from enfilade.games.star_breach.table import Scene, Soldier, Table

V = TypeVar("V")
Keys = TypeVarTuple("Keys")

MOST_KEPT = 1024
"""Players may ask about any number of places while one scene lasts."""


def per_roll_call(work: Callable[[Table, *Keys], V]) -> Callable[[Table, *Keys], V]:
    """`work` may read only what a `RollCall` may. The result is kept with it, so there must be few
    keys, such as seats or hooks."""

    @wraps(work)
    def remembered(table: Table, *keys: *Keys) -> V:
        known: dict[object, V] = table.roll_call.memos
        if (key := (work, keys)) not in known:
            known[key] = work(table, *keys)
        return known[key]

    return remembered


def per_scene(work: Callable[[Table, *Keys], V]) -> Callable[[Table, *Keys], V]:
    """For the latest scene only. `work` may read nothing that changes within a `Scene`."""
    last: tuple[Scene | None, dict[tuple[*Keys], V]] = None, {}

    @wraps(work)
    def remembered(table: Table, *keys: *Keys) -> V:
        nonlocal last
        scene, known = last
        if scene is not table.scene or len(known) >= MOST_KEPT:
            _, known = last = table.scene, {}
        if keys not in known:
            known[keys] = work(table, *keys)
        return known[keys]

    return remembered


def per_soldier(work: Callable[[Table, Soldier], V]) -> Callable[[Table, Soldier], V]:
    """`work` may read all of the soldier, who may be imagined, and of the table only its scene.

    The result is kept with the soldier, and so outlasts other matches' commands. It must be small,
    and must not hold the soldier or the table.
    """
    key = f"{work.__module__}.{work.__name__}"

    @wraps(work)
    def remembered(table: Table, soldier: Soldier) -> V:
        kept: tuple[Scene, V] | None = soldier.__dict__.get(key)
        if kept is None or kept[0] is not table.scene:
            kept = soldier.__dict__[key] = table.scene, work(table, soldier)
        return kept[1]

    return remembered
