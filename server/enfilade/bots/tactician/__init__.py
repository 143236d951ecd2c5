"""The `tactician` bot. It knows no game: it steers by the odds, sight lines and prospects that any
player may ask for, and values everything in expected casualties."""

from collections.abc import Iterator
from random import Random

from enfilade.bots.bot import Counsel
from enfilade.bots.surroundings import Surroundings
from enfilade.bots.tactician.activation import activations, responses
from enfilade.bots.tactician.deployment import arrivals, arrive, choose_zone, deploy
from enfilade.bots.tactician.situation import Plan, Situation
from enfilade.bots.tactician.stalking import stalks
from enfilade.bots.tactician.strikes import strikes
from enfilade_protocol.prompts import ChoiceParameter, Pick, PlacementParameter, PointParameter

GOOD_ENOUGH = 0.45
"""A strike that gains this much is not weighed against moving."""


def play_tactically(counsel: Counsel, chance: Random) -> tuple[Pick, ...]:
    around = Surroundings(counsel.view, counsel.prompt.seat)
    questions = range(len(counsel.prompt.questions))
    return tuple(_pick(Situation(counsel, around, index, chance)) for index in questions)


def _pick(situation: Situation) -> Pick:
    for parameter in situation.default.parameters:
        if isinstance(parameter, PlacementParameter):
            return deploy(situation, situation.default, parameter)
        if not _has_yet_to_arrive(situation):
            continue
        if isinstance(parameter, PointParameter) and parameter.along:
            return arrive(situation, parameter)
        if isinstance(parameter, ChoiceParameter) and parameter.alternatives[0].polygon:
            return choose_zone(situation, parameter)
    plans = _under_fire(situation) if situation.counsel.exposure else _taking_turns(situation)
    return max(plans, key=lambda plan: plan.worth).pick


def _has_yet_to_arrive(situation: Situation) -> bool:
    return situation.default.intent == "move" and not situation.around.own


def _under_fire(situation: Situation) -> Iterator[Plan]:
    """In a game where all who see a piece act may answer it."""
    plans = [situation.standing_pat(), *strikes(situation, situation.options), *arrivals(situation)]
    yield from plans
    gain = max(plan.worth for plan in plans) - plans[0].worth
    if gain < GOOD_ENOUGH and not situation.reacting:
        yield from stalks(situation)


def _taking_turns(situation: Situation) -> list[Plan]:
    """In a game where pieces act one by one, mostly unanswered."""
    if situation.moves and (plans := activations(situation)):
        return plans
    return [situation.standing_pat(), *responses(situation)]
