"""Tables that players lay out: from a map to its terrain, and from terrain back to a map."""

from enfilade.tabletop.maps.building import RUBBLE, WOODS, terrain_of
from enfilade.tabletop.maps.faults import require_playable
from enfilade.tabletop.maps.reviewing import read_map, review_map

__all__ = ["RUBBLE", "WOODS", "read_map", "require_playable", "review_map", "terrain_of"]
