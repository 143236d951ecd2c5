"""The alternative end-game condition, Sudden Death."""

from dataclasses import dataclass

from enfilade.engine.events import TableEvent
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.phases import TURN_ENDS, Turn
from enfilade.games.infinity.sequence.survivors import is_broken
from enfilade.games.infinity.table import Table
from enfilade_protocol.narration import Narration, Remark

SUDDEN_DEATH = RULES.define(
    "End-Game: Sudden Death",
    "The game ends with any turn that leaves an army a quarter of its points or less.",
)


@dataclass(frozen=True, slots=True)
class Defeated(TableEvent[Table]):
    seat: int

    def apply(self, table: Table) -> Table:
        return table.with_army(self.seat, defeated=True)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        text = f"Sudden Death: {viewer.player(self.seat)} has too few survivors to fight on."
        return Remark(text=text, seat=self.seat, tone="bad")


@SUDDEN_DEATH.on(TURN_ENDS)
def _count_survivors(table: Table, turn: Turn) -> None:
    """Victory Points then decide, whether one army is broken or both."""
    turn.match.emit(*(Defeated(seat) for seat in turn.match.seats if is_broken(table, seat)))
