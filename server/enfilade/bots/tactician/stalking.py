"""Moves where acting in sight draws fire: towards objectives and lone targets, by way of cover."""

import math
from collections.abc import Iterator

from enfilade.bots.tactician.scenery import INCH, shelters
from enfilade.bots.tactician.situation import Plan, Situation
from enfilade_protocol import prompts
from enfilade_protocol.base import Point
from enfilade_protocol.prompts import Option, Pick, Value

MOST_MOVERS = 3

PER_INCH_TO_AN_OBJECTIVE = 0.03
PER_INCH_TO_THE_ENEMY = 0.004
FIGHTING_DISTANCE = 16 * INCH
IN_COVER = 0.05
A_LONE_TARGET = 0.15


def stalks(situation: Situation) -> Iterator[Plan]:
    routed = situation.moves
    movers = list(dict.fromkeys(parameter.piece for _, parameter in routed))
    chosen = situation.chance.sample(movers, min(len(movers), MOST_MOVERS))
    for piece in chosen:
        ways = sorted((way for way in routed if way[1].piece == piece), key=lambda w: w[1].limit)
        for option, parameter in ways[: 2 if situation.around.objectives else 1]:
            for goal, covered in _goals(situation, parameter):
                yield from _plan(situation, option, parameter, goal, covered=covered)


def _goals(situation: Situation, route: prompts.PathParameter) -> Iterator[tuple[Point, bool]]:
    around, start = situation.around, route.start
    if objectives := around.objectives:
        yield min(objectives, key=lambda each: math.dist(start, each)), False
    if enemy := around.nearest_enemy(start):
        yield enemy, False
        if spots := shelters(around, route, enemy):
            yield situation.chance.choice(spots), True


def _plan(
    situation: Situation,
    option: Option,
    route: prompts.PathParameter,
    goal: Point,
    *,
    covered: bool,
) -> Iterator[Plan]:
    counsel, around = situation.counsel, situation.around
    found = counsel.route(situation.index, option.id, route.name, [goal])
    start, end = route.start, found.path[-1]
    if math.dist(start, end) < INCH / 2:
        return
    values: dict[str, Value] = {route.name: found.path}
    for parameter in option.parameters:
        if isinstance(parameter, prompts.FacingParameter):
            values[parameter.name] = around.facing(end, parameter.default)
    pick = Pick(option=option.id, values=values)
    if (preview := situation.preview(pick)).refusal:
        return
    watchers = counsel.survey(route.piece, found.path).watchers
    worth = situation.worth(preview) + _progress(situation, route.piece, start, end)
    worth += IN_COVER * (covered and found.arrives)
    if situation.activating and watchers:
        worth += A_LONE_TARGET - counsel.exposure * (len(watchers) - 1)
    elif counsel.exposure:
        worth -= 2 * counsel.exposure * max(0, len(watchers) - situation.watchers(route.piece))
    yield Plan(worth, pick, preview)


def _progress(situation: Situation, piece: str, start: Point, end: Point) -> float:
    def nearer(places: list[Point], near_enough: float) -> float:
        before, after = (min(math.dist(at, each) for each in places) for at in (start, end))
        return (max(before, near_enough) - max(after, near_enough)) / INCH

    around, worth = situation.around, 0.0
    if objectives := around.objectives:
        worth += PER_INCH_TO_AN_OBJECTIVE * nearer(objectives, 0)
    if around.enemies:
        armed = any(each.intent == "attack" and each.piece == piece for each in situation.options)
        wary = armed or situation.counsel.exposure
        worth += PER_INCH_TO_THE_ENEMY * nearer(around.enemies, FIGHTING_DISTANCE if wary else 0)
    return worth
