"""When a match is over, and who has won."""

from enfilade.engine.hooks import Trigger
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Ended
from enfilade.games.infinity.army import Army
from enfilade.games.infinity.sequence.survivors import survivors
from enfilade.games.infinity.table import Table
from enfilade_protocol.views import Result, Score, ScoreLine

GAME_ENDS: Trigger[Table, Match[Table]] = Trigger()
"""Play is over, and the scores have yet to be compared. The scenario's rules speak."""


def is_over(table: Table) -> bool:
    rounds = table.scenario.rounds
    out_of_time = rounds is not None and table.round > rounds
    return out_of_time or any(_is_beaten(table, seat) for seat in (0, 1))


def finish(match: Match[Table]) -> Step[None]:
    """Objective Points decide a mission. Victory Points break a tie, and decide any other game."""
    yield from GAME_ENDS([match.table], match)
    table = match.table
    standings = {"Victory Points": [_score(table, seat) for seat in match.seats]}
    if table.scenario.mission:
        standings = {"Objective Points": [_objectives(table, s) for s in match.seats]} | standings
    scores = tuple(next(iter(standings.values())))
    for measure, standing in standings.items():
        loser, winner = sorted(standing, key=lambda score: score.total)
        if winner.total > loser.total:
            margin = f"by {winner.total} {measure} to {loser.total}"
            routed = not (loser.total or table.scenario.mission)
            how = "with the last troopers standing" if routed else margin
            verdict = f"{match.player(winner.seat)} wins {how}."
            match.emit(Ended(Result(winners=(winner.seat,), verdict=verdict, scores=scores)))
            return
    match.emit(Ended(Result(winners=(), verdict="The match is drawn.", scores=scores)))


def scores_so_far(match: Match[Table]) -> list[Score]:
    score = _objectives if match.table.scenario.mission else _score
    return [score(match.table, seat) for seat in match.seats]


def _is_beaten(table: Table, seat: int) -> bool:
    """A mission goes on without survivors, since the enemy may still have objectives to meet."""
    gone = all(trooper.presence == "evacuated" for trooper in survivors(table, seat))
    return (gone and not table.scenario.mission) or table.armies[seat].defeated


def _objectives(table: Table, seat: int) -> Score:
    army = table.armies[seat]
    lines = tuple(ScoreLine(label=each.label, points=each.points) for each in army.awards)
    return Score(seat=seat, total=army.objective_points, lines=lines, notes=_luck(army))


def _score(table: Table, seat: int) -> Score:
    """Each survivor is worth its Cost or, in a game without points, one."""
    lines = tuple(
        ScoreLine(label=each.true_name, points=each.profile.cost if table.scenario.points else 1)
        for each in survivors(table, seat)
    )
    return Score(
        seat=seat,
        total=sum(line.points for line in lines),
        lines=lines,
        notes=_luck(table.armies[seat]),
    )


def _luck(army: Army) -> tuple[str, ...]:
    done, expected = army.luck
    return (f"Wounds done: {done}, where average dice do {expected / 1000:.1f}.",) * bool(expected)
