"""Steal the Beacon: four warbands, one beacon, any edge."""

from collections.abc import Iterator

from enfilade.games.star_breach.events.battle import Awarded, Decided, TokenSet
from enfilade.games.star_breach.events.soldiers import Affected
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.scenarios.goals import errands_to_any_edge, races
from enfilade.games.star_breach.scenarios.scenario import Scenario
from enfilade.games.star_breach.scenarios.tokens import (
    RADIUS,
    carried_by,
    clear_centre,
    dropping_at_death,
    pick_up,
    reached,
    touches_any_edge,
)
from enfilade.games.star_breach.sequence.acts import AFTER_ORDER, Execution
from enfilade.games.star_breach.sequence.movement import MOVED
from enfilade.games.star_breach.table import Effect, Soldier, Table, Token
from enfilade.geometry import gap_to_table_edge
from enfilade_protocol.sight import Goal
from enfilade_protocol.views import ScoreLine

BEACON = "Beacon"
RETRIEVED, HELD = 50, 10

FALLEN_BEACON = dropping_at_death(
    RULES.define(
        "Fallen Beacon",
        "End an Advance or a Run touching the beacon to pick it up, then touch any edge.",
    )
)
HAS_HELD = RULES.define("Has Held the Beacon", f"Scores {HELD} unless someone retrieves it.")


def _crash(match: Battle) -> None:
    match.emit(TokenSet(Token("beacon", BEACON, clear_centre(match.table.terrain), RADIUS)))


@FALLEN_BEACON.on(AFTER_ORDER)
def _secure(bearer: Soldier, execution: Execution) -> None:
    for beacon in reached(bearer, execution, BEACON):
        pick_up(execution.match, bearer, beacon)
        execution.match.emit(Affected(bearer.seat, Effect(HAS_HELD.name)))


@FALLEN_BEACON.on(MOVED)
def _retrieve(bearer: Soldier, match: Battle) -> None:
    table = match.table
    if carried_by(table, bearer) and touches_any_edge(table, bearer) and not table.decided:
        award = Awarded(bearer.seat, "Beacon retrieved", RETRIEVED)
        match.emit(award, Decided(f"{bearer.name} escapes with the beacon."))


def _held(table: Table, seat: int) -> Iterator[ScoreLine]:
    if HAS_HELD.name in table.warbands[seat].rules and not table.decided:
        yield ScoreLine(label="Held the beacon", points=HELD)


def _goals(table: Table, soldier: Soldier) -> Iterator[Goal]:
    for race in races(table, soldier, BEACON, RETRIEVED):
        yield race.changed(onward=gap_to_table_edge(table.terrain, soldier.body_at(race.at)))
    if carried_by(table, soldier):
        yield from errands_to_any_edge(table, soldier, RETRIEVED)


STEAL_THE_BEACON = Scenario(
    "steal-the-beacon",
    "Steal the Beacon",
    "Six turns, or until the beacon is carried to any edge, for 50. If it never is, each warband "
    "that held it scores 10.",
    players=(4,),
    rules=(FALLEN_BEACON,),
    before_rolling_off=_crash,
    bonuses=_held,
    goals=_goals,
)
