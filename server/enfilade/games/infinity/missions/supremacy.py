"""The mission Supremacy."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from enfilade.engine.match import Match
from enfilade.engine.match_events import Noted, Rolled
from enfilade.engine.viewer import Part, Viewer, part
from enfilade.games.infinity.army import Feat
from enfilade.games.infinity.missions.objectives import (
    TASKS,
    WORK,
    Achieved,
    Task,
    achievers,
    award,
    award_to_leader,
    dominator,
    ends_the_round,
    hangs_on,
    has_trade,
    leader,
    objectives,
    race_to,
    within_reach,
)
from enfilade.games.infinity.rolls import D20, Throw, goal
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenarios import Scenario
from enfilade.games.infinity.sequence.ending import GAME_ENDS
from enfilade.games.infinity.sequence.phases import TURN_ENDS, Turn
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.survivors import survivors
from enfilade.games.infinity.survey import GOALS
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.view import SHOWN
from enfilade.geometry import Point, rectangle
from enfilade_protocol.sight import Goal
from enfilade_protocol.views import Entity, ZoneView

HACKED = "hacked"
QUADRANTS = tuple((column, row) for row, column in product((0, 1), repeat=2))

SUPREMACY = RULES.define(
    "Supremacy",
    "At the end of each round, 2 Objective Points for dominating more Quadrants, or 1 for as many. "
    "At the end of the game, 1 for each Console that a Specialist has hacked.",
)


@SUPREMACY.on(TASKS)
def _hack_a_console(table: Table, context: tuple[Scene, Trooper]) -> Iterator[Task]:
    scene, trooper = context
    for console in within_reach(scene, trooper, "Console") if has_trade(trooper) else ():
        if trooper.seat not in achievers(table, feat := Feat(HACKED, console.name)):
            mod = 0 if has_trade(trooper, ["Hacker"]) else -3
            yield Task(WORK, trooper.id, f"Hack {console.name}", mod, partial(_hack, feat=feat))


def _hack(match: Match[Table], specialist: Trooper, feat: Feat) -> None:
    if specialist.seat not in achievers(match.table, feat):
        match.emit(Achieved(specialist.seat, feat))


@SUPREMACY.on(TURN_ENDS)
def _score_the_quadrants(table: Table, turn: Turn) -> None:
    if not ends_the_round(table):
        return
    match, held = turn.match, [0, 0]
    for number, quadrant in enumerate(QUADRANTS, 1):
        if (seat := dominator(table, partial(_lies_in, table, quadrant))) is not None:
            held[seat] += 1
            match.emit(Noted(f"{match.player(seat)} dominates Quadrant {number}.", seat))
    award_to_leader(match, held, f"Dominated more Quadrants in round {table.round}", 2)
    for seat in match.seats if held[0] == held[1] > 0 else ():
        award(match, seat, f"Dominated as many Quadrants in round {table.round}", 1)


def _lies_in(table: Table, quadrant: tuple[int, int], at: Point) -> bool:
    return (2 * at[0] // table.scenario.width, 2 * at[1] // table.scenario.depth) == quadrant


@SUPREMACY.on(GAME_ENDS)
def _score_the_consoles(table: Table, match: Match[Table]) -> None:
    for console in objectives(table, "Console"):
        seats = achievers(table, Feat(HACKED, console.name))
        winner = _contest(match, console.name) if len(seats) > 1 else next(iter(seats), None)
        if winner is not None:
            award(match, winner, f"Hacked {console.name}", 1)


def _contest(match: Match[Table], console: str) -> int | None:
    """Every surviving Specialist rolls, until one side wins."""
    sides = [list(filter(has_trade, survivors(match.table, seat))) for seat in match.seats]
    if not all(sides):
        return leader([len(side) for side in sides])
    while True:
        best = [max(_roll(match, specialist, console) for specialist in side) for side in sides]
        if (winner := leader(best)) is not None:
            return winner


def _roll(match: Match[Table], specialist: Trooper, console: str) -> int:
    dice, wip = match.roll(1, D20), specialist.profile.wip
    throw, text = Throw(wip, dice.faces), f"{specialist.true_name}: WIP Roll for {console}"
    match.emit(Rolled(text, specialist.seat, dice, verdicts=throw.verdicts(), goal=goal(wip)))
    return throw.best


@SUPREMACY.on(GOALS)
def _goals(table: Table, trooper: Trooper) -> Iterator[Goal]:
    for console in objectives(table, "Console") if has_trade(trooper) else ():
        if trooper.seat not in achievers(table, Feat(HACKED, console.name)):
            yield race_to(console, trooper, "Hack", 1)
    width, depth = table.scenario.width // 4, table.scenario.depth // 4
    for number, (x, y) in enumerate(QUADRANTS, 1):
        if hangs_on(table, trooper, partial(_lies_in, table, (x, y))):
            at, label = ((2 * x + 1) * width, (2 * y + 1) * depth, 0), f"Quadrant {number}"
            yield Goal(label=label, kind="post", at=at, within=min(width, depth), points=1)


@SUPREMACY.on(SHOWN)
def _show(table: Table, _: None) -> Iterator[Part]:
    yield part(_mark_the_quadrants, table.scenario)


def _mark_the_quadrants(viewer: Viewer, scenario: Scenario) -> Iterator[Entity]:
    width, depth = scenario.width // 2, scenario.depth // 2
    for number, (x, y) in enumerate(QUADRANTS, 1):
        outline = rectangle(x * width, y * depth, (x + 1) * width, (y + 1) * depth)
        yield ZoneView(id=f"zone:quadrant:{number}", label=f"Quadrant {number}", polygon=outline)
