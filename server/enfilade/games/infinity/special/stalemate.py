"""The end of a game that has no limit on its rounds, and has stopped getting anywhere."""

from enfilade.games.infinity.events.turn import Defeated
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.phases import TURN_ENDS, Turn
from enfilade.games.infinity.sequence.secrets import write_down
from enfilade.games.infinity.sequence.survivors import victory_points
from enfilade.games.infinity.table import Table

QUIET_ROUNDS = 5

STALEMATE = RULES.define(
    "End-Game: Stalemate", f"The game ends after {QUIET_ROUNDS} rounds without a casualty."
)


@STALEMATE.on(TURN_ENDS)
def _call_it_off(table: Table, turn: Turn) -> None:
    match, now = turn.match, table.turns_played
    for seat, army in enumerate(table.armies):
        if (points := victory_points(table, seat)) != army.secrets.tally[0]:
            write_down(match, seat, tally=(points, now))
    if all(now - army.secrets.tally[1] >= 2 * QUIET_ROUNDS for army in match.table.armies):
        match.emit(Defeated(turn.seat, f"Stalemate: nobody has fallen in {QUIET_ROUNDS} rounds."))
