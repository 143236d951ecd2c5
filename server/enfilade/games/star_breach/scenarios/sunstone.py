"""Sunstone Solstice: each shard that is secured makes more appear."""

from collections.abc import Iterator

from enfilade.engine.asking import plain_option
from enfilade.engine.match import Step
from enfilade.engine.match_events import Rolled
from enfilade.games.star_breach.events.battle import Awarded, TokenSet
from enfilade.games.star_breach.events.field import TokenRemoved
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.scenarios.goals import races
from enfilade.games.star_breach.scenarios.scenario import Scenario
from enfilade.games.star_breach.scenarios.tokens import RADIUS, clear_centre, reached
from enfilade.games.star_breach.sequence.acts import AFTER_ORDER, Execution
from enfilade.games.star_breach.sequence.entering import DEPLOYMENT
from enfilade.games.star_breach.sequence.offers import decide
from enfilade.games.star_breach.table import Soldier, Table, Token
from enfilade.geometry import INCH, MM, Cylinder, Point, standing_fault, surfaces_at
from enfilade.tabletop import in_inches
from enfilade_protocol.sight import Goal

SHARD = "Sunstone"
FIRST, LATER = 30, 15

SOLSTICE = RULES.define(
    "Solstice", "End an Advance or a Run touching a sunstone to secure it; D3 more then appear."
)


def _secured(table: Table) -> int:
    return sum(len(warband.awards) for warband in table.warbands)


def _add_shard(match: Battle, at: Point) -> None:
    number = _secured(match.table) + sum(token.label == SHARD for token in match.table.tokens)
    match.emit(TokenSet(Token(f"shard:{number}", SHARD, at, RADIUS)))


@SOLSTICE.on(AFTER_ORDER)
def _secure(bearer: Soldier, execution: Execution) -> Step[None]:
    match = execution.match
    for shard in reached(bearer, execution, SHARD):
        label, points = (SHARD, LATER) if _secured(match.table) else ("First sunstone", FIRST)
        match.emit(TokenRemoved(shard.id), Awarded(bearer.seat, label, points))
        dice = match.roll(1, 3)
        match.emit(Rolled("New sunstones", bearer.seat, dice, outcome=f"{dice.total} more"))
        for _ in range(dice.total):
            _add_shard(match, (yield from _random_place(match, bearer.seat)))


def _random_place(match: Battle, seat: int) -> Step[Point]:
    """Two dice give a spot in whole inches, until a soldier could stand there on some level."""
    terrain = match.table.terrain
    while True:
        dice = match.roll(2, max(terrain.width, terrain.depth) // INCH - 1)
        x, y = (face * INCH for face in dice.faces)
        levels = [
            plain_option(f"{in_inches(z)} up" if z else "On the ground", "support", (x, y, z))
            for z in surfaces_at(terrain, x, y)
            if not standing_fault(terrain, Cylinder((x, y, z), RADIUS, 32 * MM))
        ]
        if levels:
            where = '{}" east, {}" north'.format(*dice.faces)
            match.emit(Rolled("Place of a sunstone", seat, dice, outcome=where))
            return (yield from decide(match, seat, f"Choose the sunstone’s level, {where}", levels))


def _goals(table: Table, soldier: Soldier) -> Iterator[Goal]:
    return races(table, soldier, SHARD, LATER if _secured(table) else FIRST)


SUNSTONE_SOLSTICE = Scenario(
    "sunstone-solstice",
    "Sunstone Solstice",
    "Four to six turns. The sunstone in the centre scores 30, and each that appears after it 15.",
    players=(2, 3),
    may_end_early=True,
    settings=(DEPLOYMENT,),
    rules=(SOLSTICE,),
    goals=_goals,
    before_rolling_off=lambda match: _add_shard(match, clear_centre(match.table.terrain)),
)
