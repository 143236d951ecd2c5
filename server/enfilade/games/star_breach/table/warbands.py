"""A warband, as it stands in a battle."""

from dataclasses import dataclass

from enfilade.games.star_breach.table.holders import Holder
from enfilade.geometry import Polygon
from enfilade_protocol.views import ScoreLine


@dataclass(frozen=True, slots=True)
class Zone:
    """A deployment zone. Edges count counter-clockwise from 0, the one along y = 0."""

    name: str
    polygon: Polygon
    edge: int
    annex: Polygon | None = None

    @property
    def polygons(self) -> tuple[Polygon, ...]:
        return (self.polygon, self.annex) if self.annex else (self.polygon,)


@dataclass(frozen=True, slots=True)
class Objective:
    """A secret, which its holder may have `shared` with its team."""

    title: str
    detail: str
    shared: bool = False


@dataclass(frozen=True, slots=True)
class Luck:
    """The wounds that shots and blows have done, and in thousandths what they do on average."""

    wounds: int = 0
    expected: int = 0


class Warband(Holder, frozen=True):
    """Warbands of one `side` are friends. The `objective` is the only secret in the game."""

    seat: int
    side: int
    name: str
    faction: str
    traits: tuple[str, ...]
    zone: Zone | None = None
    deployed: bool = False
    objective: Objective | None = None
    awards: tuple[ScoreLine, ...] = ()
    """What the scenario has paid it so far."""
    luck: Luck = Luck()

    @property
    def edge(self) -> int:
        assert self.zone is not None, f"{self.name} has no zone yet"
        return self.zone.edge

    @property
    def own_rules(self) -> tuple[str, ...]:
        return self.traits
