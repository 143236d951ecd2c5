"""The `random` bot. It knows no game: it leans towards attacks, and walks towards the enemy."""

import math
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import assert_never

from enfilade.bots.bot import Counsel
from enfilade.bots.surroundings import Surroundings
from enfilade_protocol import prompts
from enfilade_protocol.base import Point
from enfilade_protocol.prompts import Intent, Option, Pick, Question, Spot, Value

APPETITE: dict[Intent, float] = {"attack": 12, "move": 5, "support": 2, "defend": 1, "pass": 0.1}
MOST_OPTIONS_TRIED = 6


def play_at_random(counsel: Counsel, chance: Random) -> tuple[Pick, ...]:
    player = _RandomPlayer(counsel, chance)
    return tuple(player.pick(*numbered) for numbered in enumerate(counsel.prompt.questions))


class _RandomPlayer:
    def __init__(self, counsel: Counsel, chance: Random) -> None:
        self.counsel = counsel
        self.chance = chance
        self.around = Surroundings(counsel.view, counsel.prompt.seat)

    def pick(self, index: int, question: Question) -> Pick:
        for option in self._by_appetite(question)[:MOST_OPTIONS_TRIED]:
            for pick in self._attempts(index, option):
                if not option.parameters or not self.counsel.preview(index, pick).refusal:
                    return pick
        return Pick(option=question.default)

    def _by_appetite(self, question: Question) -> list[Option]:
        """A weighted shuffle, in which the options of one intent share that intent's weight."""
        options = [option for option in question.options if not option.barred]
        sharing = Counter(option.intent for option in options)
        return sorted(
            options,
            key=lambda each: self.chance.expovariate(APPETITE[each.intent] / sharing[each.intent]),
        )

    def _attempts(self, index: int, option: Option) -> Iterator[Pick]:
        """Every value at random, then half of them, then the defaults."""
        for boldness in (1, 0.5):
            values: dict[str, Value] = {}
            origin = self.around.places.get(option.piece or "")
            for parameter in option.parameters:
                if self.chance.random() >= boldness:
                    continue
                if isinstance(parameter, prompts.PathParameter):
                    goal = [self._goal(parameter.start)]
                    path = self.counsel.route(index, option.id, parameter.name, goal).path
                    values[parameter.name], origin = path, path[-1]
                else:
                    values[parameter.name] = self._value(parameter, origin)
            yield Pick(option=option.id, values=values)
        yield Pick(option=option.id)

    def _value(self, parameter: prompts.AnyParameter, origin: Point | None) -> Value:
        chance = self.chance
        match parameter:
            case prompts.ChoiceParameter(alternatives=alternatives):
                return chance.choice(alternatives).id
            case prompts.PiecesParameter(candidates=candidates, least=least, most=most):
                count = chance.randint(least, min(most, len(candidates)))
                return tuple(chance.sample(candidates, count))
            case prompts.SplitParameter(candidates=candidates, total=total):
                return dict(Counter(chance.choices(candidates, k=total)))
            case prompts.PointParameter() | prompts.TemplateParameter():
                return self._aim(parameter)
            case prompts.FacingParameter(piece=piece, default=default):
                return self.around.facing(origin or self.around.places.get(piece), default)
            case prompts.PlacementParameter(pieces=pieces, default=spots):
                return tuple(map(self._spot, pieces, spots))
            case prompts.NumberParameter(least=least, most=most):
                return chance.randint(least, most)
            case prompts.PathParameter(default=path):
                return path
            case _:
                assert_never(parameter)

    def _goal(self, start: Point) -> Point:
        """Mostly the nearest enemy; now and then a casualty, an objective, or anywhere."""
        whim = self.chance.random()
        if whim < 0.12 and self.around.fallen:
            return min(self.around.fallen, key=lambda each: math.dist(start, each))
        if whim < 0.75 and (enemy := self.around.nearest_enemy(start)):
            return enemy
        objectives = self.around.objectives
        if whim < 0.9 and objectives:
            return min(objectives, key=lambda each: math.dist(start, each))
        table = self.around.table
        return self.chance.randrange(table.width), self.chance.randrange(table.depth), 0

    def _aim(self, parameter: prompts.PointParameter | prompts.TemplateParameter) -> Point:
        if isinstance(parameter, prompts.PointParameter) and parameter.along:
            return self.chance.choice(parameter.along)
        enemy = parameter.origin and self.around.nearest_enemy(parameter.origin)
        return enemy if enemy and self.chance.random() < 0.5 else parameter.default

    def _spot(self, piece: prompts.Placeable, spot: Spot) -> Spot:
        mode = self.chance.choice(piece.modes).id if piece.modes else None
        return spot.model_copy(update={"mode": mode})
