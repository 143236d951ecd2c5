"""When a match is over, and who has won."""

from enfilade.engine.match import Match
from enfilade.engine.match_events import Ended
from enfilade.games.infinity.table import Table
from enfilade_protocol.views import Result, Score, ScoreLine


def is_over(table: Table) -> bool:
    rounds = table.scenario.rounds
    wiped_out = any(all(trooper.null for trooper in table.force(seat)) for seat in (0, 1))
    return wiped_out or (rounds is not None and table.round > rounds)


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


def _score(table: Table, seat: int) -> Score:
    """Each survivor is worth its Cost or, in a game without points, one."""
    lines = tuple(
        ScoreLine(label=each.true_name, points=each.profile.cost if table.scenario.points else 1)
        for each in table.force(seat)
        if not each.null
    )
    return Score(seat=seat, total=sum(line.points for line in lines), lines=lines)
