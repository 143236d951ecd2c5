"""Answers from the geometry, kept with their terrain: each stage of an Order asks the same."""

import weakref
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from enfilade.geometry import Terrain
from enfilade.geometry.packing import per_terrain

P = ParamSpec("P")
R = TypeVar("R")
Query = Callable[Concatenate[Terrain, P], R]


def recalled(count: int) -> Callable[[Query[P, R]], Query[P, R]]:
    """Keeps a pure query's last answers on each terrain, for as long as that terrain lives."""

    def decorate(query: Callable[..., R]) -> Callable[..., R]:
        @per_terrain
        def memory(terrain: Terrain) -> Callable[..., R]:
            held = weakref.ref(terrain)
            return lru_cache(count)(lambda *args, **named: query(held(), *args, **named))

        @wraps(query)
        def recall(terrain: Terrain, *args: Hashable, **named: Any) -> R:
            return memory(terrain)(*args, **named)

        return recall

    return decorate
