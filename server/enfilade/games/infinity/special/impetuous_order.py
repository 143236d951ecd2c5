"""The Impetuous Order: its few combinations of Skills, and its rush at the nearest enemy."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.parameters import Facing, Number, Parameter, Values
from enfilade.engine.state import Frozen
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.impetuous import IMPETUOUS_ORDER
from enfilade.games.infinity.sequence.movement import has_room_beside, may_stand, mover
from enfilade.games.infinity.sequence.offers import OPTIONS, Offering
from enfilade.games.infinity.sequence.recall import recalled
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.survivors import survivors
from enfilade.games.infinity.skills.climb import CLIMB, CLIMBING
from enfilade.games.infinity.skills.jump import JUMP
from enfilade.games.infinity.skills.move import MOVE, Move, next_mov
from enfilade.games.infinity.table import Table, opponent
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import (
    Point,
    Route,
    base_touches,
    bearing,
    contact_within,
    find_route,
    gap,
    gap_to_point,
    horizontal_gap,
    inches,
    legal_part,
    route_to_contact,
    standing_fault,
)
from enfilade.tabletop import Journey

WITH_A_MOVE = ("Activate", "Dodge", "Idle")
"""The Skills, besides Attacks, that may go with the Move."""

RUSH = RULES.define(
    IMPETUOUS_ORDER,
    "It must Move as far as it can towards the nearest enemy, and may also attack, Dodge or Move.",
)

_route_to_contact = recalled(16)(route_to_contact)
_contact_within = recalled(16)(contact_within)


class Quarry(Frozen, frozen=True):
    """What an Impetuous trooper makes for: an enemy, or with none a place in the enemy's zone."""

    at: Point
    enemy: Trooper | None = None

    def route(self, table: Table, trooper: Trooper, limit: int | None = None) -> Route:
        """The whole way is found once, however much of it is then taken."""
        enemy = self._within_grasp(table, trooper)
        going = mover(table, trooper, 0, [enemy.id] if enemy else [])
        ground = going.terrain, going.body
        rules = going.mobility, going.obstacles
        if not enemy:
            return find_route(*ground, [self.at], *rules, limit=limit)
        whole = _route_to_contact(*ground, enemy.body, *rules)
        return whole if limit is None else legal_part(*ground, whole.path, *rules, limit=limit)

    def is_beyond(self, table: Table, trooper: Trooper, way: float) -> bool:
        """Whether the way to it is surely longer, which a narrow search is enough to tell."""
        enemy = self._within_grasp(table, trooper)
        if not enemy or horizontal_gap(trooper.body, enemy.body) + _two_moves(trooper) < way:
            return False
        going = mover(table, trooper, 0, [enemy.id])
        rules = going.mobility, going.obstacles
        return not _contact_within(going.terrain, going.body, enemy.body, *rules, math.ceil(way))

    def _within_grasp(self, table: Table, trooper: Trooper) -> Trooper | None:
        return self.enemy if self.enemy and has_room_beside(table, trooper, self.enemy) else None


@RUSH.on(OPTIONS)
def _keep_to_the_chart(
    trooper: Trooper, offering: Offering, options: list[Option[Declaration]]
) -> list[Option[Declaration]]:
    """In close combat there is no Move to make, and Idle stands in for it."""
    if not options:
        return []
    scene, skill = offering.scene, offering.skill
    declared = [each.skill for each in scene.order.by(trooper.id)]
    companion = skill.name in WITH_A_MOVE or (skill.attack and skill.duration == "short")
    if CLIMBING.name in trooper.states:
        return options if skill is CLIMB else []
    if scene.began_engaged(trooper):
        return options if companion else []
    if not declared and not (_quarries(scene.table, trooper) and may_stand(scene.table, trooper)):
        return []
    if skill is MOVE:
        return [_forced_move(scene, trooper)]
    if skill in (CLIMB, JUMP) and not declared:
        return list(_short_cuts(scene.table, trooper, options))
    return options if companion and declared in ([], [MOVE]) else []


