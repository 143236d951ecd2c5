"""What comes next in a battle, from the table alone."""

from dataclasses import replace
from functools import partial

from enfilade.engine.match import Step, StepFunction
from enfilade.engine.state import piece_id
from enfilade.games.star_breach.battlefield import battlefield
from enfilade.games.star_breach.events.battle import Mustered
from enfilade.games.star_breach.rosters import muster
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.scenarios import SCENARIOS
from enfilade.games.star_breach.scenarios.scenario import (
    CREDITS,
    TABLE_INCHES,
    Scenario,
    standard_zones,
    whole_edges,
)
from enfilade.games.star_breach.sequence.arrival import arrive
from enfilade.games.star_breach.sequence.bags import (
    bag_to_draw_from,
    discards,
    draw_die,
    play_aside,
)
from enfilade.games.star_breach.sequence.deployment import (
    choose_first_zones,
    deploy_next,
    fill_bags,
    roll_for_precedence,
)
from enfilade.games.star_breach.sequence.entering import ALTERNATIVE_DEPLOYMENT, moves_on
from enfilade.games.star_breach.sequence.orders import play_die, take_special_action
from enfilade.games.star_breach.sequence.scoring import finish
from enfilade.games.star_breach.sequence.turns import (
    LAST_TURN,
    begin_special_phase,
    begin_turn,
    end_turn,
    roll_for_turn,
)
from enfilade.games.star_breach.table import Phase, Soldier, Table, Warband, Zone
from enfilade.geometry import INCH, Terrain
from enfilade.tabletop.maps import terrain_of


def next_step(table: Table) -> StepFunction[Table]:
    if not table.warbands:
        return _set_up
    scenario = SCENARIOS[table.scenario]
    sides = {table.warbands[seat].side for seat in table.roll_call.seats_left}
    out_of_time = table.phase is Phase.END and table.turn >= table.last_turn
    if len(sides) < 2 or out_of_time or table.decided:
        return partial(_conclude, scenario)
    match table.phase:
        case Phase.DEPLOYMENT:
            return _before_the_battle(scenario, table)
        case Phase.ORDERS:
            return partial(_then_discard, _in_the_order_phase(table))
        case Phase.SPECIAL:
            return take_special_action if table.queue else end_turn
        case _:
            return roll_for_turn if scenario.may_end_early else begin_turn


def _before_the_battle(scenario: Scenario, table: Table) -> StepFunction[Table]:
    players = len(table.warbands)
    # Five players share one bag and deploy as they draw, so they have nothing to roll for.
    if not table.precedence and players != 5:
        return roll_for_precedence
    if scenario.zones and not all(warband.deployed for warband in table.warbands):
        chosen = any(warband.zone for warband in table.warbands)
        return partial(_deploy if chosen else _take_sides, scenario)
    return begin_turn if table.bags else partial(_take_stations, scenario)


def _in_the_order_phase(table: Table) -> StepFunction[Table]:
    if not table.hand:
        if bag_to_draw_from(table) is not None:
            return draw_die
        return play_aside if table.aside else begin_special_phase
    return play_die if table.warbands[table.hand[0]].deployed else arrive


def _then_discard(step: StepFunction[Table], match: Battle) -> Step[None]:
    yield from step(match) or ()
    match.emit(*discards(match.table))


def _set_up(match: Battle) -> Step[None]:
    setup, scenario = match.setup, SCENARIOS[match.setup.scenario]
    rules = *scenario.rules, *[ALTERNATIVE_DEPLOYMENT] * moves_on(setup)
    shared = RULES.expand(rule.name for rule in rules)
    warbands, soldiers = [], []
    for seat in match.seats:
        force = muster(match.force(seat), CREDITS[setup.players])
        side = seat % (scenario.teams or setup.players)
        warbands.append(Warband(seat, side, force.name, force.faction, (*force.rules, *shared)))
        for number, own in enumerate(force.profiles):
            profile = replace(own, traits=(*own.traits, *shared))
            piece = piece_id(seat, number)
            soldiers.append(Soldier(piece, seat, profile, profile.health, profile.weapons))
    # Rosters are open, so every soldier is known from the start, in its roster's order.
    match.introduce({soldier.id: (number, 0, 0) for number, soldier in enumerate(soldiers)})
    terrain = (
        terrain_of(setup.map) if setup.map else _terrain(scenario, setup.players, setup.table_seed)
    )
    opening_turn = 2 if moves_on(setup) or not scenario.zones else 1
    match.emit(
        Mustered(
            scenario.id, terrain, tuple(warbands), tuple(soldiers), LAST_TURN, opening_turn, shared
        )
    )
    yield from scenario.before_rolling_off(match) or ()


def _terrain(scenario: Scenario, players: int, seed: int) -> Terrain:
    """The zones of three players are too small to share with scenery."""
    size = TABLE_INCHES[players] * INCH
    zones = scenario.zones(Terrain(size, size), players) if scenario.zones and players == 3 else []
    return battlefield(size, seed, tuple(zone.polygon for zone in zones))


def _zones(scenario: Scenario, match: Battle) -> list[Zone]:
    """The host's own table may set the depth of two players' standard zones."""
    plan, terrain, players = match.setup.map, match.table.terrain, len(match.seats)
    if plan and plan.deployment and players == 2 and scenario.zones is standard_zones:
        return whole_edges(terrain, plan.deployment)
    return scenario.zones(terrain, players) if scenario.zones else []


def _deploy(scenario: Scenario, match: Battle) -> Step[None]:
    return deploy_next(_zones(scenario, match), match, moving_on=match.table.opening_turn > 1)


def _take_sides(scenario: Scenario, match: Battle) -> Step[None]:
    yield from choose_first_zones(match, _zones(scenario, match))
    yield from scenario.before_deploying(match) or ()


def _take_stations(scenario: Scenario, match: Battle) -> Step[None]:
    yield from scenario.after_deploying(match) or ()
    fill_bags(match)


def _conclude(scenario: Scenario, match: Battle) -> Step[None]:
    yield from scenario.before_scoring(match) or ()
    finish(match, scenario.bonuses, scenario.secret_bonuses)
