"""The six secret objectives."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import fmean

from enfilade.engine.asking import Ask, Question, plain_option
from enfilade.engine.match import Step
from enfilade.engine.match_events import Rolled
from enfilade.games.star_breach.edges import opposite
from enfilade.games.star_breach.events.battle import ObjectiveSet
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.rules.kinship import alphas_among
from enfilade.games.star_breach.scenarios.caches import CACHE, caches_held
from enfilade.games.star_breach.scenarios.goals import edge_errands, races
from enfilade.games.star_breach.scenarios.tokens import centre_of, touches_edge
from enfilade.games.star_breach.table import Objective, Soldier, Table
from enfilade.geometry import gap_to_point
from enfilade_protocol.sight import Goal, Prize
from enfilade_protocol.views import ScoreLine

REWARD = 75
_FOILING = REWARD // 6
"""What it is worth to foil an objective that a rival has rolled one time in six."""
_MENDS = 0.7
"""How often a wounded Alpha stops to mend."""
_HEADS, _WOUNDS_A_HEAD = 3, 5

Test = Callable[[Table, int], bool]

_CHART: dict[Objective, Test] = {}
"""In the order of the die's faces."""


def _objective(title: str, detail: str) -> Callable[[Test], Test]:
    return lambda test: _CHART.setdefault(Objective(title, detail), test)


@_objective("Annihilation", "See one enemy warband wiped out, having wounded every model in it.")
def _annihilation(table: Table, seat: int) -> bool:
    return any(not left for left in _left_to_annihilate(table, seat))


@_objective("Bodyguard", "End the battle with your Alpha alive and at full health.")
def alpha_is_unhurt(table: Table, seat: int) -> bool:
    return any(not (each.hurt or each.has_fallen) for each in alphas_among(table.roster(seat)))


@_objective("Hold the Centre", "End the battle with the model nearest the table’s centre.")
def _hold_the_centre(table: Table, seat: int) -> bool:
    centre = centre_of(table.terrain)
    mine = [gap_to_point(each.body, centre) for each in table.contenders if each.seat == seat]
    others = (gap_to_point(each.body, centre) for each in table.contenders if each.seat != seat)
    return bool(mine) and all(min(mine) < other for other in others)


@_objective("Plunder", "Secure more caches than any other warband.")
def _plunder(table: Table, seat: int) -> bool:
    others = (caches_held(table, each.seat) for each in table.warbands if each.seat != seat)
    return caches_held(table, seat) > max(others)


@_objective("Headhunt", "See three enemy specialists or Alphas die, having done 5 wounds to each.")
def _headhunt(table: Table, seat: int) -> bool:
    return _heads(table, seat) >= _HEADS


@_objective("Breakthrough", "End the battle with a model touching the edge opposite your own.")
def _breakthrough(table: Table, seat: int) -> bool:
    standing = (each for each in table.contenders if each.seat == seat)
    return any(touches_edge(table, each, opposite(table.warbands[seat].edge)) for each in standing)


def roll_objective(match: Battle, seat: int) -> None:
    """With no caches on the table, the objective that needs them is rolled again."""
    while True:
        dice = match.roll(1, len(_CHART), secret_to=seat)
        objective = list(_CHART)[dice.total - 1]
        if match.table.tokens or _CHART[objective] is not _plunder:
            outcome = f"{objective.title}. {objective.detail}"
            match.emit(Rolled("Secret objective", seat, dice, outcome=outcome))
            match.emit(ObjectiveSet(seat, objective))
            return


def offer_to_share(match: Battle) -> Step[None]:
    """Each player with a team may show it the objective. Other teams do not learn who did."""
    title = "Show your secret objective to your team?"
    options = [plain_option("Show it", "support", True), plain_option("Keep it", "defend", False)]
    seats = (seat for team in match.table.teams if len(team) > 1 for seat in team)
    asks = [Ask(seat, title, [Question(title, options)]) for seat in sorted(seats)]
    for seat, (shared,) in (yield from match.ask_all(asks)).items():
        if shared and (objective := match.table.warbands[seat].objective):
            match.emit(ObjectiveSet(seat, replace(objective, shared=True)))


