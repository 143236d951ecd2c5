"""What a scenario may say, and what the rulebook says where it is silent."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from enfilade.engine.hooks import Rule
from enfilade.engine.match import StepFunction
from enfilade.games.star_breach.edges import edge_length, edge_zone
from enfilade.games.star_breach.sequence.scoring import Bonuses
from enfilade.games.star_breach.table import Soldier, Table, Zone
from enfilade.geometry import INCH, Terrain
from enfilade_protocol.lobby import SettingInfo
from enfilade_protocol.sight import Goal, Prize
from enfilade_protocol.views import Counter, ZoneView

CREDITS = {2: 120, 3: 90, 4: 60, 5: 40, 6: 40}
"""The most that each warband may cost, by the number of players."""

TABLE_INCHES = {2: 36, 3: 36, 4: 48, 5: 48, 6: 48}


def whole_edges(terrain: Terrain, depth: int = 3 * INCH) -> list[Zone]:
    return [edge_zone(terrain, edge, 0, edge_length(terrain, edge), depth) for edge in range(4)]


def standard_zones(terrain: Terrain, players: int) -> list[Zone]:
    match players:
        case 2:
            return whole_edges(terrain)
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
    """Its `summary` tells players how it scores, in the lobby and during the battle."""

    id: str
    title: str
    summary: str
    players: tuple[int, ...]
    teams: int | None = None
    """How many teams the seats are dealt into, in turn."""
    zones: Callable[[Terrain, int], list[Zone]] | None = standard_zones
    """None for rolling deployment."""
    may_end_early: bool = False
    """Whether the fifth and sixth turns are rolled for."""
    settings: tuple[SettingInfo, ...] = ()
    rules: tuple[Rule, ...] = ()
    """Given to every soldier and every warband."""
    before_rolling_off: StepFunction[Table] = lambda match: None
    before_deploying: StepFunction[Table] = lambda match: None
    """With two players, both zones are known by then."""
    after_deploying: StepFunction[Table] = lambda match: None
    before_scoring: StepFunction[Table] = lambda match: None
    bonuses: Bonuses = lambda table, seat: ()
    """What a seat would add to its score if the battle ended now. All can see it."""
    secret_bonuses: Bonuses = lambda table, seat: ()
    regions: Callable[[Table], Iterable[ZoneView]] = lambda table: ()
    tallies: Callable[[Table], Sequence[Counter]] = lambda table: ()
    """One more number on the tracker, by seat; or none."""
    goals: Callable[[Table, Soldier], Iterable[Goal]] = lambda table, soldier: ()
    """Where a soldier could score. Only its own player is told."""
    prizes: Callable[[Table, int], Iterable[Prize]] = lambda table, seat: ()
    """Whom a seat has secret reasons to guard or to hunt. Only that seat is told."""

    def in_pairs(self) -> "Scenario":
        """The same scenario for two teams of two."""
        return replace(
            self,
            id=f"{self.id}-2v2",
            title=f"{self.title}, two against two",
            summary=f"{self.summary} Seats 1 and 3 add their scores against seats 2 and 4.",
            players=(4,),
            teams=2,
            settings=(),
        )
