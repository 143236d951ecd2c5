"""Tables that players lay out: from a map to its terrain, and from terrain back to a map."""

from enfilade.tabletop.maps.building import RUBBLE, WOODS, terrain_of
from enfilade.tabletop.maps.faults import map_faults, require_playable

__all__ = ["RUBBLE", "WOODS", "map_faults", "require_playable", "terrain_of"]