def objective_bonus(table: Table, seat: int) -> Iterator[ScoreLine]:
    if (held := table.warbands[seat].objective) and (test := _test_of(table, seat)):
        met = test(table, seat)
        label = f"Secret objective {'met' if met else 'failed'}: {held.title}"
        yield ScoreLine(label=label, points=REWARD if met else 0)


def objective_goals(table: Table, soldier: Soldier) -> Iterator[Goal]:
    """For the objectives that are won, or foiled, by going somewhere."""
    test, centre = _test_of(table, soldier.seat), centre_of(table.terrain)
    points = REWARD if test is _hold_the_centre else _FOILING
    yield Goal(label="Centre", kind="post", at=centre, within=0, points=points)
    if test is _plunder:
        yield from races(table, soldier, CACHE, REWARD // 2)
    elif not _plunder(table, soldier.seat):
        yield from races(table, soldier, CACHE, _FOILING)
    if test is _breakthrough:
        yield from edge_errands(table, soldier, opposite(table.warbands[soldier.seat].edge), REWARD)


def objective_prizes(table: Table, seat: int) -> Iterator[Prize]:
    """For those that are won or foiled by wounds. A reward is shared among the kills still due."""
    test, enemies = _test_of(table, seat), table.enemies(seat)
    for each in alphas_among(enemies):
        if points := round(_FOILING * _recovery(each)):
            yield Prize(piece=each.id, stake="health", points=points)
    if test is alpha_is_unhurt:
        yield from unhurt_alpha_prizes(table, seat, REWARD)
    elif test is _annihilation and not test(table, seat):
        for left in _left_to_annihilate(table, seat):
            yield from (Prize(piece=s.id, stake="life", points=REWARD // len(left)) for s in left)
    elif test is _headhunt and (due := _HEADS - _heads(table, seat)) > 0:
        heads = (each for each in enemies if _would_be_a_head(seat, each))
        yield from (Prize(piece=each.id, stake="life", points=REWARD // due) for each in heads)


def unhurt_alpha_prizes(table: Table, seat: int, points: int) -> Iterator[Prize]:
    for alpha in alphas_among(table.roster(seat)):
        yield Prize(piece=alpha.id, stake="health", points=points)


def _test_of(table: Table, seat: int) -> Test | None:
    held = table.warbands[seat].objective
    return next((_CHART[each] for each in _CHART if held and each.title == held.title), None)


def _left_to_annihilate(table: Table, seat: int) -> Iterator[list[Soldier]]:
    """The survivors of each enemy warband in which none has died unwounded by the seat."""
    for roster in map(table.roster, _rivals(table, seat)):
        if all(each.counts or each.spawned or _wounds_by(seat, each) for each in roster):
            yield [each for each in roster if each.counts]


def _heads(table: Table, seat: int) -> int:
    enemies = (each for rival in _rivals(table, seat) for each in table.roster(rival))
    fallen = (s for s in enemies if s.has_fallen and s.profile.role != "soldier")
    return sum(_wounds_by(seat, each) >= _WOUNDS_A_HEAD for each in fallen)


def _recovery(alpha: Soldier) -> float:
    """The chance that it ends at full health if it is left alone, with time for one Mend."""
    missing = alpha.profile.health - alpha.health
    return _MENDS * fmean(face >= missing for face in range(1, 7)) if missing else 1


def _would_be_a_head(seat: int, enemy: Soldier) -> bool:
    """Whether it would count, if the seat took all the health that it has left."""
    enough = _wounds_by(seat, enemy) + enemy.health >= _WOUNDS_A_HEAD
    return enough and enemy.profile.role != "soldier"


def _rivals(table: Table, seat: int) -> list[int]:
    return [each.seat for each in table.warbands if table.opposed(seat, each.seat)]


def _wounds_by(seat: int, soldier: Soldier) -> int:
    return sum(harm.wounds for harm in soldier.harm if harm.seat == seat)