def _forced_move(scene: Scene, trooper: Trooper) -> Option[Declaration]:
    upright = trooper.changed(prone=False)
    journey, heading = Journey((trooper.at,)), trooper.facing
    hint = "It is already in the enemy's Deployment Zone."
    if quarry := _nearest(scene.table, upright):
        route = quarry.route(scene.table, upright, next_mov(scene, upright))
        journey, heading = Journey(route.path, route.cost), bearing(route.end, quarry.at)
        goal = quarry.enemy.name if quarry.enemy else "the enemy's Deployment Zone"
        hint = f"As far as it can, by the shortest way towards {goal}."
    facing = Facing("facing", "Facing", trooper.id, heading)

    def declare(values: Values) -> Move:
        return Move(MOVE, trooper.id, journey, values[facing], was_prone=trooper.prone)

    return Option(MOVE.name, MOVE.name, "move", declare, [facing], hint=hint)


def _short_cuts(
    table: Table, trooper: Trooper, options: list[Option[Declaration]]
) -> Iterator[Option[Declaration]]:
    """A Climb or a Jump must leave it a shorter way to go than two Moves would."""
    quarry = _nearest(table, trooper)
    if quarry is None:
        return
    on_foot = _way_left(table, trooper, quarry) - _two_moves(trooper)
    if gap_to_point(trooper.body, quarry.at) - inches(trooper.profile.mov[0]) >= on_foot:
        return

    def helps(leap: Declaration) -> bool:
        landed, level = trooper.changed(at=leap.path[-1]), quarry.at[2]
        if standing_fault(table.terrain, landed.body):
            return abs(landed.at[2] - level) < abs(trooper.at[2] - level)
        return _way_left(table, landed, quarry) < on_foot

    def checked(option: Option[Declaration], values: Values) -> Declaration:
        if not helps(leap := option.declare(values)):
            raise Refusal("In an Impetuous Order this must shorten the way to the enemy.")
        return leap

    for option in options:
        defaults: dict[Parameter[Any], int] = {
            p: p.default for p in option.parameters if isinstance(p, Facing | Number)
        }
        if len(defaults) < len(option.parameters) or helps(option.declare(Values(defaults))):
            yield option.changed(declare=partial(checked, option))


def _nearest(table: Table, trooper: Trooper) -> Quarry | None:
    """The nearest by the way there, and not as the crow flies."""
    best, shortest = None, math.inf
    for quarry in _quarries(table, trooper):
        if quarry.enemy and gap(trooper.body, quarry.enemy.body) >= shortest:
            break
        if quarry.is_beyond(table, trooper, shortest):
            continue
        if (way := _way_left(table, trooper, quarry)) < shortest:
            best, shortest = quarry, way
    return best


def _way_left(table: Table, trooper: Trooper, quarry: Quarry) -> float:
    """Where no route on foot arrives, the rest counts as a long way round."""
    route = quarry.route(table, trooper)
    detour = _two_moves(trooper) + 3 * math.dist(route.end, quarry.at)
    return route.cost + (0 if route.reached else detour)


def _two_moves(trooper: Trooper) -> int:
    return inches(sum(trooper.profile.mov))


def _quarries(table: Table, trooper: Trooper) -> list[Quarry]:
    seat = opponent(trooper.seat)
    figures = [each for each in survivors(table, seat) if each.presence == "model"]
    figures.sort(key=lambda enemy: gap(trooper.body, enemy.body))
    edge = table.armies[seat].edge or 0
    if figures or base_touches(trooper.body, table.scenario.zone(edge)):
        return [Quarry(enemy.at, enemy) for enemy in figures]
    y = table.scenario.depth - table.scenario.zone_depth if edge else table.scenario.zone_depth
    return [Quarry((trooper.at[0], y, 0))]
