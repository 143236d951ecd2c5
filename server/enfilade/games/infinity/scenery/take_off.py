"""A Landing Craft takes off, with whoever is in it and whoever clings to it."""

from dataclasses import dataclass, replace

from enfilade.engine.events import TableEvent
from enfilade.engine.match import Step
from enfilade.engine.match_events import Noted
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.events.remarks import remark
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenery.compartments import occupants
from enfilade.games.infinity.scenery.landing_craft import landed
from enfilade.games.infinity.sequence.casualties import count_casualties
from enfilade.games.infinity.sequence.concealment import expose, remove_piece
from enfilade.games.infinity.sequence.damage import kill
from enfilade.games.infinity.sequence.phases import TURN_BEGINS, TURN_ENDS, Turn
from enfilade.games.infinity.sequence.states import settle
from enfilade.games.infinity.structures import Item
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Cylinder, standing_fault
from enfilade_protocol.narration import Narration, Remark

TAKE_OFF = RULES.define(
    "Take-off", "It leaves as this round ends. Those aboard go with it, and those on top die."
)
LAST_ROUND = 2


@dataclass(frozen=True, slots=True)
class TookOff(TableEvent[Table]):
    """Its hull, its hold and its Access leave the table."""

    craft: Item

    def apply(self, table: Table) -> Table:
        craft = self.craft
        prisms = tuple(each for each in table.terrain.prisms if each not in craft.prisms)
        return table.changed(
            terrain=replace(table.terrain, prisms=prisms),
            scenery=tuple(each for each in table.scenery if each != craft),
            zones=tuple(each for each in table.zones if each.area != craft.hold),
            doors=tuple(
                each for each in table.doors if not craft.encloses(Cylinder(each.at, 0, 1))
            ),
        )

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return Remark(text=f"The {self.craft.name} takes off.", tone="warning")


@dataclass(frozen=True, slots=True)
class Airlifted(TableEvent[Table]):
    piece: PieceId

    def apply(self, table: Table) -> Table:
        return table.with_trooper(self.piece, presence="evacuated")

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return remark(table[self.piece], viewer, "is flown off the battlefield")


@TAKE_OFF.on(TURN_BEGINS)
def _warn(table: Table, turn: Turn) -> None:
    for craft in landed(table):
        if table.round == LAST_ROUND and craft.works:
            turn.match.emit(Noted(f"{craft.name}: {TAKE_OFF.summary}", tone="warning"))


@TAKE_OFF.on(TURN_ENDS)
def _leave(table: Table, turn: Turn) -> Step[None]:
    """One that is Damaged stays for good."""
    match = turn.match
    for craft in landed(table):
        if table.round == LAST_ROUND and turn.seat != table.first_player and craft.works:
            aboard, clinging = occupants(match.table, craft), _clinging(match.table, craft)
            for piece in (*aboard, *clinging):
                expose(match, piece.id)
            match.emit(TookOff(craft))
            for piece in (match.table[each.id] for each in aboard):
                if piece.role == "trooper":
                    match.emit(Airlifted(piece.id))
                elif piece.on_table:
                    remove_piece(match, piece.id, "is flown off the battlefield")
            for piece in (match.table[each.id] for each in clinging):
                if piece.on_table:
                    kill(match, piece)
            yield from count_casualties(match)
            settle(match)


def _clinging(table: Table, craft: Item) -> list[Trooper]:
    """Those that touch it, and that nothing else would hold up."""
    without = TookOff(craft).apply(table).terrain
    return [
        piece
        for piece in table.in_public_order
        if (piece.on_table or piece.concealed)
        and craft.is_touched_by(piece.body)
        and not craft.encloses(piece.body)
        and standing_fault(without, piece.body)
    ]
