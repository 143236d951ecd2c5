"""Moves where acting in sight draws fire: to lone targets and to objectives, and back to cover."""

import math
from collections.abc import Iterator

from enfilade.bots.tactician.scenery import body
from enfilade.bots.tactician.situation import Plan, Situation
from enfilade.geometry import INCH
from enfilade_protocol.base import Point
from enfilade_protocol.prompts import FacingParameter, Option, PathParameter, Pick, Value
from enfilade_protocol.sight import Goal
from enfilade_protocol.views import PieceView

MOST_STALKERS = 4
MOST_RUNNERS = 2
MOST_ROUTES = 2

A_SHOT = 0.45
"""At close range. Half of it is left at `LONG_RANGE`."""
LONG_RANGE = 24 * INCH
WATCHED = 0.12
"""What it costs to stop in an enemy's sight."""
PER_INCH_TO_THE_ENEMY = 0.004
FIGHTING_DISTANCE = 12 * INCH
A_HEAD_START = 6 * INCH
"""Added to the way to every goal, for the work that waits there."""


def stalks(situation: Situation) -> Iterator[Plan]:
    """The moves of a few pieces drawn by lot, and of those with most to gain at a goal."""
    plainest_last = sorted(situation.moves, key=lambda way: -len(way[0].id))
    ways = {route.piece: (option, route) for option, route in plainest_last}
    stalkers = [_Stalker(situation, *way) for way in ways.values()]
    for stalker in situation.chance.sample(stalkers, min(len(stalkers), MOST_STALKERS)):
        yield from stalker.manoeuvres()
    errands = [(stalker, goal) for stalker in stalkers for goal in stalker.goals()]
    errands.sort(key=lambda each: -each[0].per_length(each[1]))
    for stalker, goal in errands[:MOST_RUNNERS]:
        yield from stalker.towards(goal)


class _Stalker:
    def __init__(self, situation: Situation, option: Option, route: PathParameter) -> None:
        self.situation = situation
        self.option = option
        self.route = route
        self.piece = situation.around.pieces[route.piece]
        self.moves = 2 if situation.activating else 1
        """How often it can still move in this go."""

    def goals(self) -> Iterator[Goal]:
        """Those that it has yet to reach. One that holds a post leaves it for no other."""
        goals = self.situation.goals(self.piece.id)
        reached = [each for each in goals if math.dist(self.route.start, each.at) <= each.within]
        holding = any(each.kind == "post" for each in reached)
        return (g for g in goals if g not in reached and not (holding and g.kind == "post"))

    def per_length(self, goal: Goal) -> float:
        """A goal's worth, spread over the way to it."""
        way = math.dist(self.route.start, goal.at) - goal.within + A_HEAD_START
        return self.situation.stakes.of_points(goal.points) / way

    def towards(self, goal: Goal) -> Iterator[Plan]:
        yield from self._plan([goal.at], self.moves * self.per_length(goal))

    def manoeuvres(self) -> Iterator[Plan]:
        start, limit, scenery = self.route.start, self.route.limit, self.situation.scenery
        if not (enemy := self.situation.around.nearest_enemy(start)):
            return
        model = body(self.piece, start)
        spots = scenery.shelters(model, limit, enemy) + scenery.ring(model, limit * 0.95, enemy, 8)
        spots.sort(key=lambda at: -self._worth(at, self._in_sight(at)))
        ways = [[aim] for aim in (*spots[:MOST_ROUTES], enemy)]
        if self.situation.activating and not self._in_sight(start):
            peeks = (at for at in scenery.ring(model, limit * 0.48, enemy, 8) if self._in_sight(at))
            best = sorted(peeks, key=lambda at: -self._worth(at, self._in_sight(at)))
            ways += [[at, start] for at in best[:1]]
        for way in ways:
            yield from self._plan(way)

    def _plan(self, way: list[Point], per_length: float = 0) -> Iterator[Plan]:
        situation, route = self.situation, self.route
        found = situation.counsel.route(situation.index, self.option.id, route.name, way)
        end = found.path[-1]
        if found.length < INCH / 4:
            return
        values: dict[str, Value] = {route.name: found.path}
        for parameter in self.option.parameters:
            if isinstance(parameter, FacingParameter):
                values[parameter.name] = situation.around.facing(end, parameter.default)
        pick = Pick(option=self.option.id, values=values)
        if (preview := situation.preview(pick)).refusal:
            return
        sight = situation.counsel.survey(self.piece.id, found.path)
        watchers = {each.piece for each in sight.watchers}
        seen = [foe for foe in situation.around.foes if foe.id in watchers]
        worth = self._worth(end, seen) + situation.worth(preview) + per_length * found.length
        yield Plan(worth - self._unease(route.start), pick, preview)

    def _worth(self, at: Point, seen: list[PieceView]) -> float:
        """Of a move that ends there, and is `seen` by these on its way."""
        situation = self.situation
        if situation.activating:
            shots = (self._shot(at, foe) for foe in seen)
            worth = max(shots, default=0) - situation.exposure_of(self.piece, at, seen, 0.6)
        else:
            answered = situation.watchers(self.piece.id)
            fresh = [foe for foe in seen if foe not in answered]
            worth = -2 * situation.exposure_of(self.piece, at, fresh, 0)
        return worth + self._unease(at) + self._approach(at)

    def _shot(self, at: Point, foe: PieceView) -> float:
        fading = 1 + (math.dist(at, body(foe).at) / LONG_RANGE) ** 4
        return A_SHOT / fading * (not foe.concealed) * min(1, self.situation.stakes.of_piece(foe))

    def _unease(self, at: Point) -> float:
        """Of waiting there for the enemy's turn. It is never above nothing."""
        foes = map(body, self._in_sight(at))
        return -WATCHED * min(2, self.situation.scenery.openness(body(self.piece, at), foes))

    def _approach(self, at: Point) -> float:
        def gap(place: Point) -> float:
            gaps = (math.dist(place, body(foe).at) for foe in self.situation.around.foes)
            return max(FIGHTING_DISTANCE, min(gaps, default=0))

        return PER_INCH_TO_THE_ENEMY * (gap(self.route.start) - gap(at)) / INCH

    def _in_sight(self, at: Point) -> list[PieceView]:
        return self.situation.in_sight(body(self.piece, at))
