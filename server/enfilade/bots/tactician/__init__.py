"""The `tactician` bot. It knows no game: it steers by the odds, sight lines and prospects that any
player may ask for, and values everything in expected casualties."""

from random import Random

from enfilade.bots.bot import Counsel
from enfilade.bots.surroundings import Surroundings
from enfilade.bots.tactician.activation import activations
from enfilade.bots.tactician.situation import Plan, Situation
from enfilade.bots.tactician.stalking import stalks
from enfilade.bots.tactician.strikes import strikes
from enfilade_protocol.prompts import Pick

GOOD_ENOUGH = 0.12
"""A plan that is worth this much more than an enemy's answer is not weighed against moving."""


def play_tactically(counsel: Counsel, chance: Random) -> tuple[Pick, ...]:
    around = Surroundings(counsel.view, counsel.prompt.seat)
    questions = range(len(counsel.prompt.questions))
    return tuple(_best(Situation(counsel, around, index, chance)).pick for index in questions)


def _best(situation: Situation) -> Plan:
    exposure = situation.counsel.exposure
    movers = {route.piece for _, route in situation.moves}

    if not exposure and movers and (plans := list(activations(situation))):
        return max(plans, key=lambda plan: plan.worth)
    plans = [situation.standing_pat(), *strikes(situation, situation.options)]
    if (
        exposure
        and not situation.reacting
        and max(plan.worth for plan in plans) < GOOD_ENOUGH + exposure
    ):
        plans += stalks(situation)
    return max(plans, key=lambda plan: plan.worth)
