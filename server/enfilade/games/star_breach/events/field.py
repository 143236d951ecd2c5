"""Events that change what is on the table: scenery, smoke, tokens, and who comes and goes."""

from dataclasses import dataclass

from enfilade.engine.events import TableEvent
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.table import Cloud, Soldier, Table
from enfilade.geometry import Point, Terrain


@dataclass(frozen=True, slots=True)
class TerrainChanged(TableEvent[Table]):
    terrain: Terrain

    def apply(self, table: Table) -> Table:
        return table.changed(terrain=self.terrain)


@dataclass(frozen=True, slots=True)
class CloudRaised(TableEvent[Table]):
    cloud: Cloud

    def apply(self, table: Table) -> Table:
        return table.changed(clouds=(*table.clouds, self.cloud))


@dataclass(frozen=True, slots=True)
class TokenRemoved(TableEvent[Table]):
    token: str

    def apply(self, table: Table) -> Table:
        return table.changed(tokens=tuple(each for each in table.tokens if each.id != self.token))


@dataclass(frozen=True, slots=True)
class Spawned(TableEvent[Table]):
    """A soldier that was on no roster joins a warband."""

    soldier: Soldier

    def apply(self, table: Table) -> Table:
        return table.changed(soldiers=(*table.soldiers, self.soldier))


@dataclass(frozen=True, slots=True)
class Revived(TableEvent[Table]):
    """A casualty returns at full health. Its death still counts."""

    soldier: PieceId
    place: Point

    def apply(self, table: Table) -> Table:
        fallen = table[self.soldier]
        health, revivals = fallen.profile.health, fallen.revivals + 1
        return table.with_soldier(fallen.id, place=self.place, health=health, revivals=revivals)


@dataclass(frozen=True, slots=True)
class Departed(TableEvent[Table]):
    """A soldier leaves the table alive and for good, and takes its order dice with it."""

    soldier: PieceId

    def apply(self, table: Table) -> Table:
        return table.with_soldier(self.soldier, place=None, departed=True, down=False, ambush=None)


@dataclass(frozen=True, slots=True)
class ControlChanged(TableEvent[Table]):
    """A soldier counts as another seat's in every way. It must be handed back within the step."""

    soldier: PieceId
    seat: int

    def apply(self, table: Table) -> Table:
        return table.with_soldier(self.soldier, seat=self.seat)
