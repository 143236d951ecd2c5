"""Intel Retrieval: five pieces of intelligence, to be held or taken off the table."""

from collections.abc import Iterator

from enfilade.engine.asking import plain_option
from enfilade.engine.match import Step
from enfilade.games.star_breach.edges import edge_offsets
from enfilade.games.star_breach.events.battle import Awarded, TokenSet
from enfilade.games.star_breach.events.field import Departed
from enfilade.games.star_breach.events.soldiers import Did
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.scenarios.goals import edge_errand, races
from enfilade.games.star_breach.scenarios.scenario import Scenario
from enfilade.games.star_breach.scenarios.tokens import (
    RADIUS,
    carried_by,
    centre_of,
    clear_centre,
    dropping_at_death,
    is_a_move,
    pick_up,
    place_token,
    reached,
    touches_edge,
)
from enfilade.games.star_breach.sequence.acts import AFTER_ORDER, Execution
from enfilade.games.star_breach.sequence.entering import DEPLOYMENT
from enfilade.games.star_breach.table import Soldier, Table, Token
from enfilade.geometry import INCH
from enfilade_protocol.sight import Goal
from enfilade_protocol.views import Counter, ScoreLine

INTEL, KEY_INTEL = "Intel", "Key intel"
REMOVED = {INTEL: 10, KEY_INTEL: 25}
MAJORITY, MAJORITY_POINTS = 3, 45

SCATTERED_INTEL = dropping_at_death(
    RULES.define(
        "Scattered Intel",
        "End an Advance or a Run touching intel to pick it up, and another touching your own edge "
        "to leave with it.",
    )
)


def _scatter(match: Battle) -> Step[None]:
    terrain, edges = match.table.terrain, [warband.edge for warband in match.table.warbands]
    match.emit(TokenSet(Token("intel:0", KEY_INTEL, clear_centre(terrain), RADIUS)))

    def allowed(token: Token) -> bool:
        return all(edge_offsets(terrain, edge, token.at)[1] >= 9 * INCH + RADIUS for edge in edges)

    rule = 'Intel lies at least 9" from both deployment edges.'
    for number, seat in enumerate(match.table.precedence * 2, 1):
        token = Token(f"intel:{number}", INTEL, centre_of(terrain), RADIUS)
        yield from place_token(match, seat, token, rule, allowed)


@SCATTERED_INTEL.on(AFTER_ORDER)
def _gather(bearer: Soldier, execution: Execution) -> Step[None]:
    match = execution.match
    for label in REMOVED:
        for token in reached(bearer, execution, label):
            pick_up(match, bearer, token)
    table, held = match.table, carried_by(match.table, bearer)
    if (
        held
        and is_a_move(execution)
        and touches_edge(table, bearer, table.warbands[bearer.seat].edge)
    ):
        hint = "It is no casualty, but does not return."
        options = [
            plain_option("Leave with the intel", "move", True, piece=bearer.id, hint=hint),
            plain_option("Stay", "defend", False, piece=bearer.id),
        ]
        if (yield from match.choose(bearer.seat, f"{bearer.name} is at your edge", options)):
            match.emit(Did(bearer.id, "leaves the table.", "good"), Departed(bearer.id))
            for token in held:
                match.emit(Awarded(bearer.seat, f"{token.label} taken off", REMOVED[token.label]))


def _secured(table: Table, seat: int) -> int:
    carriers = (table[token.carrier] for token in table.tokens if token.carrier)
    return sum(each.seat == seat and bool(each.place or each.departed) for each in carriers)


def _tallies(table: Table) -> list[Counter]:
    return [Counter(label=INTEL, value=_secured(table, each.seat), of=5) for each in table.warbands]


def _majority(table: Table, seat: int) -> Iterator[ScoreLine]:
    if (count := _secured(table, seat)) >= MAJORITY:
        yield ScoreLine(label=f"{count} pieces of intel secured", points=MAJORITY_POINTS)


def _goals(table: Table, soldier: Soldier) -> Iterator[Goal]:
    for label, points in REMOVED.items():
        yield from races(table, soldier, label, points + MAJORITY_POINTS // MAJORITY)
    if points := sum(REMOVED[token.label] for token in carried_by(table, soldier)):
        yield edge_errand(table, soldier, table.warbands[soldier.seat].edge, points)


INTEL_RETRIEVAL = Scenario(
    "intel-retrieval",
    "Intel Retrieval",
    "Six turns. Three of the five pieces of intel, held or taken off, score 45. Each taken off by "
    "your own edge scores 10, or 25 for the one in the centre.",
    players=(2,),
    settings=(DEPLOYMENT,),
    rules=(SCATTERED_INTEL,),
    before_deploying=_scatter,
    bonuses=_majority,
    goals=_goals,
    tallies=_tallies,
)
