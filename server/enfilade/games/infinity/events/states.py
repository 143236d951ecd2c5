"""What comes and goes: states, uses, zones, and the pieces that troopers leave on the table."""

from dataclasses import dataclass

from enfilade.engine.events import TableEvent
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.events.remarks import remark
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.zones import Zone
from enfilade_protocol.narration import Narration, Remark


def _told(trooper: Trooper, viewer: Viewer, deed: str) -> Narration | None:
    if trooper.tag:
        return remark(trooper, viewer, deed)
    if not viewer.knows(trooper.seat):
        return None
    return remark(trooper, viewer, deed, "secret")


@dataclass(frozen=True, slots=True)
class StateGained(TableEvent[Table]):
    """It lasts to the end of the Player Turn numbered `until`, or else until it is cancelled."""

    piece: PieceId
    state: str
    until: int | None = None

    def apply(self, table: Table) -> Table:
        trooper = table[self.piece].without(self.state)
        expiry = () if self.until is None else ((self.state, self.until),)
        return table.with_trooper(
            self.piece, states=(*trooper.states, self.state), expiries=trooper.expiries + expiry
        )

    def narrate(self, table: Table, viewer: Viewer) -> Narration | None:
        return _told(table[self.piece], viewer, f"enters the {self.state} state")


@dataclass(frozen=True, slots=True)
class StateLost(TableEvent[Table]):
    piece: PieceId
    state: str

    def apply(self, table: Table) -> Table:
        trooper = table[self.piece].without(self.state)
        return table.with_trooper(self.piece, states=trooper.states, expiries=trooper.expiries)

    def narrate(self, table: Table, viewer: Viewer) -> Narration | None:
        return _told(table[self.piece], viewer, f"leaves the {self.state} state")


@dataclass(frozen=True, slots=True)
class Granted(TableEvent[Table]):
    """A trooper has a rule until the Order ends."""

    piece: PieceId
    rule: str

    def apply(self, table: Table) -> Table:
        return table.granting(self.piece, self.rule)


@dataclass(frozen=True, slots=True)
class UsesCounted(TableEvent[Table]):
    """A trooper has now used a weapon or a rule this many times."""

    piece: PieceId
    name: str
    count: int

    def apply(self, table: Table) -> Table:
        others = tuple(each for each in table[self.piece].uses if each != self.name)
        return table.with_trooper(self.piece, uses=others + (self.name,) * self.count)


@dataclass(frozen=True, slots=True)
class PieceAdded(TableEvent[Table]):
    """A piece that was in no roster joins the match, as yet undeployed."""

    piece: Trooper

    def apply(self, table: Table) -> Table:
        return table.with_pieces(self.piece)


@dataclass(frozen=True, slots=True)
class PieceRemoved(TableEvent[Table]):
    """A deployable or a decoy leaves play. `deed` follows the name that it was known by."""

    piece: PieceId
    was: str
    deed: str

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, presence="dead", guise="", states=())

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return Remark(text=f"{self.was} {self.deed}.", seat=table[self.piece].seat)


@dataclass(frozen=True, slots=True)
class ZonePlaced(TableEvent[Table]):
    zone: Zone

    def apply(self, table: Table) -> Table:
        return table.changed(zones=(*table.zones, self.zone))

    def narrate(self, table: Table, viewer: Viewer) -> Narration | None:
        """Of the like zones that a table is set with, only the first is announced."""
        zone = self.zone
        first = next((each for each in table.zones if each.label == zone.label), zone)
        if not zone.label or (table.phase == "initiative" and first != zone):
            return None
        effects = f" ({zone.type}: {', '.join(zone.rules)})" if zone.type else ""
        return Remark(text=f"{zone.label}{effects} covers part of the table.")


@dataclass(frozen=True, slots=True)
class ZoneLifted(TableEvent[Table]):
    zone: Zone

    def apply(self, table: Table) -> Table:
        zones = list(table.zones)
        zones.remove(self.zone)
        return table.changed(zones=tuple(zones))

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return Remark(text=f"{self.zone.label} clears.")
