"""What a scenario may say, and what the rulebook says where it is silent."""

from collections.abc import Callable
from dataclasses import dataclass

from enfilade.engine.hooks import Rule
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.sequence.deployment import edge_length, edge_zone
from enfilade.games.star_breach.sequence.scoring import Bonuses
from enfilade.games.star_breach.table import Zone
from enfilade.geometry import INCH, Terrain
from enfilade_protocol.lobby import SettingInfo

CREDITS = {2: 120, 3: 90, 4: 60, 5: 40, 6: 40}
"""The most that each warband may cost, by the number of players."""

TABLE_INCHES = {2: 36, 3: 36, 4: 48, 5: 48, 6: 48}


def standard_zones(terrain: Terrain, players: int) -> list[Zone]:
    match players:
        case 2:
            return [edge_zone(terrain, edge, 0, edge_length(terrain, edge)) for edge in range(4)]
        case 3:
            return [
                edge_zone(terrain, 0, terrain.width // 2 - 3 * INCH, 6 * INCH, 6 * INCH),
                edge_zone(terrain, 1, terrain.depth - 12 * INCH, 12 * INCH),
                edge_zone(terrain, 3, 0, 12 * INCH),
            ]
        case _:
            return [
                edge_zone(terrain, edge, edge_length(terrain, edge) // 2 - 12 * INCH, 24 * INCH)
                for edge in range(4)
            ]


@dataclass(frozen=True)
class Scenario:
    id: str
    title: str
    summary: str
    players: tuple[int, ...]
    zones: Callable[[Terrain, int], list[Zone]] | None = standard_zones
    """None for rolling deployment."""
    turns: int = 6
    settings: tuple[SettingInfo, ...] = ()
    rules: tuple[Rule, ...] = ()
    """Given to every soldier and every warband."""
    prepare: Callable[[Battle], None] = lambda match: None
    """Places tokens and sets objectives, before the deployment roll."""
    bonuses: Bonuses = lambda table, seat: ()
