"""Rescue Mission: one side comes for a stranded pilot, whom the other would capture or kill."""

from collections.abc import Iterator

from enfilade.engine.asking import Option
from enfilade.engine.match_events import Rolled
from enfilade.games.star_breach.edges import edge_length, edge_point
from enfilade.games.star_breach.events.battle import Awarded, Decided, TokenSet
from enfilade.games.star_breach.events.soldiers import Affected
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.scenarios.goals import edge_errand, races
from enfilade.games.star_breach.scenarios.pilot import PILOT, ways_to_kill
from enfilade.games.star_breach.scenarios.scenario import Scenario
from enfilade.games.star_breach.scenarios.tokens import (
    RADIUS,
    carried_by,
    clear_spot,
    dropping_at_death,
    pick_up,
    reached,
    touches_edge,
)
from enfilade.games.star_breach.sequence.acts import (
    AFTER_ORDER,
    ORDER_BARS,
    Act,
    Execution,
    Proposal,
)
from enfilade.games.star_breach.sequence.displacement import MAY_BE_DISPLACED
from enfilade.games.star_breach.sequence.entering import DEPLOYMENT
from enfilade.games.star_breach.sequence.movement import MOVED
from enfilade.games.star_breach.sequence.orders import OTHER_WAYS
from enfilade.games.star_breach.stats import changing
from enfilade.games.star_breach.table import Effect, Order, Soldier, Table, Token
from enfilade.geometry import INCH
from enfilade_protocol.sight import Goal

RESCUED, CAPTURED = 75, 60
FIRST_TURN_TO_KILL = 4

_WANDERINGS = (
    (0, 3, "towards the captors"),
    *[(-2, 0, "to the rescuers’ left")] * 2,
    *[(2, 0, "to the rescuers’ right")] * 2,
    (0, -3, "towards the rescuers"),
)
"""By the die's face: inches to the rescuers' right, and away from their edge."""

STRANDED_PILOT = dropping_at_death(
    RULES.define("Stranded Pilot", "End an Advance or a Run touching the pilot to pick him up.")
)
RESCUERS = RULES.define("Rescuers", f"Bring the pilot to your own edge for {RESCUED}.")
CAPTORS = RULES.define(
    "Captors",
    f"Bring the pilot to your own edge for {CAPTURED}. From turn {FIRST_TURN_TO_KILL}, your Alpha "
    "may kill him instead.",
)
BURDENED = changing(
    RULES.define("Burdened", "−2 initiative. May only Run or go Down, and no psychic can move it."),
    initiative=-2,
)
BURDENED.on(MAY_BE_DISPLACED)(lambda bearer, table, may: False)


def _rescuer(table: Table) -> int:
    """The higher roller, who deploys second."""
    return table.precedence[0]


def _take_sides(match: Battle) -> None:
    for seat in match.seats:
        role = RESCUERS if seat == _rescuer(match.table) else CAPTORS
        match.emit(Affected(seat, Effect(role.name)))


def _wander(match: Battle) -> None:
    terrain, edge = match.table.terrain, match.table.warbands[_rescuer(match.table)].edge
    dice, middle = match.roll(1, 6), edge_length(terrain, edge) // 2
    right, away, whither = _WANDERINGS[dice.total - 1]
    at = edge_point(
        terrain, edge, middle + right * INCH, edge_length(terrain, edge + 1) // 2 + away * INCH
    )
    pilot = Token("pilot", PILOT, clear_spot(terrain, at), RADIUS)
    match.emit(
        Rolled("The pilot wanders", None, dice, outcome=f'{abs(right + away)}" {whither}'),
        TokenSet(pilot),
    )


@STRANDED_PILOT.on(AFTER_ORDER)
def _grab(bearer: Soldier, execution: Execution) -> None:
    for pilot in reached(bearer, execution, PILOT):
        pick_up(execution.match, bearer, pilot)
        execution.match.emit(Affected(bearer.id, Effect(BURDENED.name)))


@STRANDED_PILOT.on(OTHER_WAYS)
def _silence(bearer: Soldier, proposal: Proposal) -> Iterator[Option[Act]]:
    table, rescuer = proposal.table, _rescuer(proposal.table)
    captor = bearer.profile.role == "alpha" and bearer.seat != rescuer
    if captor and table.turn >= FIRST_TURN_TO_KILL:
        yield from ways_to_kill(table, bearer, proposal.order, rescuer)


@BURDENED.on(ORDER_BARS)
def _run_or_down(bearer: Soldier, proposal: Proposal) -> Iterator[str]:
    if proposal.order not in (Order.RUN, Order.DOWN):
        yield f"{bearer.name} is carrying the pilot, and may only Run or go Down."


@BURDENED.on(MOVED)
def _bring_home(bearer: Soldier, match: Battle) -> None:
    table = match.table
    if touches_edge(table, bearer, table.warbands[bearer.seat].edge) and not table.decided:
        fate, points = (
            ("rescued", RESCUED) if bearer.seat == _rescuer(table) else ("captured", CAPTURED)
        )
        match.emit(Awarded(bearer.seat, f"Pilot {fate}", points), Decided(f"The pilot is {fate}."))


def _goals(table: Table, soldier: Soldier) -> Iterator[Goal]:
    """Most of the work comes after he is picked up."""
    points = RESCUED if soldier.seat == _rescuer(table) else CAPTURED
    yield from races(table, soldier, PILOT, points // 4)
    if carried_by(table, soldier):
        yield edge_errand(table, soldier, table.warbands[soldier.seat].edge, points)


RESCUE_MISSION = Scenario(
    "rescue-mission",
    "Rescue Mission",
    "Six turns, or until the pilot is carried to a warband’s own edge: 75 for the rescuers, who "
    "deploy second, or 60 for the captors, who may kill him for 15 instead.",
    players=(2,),
    settings=(DEPLOYMENT,),
    rules=(STRANDED_PILOT,),
    before_deploying=_take_sides,
    after_deploying=_wander,
    goals=_goals,
)
