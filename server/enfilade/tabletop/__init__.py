"""What all games played with models on a table share: where the geometry meets the engine."""

from enfilade.tabletop.deployment import check_deployment, suggest_deployment
from enfilade.tabletop.moving import Journey, Mover
from enfilade.tabletop.showing import circle_mark, in_inches, terrain_views

__all__ = [
    "Journey",
    "Mover",
    "check_deployment",
    "circle_mark",
    "in_inches",
    "suggest_deployment",
    "terrain_views",
]
