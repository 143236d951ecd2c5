"""When a match is over, and who has won."""

from enfilade.engine.match import Match
from enfilade.engine.match_events import Ended
from enfilade.games.infinity.sequence.survivors import survivors
from enfilade.games.infinity.table import Table
from enfilade_protocol.views import Result, Score, ScoreLine


def is_over(table: Table) -> bool:
    rounds = table.scenario.rounds
    out_of_time = rounds is not None and table.round > rounds
    return out_of_time or any(_is_beaten(table, seat) for seat in (0, 1))


def finish(match: Match[Table]) -> None:
    scores = tuple(_score(match.table, seat) for seat in match.seats)
    loser, winner = sorted(scores, key=lambda score: score.total)
    if winner.total == loser.total:
        match.emit(Ended(Result(winners=(), verdict="The match is drawn.", scores=scores)))
        return
    margin = f"{winner.total} Victory Points to {loser.total}"
    how = f"by {margin}" if loser.total else "with the last troopers standing"
    verdict = f"{match.player(winner.seat)} wins {how}."
    match.emit(Ended(Result(winners=(winner.seat,), verdict=verdict, scores=scores)))


def _is_beaten(table: Table, seat: int) -> bool:
    gone = all(trooper.presence == "evacuated" for trooper in survivors(table, seat))
    return gone or table.armies[seat].defeated


def _score(table: Table, seat: int) -> Score:
    """Each survivor is worth its Cost or, in a game without points, one."""
    lines = tuple(
        ScoreLine(label=each.true_name, points=each.profile.cost if table.scenario.points else 1)
        for each in survivors(table, seat)
    )
    return Score(seat=seat, total=sum(line.points for line in lines), lines=lines)
