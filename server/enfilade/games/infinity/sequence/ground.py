"""What the ground does to a move: how far a trooper gets, and where it has to stop."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from enfilade.engine.hooks import Adjust, Gather
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.zones import Zone
from enfilade.geometry import MM, Area, Terrain, in_area, inches
from enfilade.geometry.packing import per_terrain

BERTH = MM
"""Kept from a fence by a route that is found for a trooper: contact would end its move."""

HINDERS: Adjust[Zone, None, bool] = Adjust()
"""Whether a zone ends a move that reaches it, and slows one that starts in it."""

AT_HOME: Adjust[Trooper, Zone, bool] = Adjust()
"""Whether a trooper moves normally through a zone that hinders others."""

FENCES: Gather[Table, Trooper, Area] = Gather()
"""Where else a trooper's route may not go. The scenario's rules speak."""

EVASIVE_BONUS: Adjust[Trooper, None, int] = Adjust()
"""What a trooper adds to the distance of a Dodge or an Engage in ARO."""

_is_in = lru_cache(1024)(in_area)
"""Every offer asks it of every trooper and zone, and few troopers move between two Orders."""


def underfoot(table: Table, trooper: Trooper) -> list[Zone]:
    """The zones that hinder it where it stands."""
    return [zone for zone in _hindrances(table, trooper) if _is_in(trooper.body, zone.area)]


def mov(table: Table, trooper: Trooper) -> tuple[int, int]:
    """Its two MOV values where it stands, as lengths."""
    first, second = trooper.profile.mov
    return inches(second if underfoot(table, trooper) else first), inches(second)


def recoil(table: Table, trooper: Trooper) -> int:
    """How far it moves on a failed Guts Roll."""
    return inches(1 if underfoot(table, trooper) else 2)


def evasive_move(table: Table, trooper: Trooper) -> int:
    return recoil(table, trooper) + EVASIVE_BONUS([trooper], None, 0)


def fences(table: Table, trooper: Trooper) -> tuple[Area, ...]:
    """The areas that its route may touch but not enter. Each `kind` completes a refusal."""
    edges = (
        replace(zone.area, kind=f"the {zone.label}: it ends on contact")
        for zone in _hindrances(table, trooper)
        if not _is_in(trooper.body, zone.area)
    )
    return *edges, *FENCES([table], trooper)


@per_terrain
def fenced(terrain: Terrain) -> Callable[[tuple[Area, ...]], Terrain]:
    """Gives the terrain with other areas, as the same object each time, for its routes' sake."""
    bare = terrain.width, terrain.depth, terrain.prisms, terrain.ladders
    return lru_cache(16)(lambda areas: Terrain(*bare, areas))


def _hindrances(table: Table, trooper: Trooper) -> list[Zone]:
    hard = (zone for zone in table.zones if HINDERS([zone], None, False))
    return [zone for zone in hard if not AT_HOME([trooper], zone, False)]
