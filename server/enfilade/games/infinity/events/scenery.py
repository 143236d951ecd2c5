"""What happens to the scenery."""

from dataclasses import dataclass, replace

from enfilade.engine.events import TableEvent
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.structures import Item
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.zones import Zone
from enfilade.geometry import Terrain
from enfilade_protocol.narration import Narration, Remark


@dataclass(frozen=True, slots=True)
class TerrainChanged(TableEvent[Table]):
    terrain: Terrain

    def apply(self, table: Table) -> Table:
        return table.changed(terrain=self.terrain)


@dataclass(frozen=True, slots=True)
class ZoneChanged(TableEvent[Table]):
    number: int
    zone: Zone

    def apply(self, table: Table) -> Table:
        zones = list(table.zones)
        zones[self.number] = self.zone
        return table.changed(zones=tuple(zones))


@dataclass(frozen=True, slots=True)
class ItemsPlaced(TableEvent[Table]):
    items: tuple[Item, ...]

    def apply(self, table: Table) -> Table:
        return table.changed(scenery=table.scenery + self.items)


@dataclass(frozen=True, slots=True)
class ItemChanged(TableEvent[Table]):
    """`deed` follows its name."""

    number: int
    item: Item
    deed: str

    def apply(self, table: Table) -> Table:
        scenery = list(table.scenery)
        scenery[self.number] = self.item
        return table.changed(scenery=tuple(scenery))

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return Remark(text=f"{self.item.name} {self.deed}.")


@dataclass(frozen=True, slots=True)
class DoorStuck(TableEvent[Table]):
    """A door stops working, or works again."""

    number: int
    stuck: bool

    def apply(self, table: Table) -> Table:
        doors = list(table.doors)
        doors[self.number] = replace(doors[self.number], stuck=self.stuck)
        return table.changed(doors=tuple(doors))
