"""Victory points and the victory chart."""

from collections import Counter
from collections.abc import Callable, Iterable

from enfilade.engine.match_events import Ended
from enfilade.games.star_breach.events.battle import PhaseBegan
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.table import Phase, Table
from enfilade_protocol.views import Result, Score, ScoreLine

VICTORY_CHART = (
    (120, "Crushing Victory"),
    (90, "Decisive Blow"),
    (60, "Tactical Success"),
    (30, "Narrow Advantage"),
)

Bonuses = Callable[[Table, int], Iterable[ScoreLine]]
"""What a scenario adds to a seat's score when the battle is over."""


def points_so_far(table: Table) -> list[int]:
    """Each seat's. Every casualty scores for all its opponents, whatever caused it."""
    lost = [0] * len(table.warbands)
    for victim in table.warbands:
        lost[victim.side] += table.roll_call.losses[victim.seat]
    return [
        sum(lost) - lost[warband.side] + sum([award.points for award in warband.awards])
        for warband in table.warbands
    ]


def scores_so_far(match: Battle) -> list[Score]:
    """Without what a scenario adds at the end of a battle that is fought out."""
    return [_score(match, seat, ()) for seat in match.seats]


def finish(match: Battle, *bonuses: Bonuses) -> None:
    match.emit(PhaseBegan(Phase.OVER))
    scores = tuple(_score(match, seat, bonuses) for seat in match.seats)
    sides: Counter[int] = Counter()
    for score in scores:
        sides[match.table.warbands[score.seat].side] += score.total
    (side, best), (_, second) = sides.most_common(2)
    tally = f"{best} to {second}"
    grade = next((grade for margin, grade in VICTORY_CHART if best - second >= margin), None)
    if grade is None:
        verdict = f"Entrenched Stalemate: a draw, {tally}."
        match.emit(Ended(Result(winners=(), verdict=verdict, scores=scores)))
        return
    winners = tuple(warband.seat for warband in match.table.warbands if warband.side == side)
    verdict = f"{grade} for {' and '.join(map(match.player, winners))}, {tally}."
    match.emit(Ended(Result(winners=winners, verdict=verdict, scores=scores)))


def _score(match: Battle, seat: int, bonuses: Iterable[Bonuses]) -> Score:
    lines = [
        ScoreLine(label=f"{match.player(victim)}’s casualties", points=points)
        for victim in match.seats
        if match.table.opposed(seat, victim) and (points := match.table.roll_call.losses[victim])
    ]
    lines += match.table.warbands[seat].awards
    lines += (line for each in bonuses for line in each(match.table, seat))
    luck, total = match.table.warbands[seat].luck, sum(line.points for line in lines)
    note = f"Wounds done: {luck.wounds}, where average dice do {luck.expected / 1000:.1f}."
    return Score(seat=seat, total=total, lines=tuple(lines), notes=(note,) * bool(luck.expected))
