"""The mission Annihilation."""

from enfilade.engine.match import Match
from enfilade.engine.state import owner_of
from enfilade.games.infinity.missions.objectives import award
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.ending import GAME_ENDS
from enfilade.games.infinity.sequence.survivors import survivors
from enfilade.games.infinity.table import Table, opponent

THRESHOLDS = (75, 151, 251)

ANNIHILATION = RULES.define(
    "Annihilation",
    "1, 2 or 3 Objective Points for killing 75, 151 or 251 Army Points, and the same for as many "
    "survivors. A trooper that never deploys counts as killed.",
)


@ANNIHILATION.on(GAME_ENDS)
def _count_the_dead(table: Table, match: Match[Table]) -> None:
    for seat in match.seats:
        enemy = opponent(seat)
        fielded = sum(t.profile.cost for t in table.troopers.values() if owner_of(t.id) == enemy)
        tallies = {"killed": fielded - _alive(table, enemy), "surviving": _alive(table, seat)}
        for what, worth in tallies.items():
            points = sum(worth >= threshold for threshold in THRESHOLDS)
            award(match, seat, f"{worth} Army Points {what}", points)


def _alive(table: Table, seat: int) -> int:
    return sum(t.profile.cost for t in survivors(table, seat) if t.presence != "undeployed")
