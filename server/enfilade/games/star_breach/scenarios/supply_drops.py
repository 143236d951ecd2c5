"""Search and Destroy: each side's bomber makes for the other's supply drop."""

from collections.abc import Iterator
from dataclasses import replace

from enfilade.engine.asking import Ask, Option, Question
from enfilade.engine.match import Step
from enfilade.engine.parameters import Pieces, Place, Values
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.edges import edge_length, edge_point
from enfilade.games.star_breach.events.battle import Awarded, Decided, TokenSet
from enfilade.games.star_breach.events.field import TokenRemoved
from enfilade.games.star_breach.events.soldiers import Affected, Did
from enfilade.games.star_breach.rulebook import RULES, Battle
from enfilade.games.star_breach.scenarios.goals import races
from enfilade.games.star_breach.scenarios.scenario import Scenario, whole_edges
from enfilade.games.star_breach.scenarios.tokens import crouched_at
from enfilade.games.star_breach.sequence.acts import AFTER_ORDER, Execution
from enfilade.games.star_breach.sequence.displacement import MAY_BE_DISPLACED
from enfilade.games.star_breach.sequence.movement import OBSTACLES
from enfilade.games.star_breach.table import Effect, Order, Soldier, Table, Token
from enfilade.geometry import INCH, MM, Blocker, Obstacles, standing_fault
from enfilade_protocol.sight import Goal

DROP = "Supply drop"
DESTROYED = 75

_RADIUS = 20 * MM
_FROM_THE_FLANKS = 6 * INCH

HIGH_EXPLOSIVES = RULES.define("High Explosives", 'Never comes within 3" of its own supply drop.')
BOMBER = RULES.define(
    "The Bomber",
    "Blows up the enemy’s supply drop by going Down against it. No psychic can move it.",
)
BOMBER.on(MAY_BE_DISPLACED)(lambda bearer, table, may: False)


@HIGH_EXPLOSIVES.on(OBSTACLES)
def _keep_away(bearer: Soldier, table: Table, obstacles: Obstacles) -> Obstacles:
    own = (token for token in table.tokens if token.label == DROP and token.seat == bearer.seat)
    blocking = *obstacles.blocking, *(Blocker(token.body, 3 * INCH) for token in own)
    return replace(obstacles, blocking=blocking)


@BOMBER.on(AFTER_ORDER)
def _blow_up(bearer: Soldier, execution: Execution) -> None:
    for drop in crouched_at(bearer, execution, DROP):
        if drop.seat != bearer.seat:
            execution.match.emit(
                TokenRemoved(drop.id),
                Awarded(bearer.seat, "Supply drop destroyed", DESTROYED),
                Decided(f"{bearer.name} blows up the supply drop."),
            )


def _designate(match: Battle) -> Step[None]:
    title = "Place your supply drop, and name your bomber"
    asks = [
        Ask(seat, title, [Question(title, [_designation(match.table, seat)])])
        for seat in match.seats
    ]
    for ((drop, bomber),) in (yield from match.ask_all(asks)).values():
        told = Did(bomber, "carries the bomb.")
        match.emit(TokenSet(drop), Affected(bomber, Effect(BOMBER.name)), told)


def _designation(table: Table, seat: int) -> Option[tuple[Token, PieceId]]:
    terrain, edge, roster = table.terrain, table.warbands[seat].edge, table.roster(seat)
    margin = _FROM_THE_FLANKS + _RADIUS
    spots = range(margin, edge_length(terrain, edge) - margin + 1, INCH // 2)
    drops = [Token("", DROP, edge_point(terrain, edge, along, _RADIUS), _RADIUS) for along in spots]
    clear = [drop for drop in drops if not standing_fault(terrain, drop.body)]
    stops = tuple(drop.at for drop in clear or drops)
    where = Place("at", DROP, stops[len(stops) // 2], along=stops, radius=_RADIUS)
    soldiers, alphas = ([s.id for s in roster if s.profile.role == r] for r in ("soldier", "alpha"))
    bomber = Pieces("bomber", "Bomber", soldiers or alphas)

    def declare(values: Values) -> tuple[Token, PieceId]:
        return Token(f"drop:{seat}", DROP, values[where], _RADIUS, seat), values[bomber][0]

    return Option("designate", "Designate", "support", declare, [where, bomber])


def _goals(table: Table, soldier: Soldier) -> Iterator[Goal]:
    if BOMBER.name in soldier.rules:
        for goal in races(table, soldier, DROP, DESTROYED, Order.DOWN):
            yield goal.changed(kind="errand")


SEARCH_AND_DESTROY = Scenario(
    "search-and-destroy",
    "Search and Destroy",
    "Six turns, or until a bomber goes Down against the enemy’s supply drop, for 75.",
    players=(2,),
    zones=lambda terrain, players: whole_edges(terrain, 6 * INCH),
    rules=(HIGH_EXPLOSIVES,),
    before_deploying=_designate,
    goals=_goals,
)
