"""The alternative end-game condition, Sudden Death."""

from enfilade.games.infinity.events.turn import Defeated
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.phases import TURN_ENDS, Turn
from enfilade.games.infinity.sequence.survivors import is_broken
from enfilade.games.infinity.table import Table

SUDDEN_DEATH = RULES.define(
    "End-Game: Sudden Death",
    "The game ends with any turn that leaves an army a quarter of its points or less.",
)


@SUDDEN_DEATH.on(TURN_ENDS)
def _count_survivors(table: Table, turn: Turn) -> None:
    """Victory Points then decide, whether one army is broken or both."""
    for seat in (each for each in turn.match.seats if is_broken(table, each)):
        reason = f"Sudden Death: {turn.match.player(seat)} has too few survivors to fight on."
        turn.match.emit(Defeated(seat, reason))
