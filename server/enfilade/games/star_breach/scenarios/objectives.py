"""The six secret objectives."""

from collections.abc import Callable, Iterator

from enfilade.engine.match_events import Rolled
from enfilade.games.star_breach.events.battle import ObjectiveSet
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.scenarios.caches import caches_held
from enfilade.games.star_breach.sequence.deployment import EDGES, edge_offsets
from enfilade.games.star_breach.table import Objective, Soldier, Table
from enfilade.geometry import TOLERANCE, gap_to_point
from enfilade_protocol.views import ScoreLine

REWARD = 75

Test = Callable[[Table, int], bool]

_CHART: dict[Objective, Test] = {}
"""In the order of the die's faces."""


def _objective(title: str, detail: str) -> Callable[[Test], Test]:
    return lambda test: _CHART.setdefault(Objective(title, detail), test)


@_objective("Annihilation", "See one enemy warband wiped out, having wounded every model in it.")
def _annihilation(table: Table, seat: int) -> bool:
    return any(
        all(not each.alive and _wounds_by(seat, each) for each in table.roster(rival))
        for rival in _rivals(table, seat)
    )


@_objective("Bodyguard", "End the battle with your Alpha alive and at full health.")
def _bodyguard(table: Table, seat: int) -> bool:
    return any(each.profile.role == "alpha" and not each.hurt for each in table.roster(seat))


@_objective("Hold the Centre", "End the battle with the model nearest the table’s centre.")
def _hold_the_centre(table: Table, seat: int) -> bool:
    centre = table.terrain.width // 2, table.terrain.depth // 2, 0
    mine = [gap_to_point(each.body, centre) for each in table.standing if each.seat == seat]
    others = (gap_to_point(each.body, centre) for each in table.standing if each.seat != seat)
    return bool(mine) and all(min(mine) < other for other in others)


@_objective("Plunder", "Secure more caches than any other warband.")
def _plunder(table: Table, seat: int) -> bool:
    others = (caches_held(table, each.seat) for each in table.warbands if each.seat != seat)
    return caches_held(table, seat) > max(others)


@_objective("Headhunt", "See three enemy specialists or Alphas die, having done 5 wounds to each.")
def _headhunt(table: Table, seat: int) -> bool:
    enemies = (each for rival in _rivals(table, seat) for each in table.roster(rival))
    fallen = (each for each in enemies if not each.alive and each.profile.role != "soldier")
    return sum(_wounds_by(seat, each) >= 5 for each in fallen) >= 3


@_objective("Breakthrough", "End the battle with a model touching the edge opposite your own.")
def _breakthrough(table: Table, seat: int) -> bool:
    zone = table.warbands[seat].zone
    return zone is not None and any(
        edge_offsets(table.terrain, (zone.edge + 2) % len(EDGES), each.at)[1]
        <= each.profile.radius + TOLERANCE
        for each in table.standing
        if each.seat == seat
    )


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


def objective_bonus(table: Table, seat: int) -> Iterator[ScoreLine]:
    for objective, test in _CHART.items():
        if (held := table.warbands[seat].objective) and held.title == objective.title:
            met = test(table, seat)
            label = f"Secret objective {'met' if met else 'failed'}: {objective.title}"
            yield ScoreLine(label=label, points=REWARD if met else 0)


def _rivals(table: Table, seat: int) -> list[int]:
    return [each.seat for each in table.warbands if table.opposed(seat, each.seat)]


def _wounds_by(seat: int, soldier: Soldier) -> int:
    return sum(harm.wounds for harm in soldier.harm if harm.seat == seat)
