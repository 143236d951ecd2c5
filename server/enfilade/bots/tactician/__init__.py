"""The `tactician` bot. It knows no game: it steers by the odds and sight lines that any player
may ask for, and values everything in expected casualties."""

from random import Random

from enfilade.bots.bot import Counsel
from enfilade.bots.surroundings import Surroundings
from enfilade.bots.tactician.manoeuvres import manoeuvres
from enfilade.bots.tactician.situation import Plan, Situation
from enfilade.bots.tactician.strikes import strikes
from enfilade_protocol.prompts import Pick


def play_tactically(counsel: Counsel, chance: Random) -> tuple[Pick, ...]:
    around = Surroundings(counsel.view, counsel.prompt.seat)
    questions = range(len(counsel.prompt.questions))
    return tuple(_best(Situation(counsel, around, index, chance)).pick for index in questions)


def _best(situation: Situation) -> Plan:
    plans = [situation.standing_pat(), *strikes(situation)]
    good_enough = GOOD_ENOUGH + situation.counsel.exposure
    if not situation.reacting and max(plan.worth for plan in plans) < good_enough:
        plans += manoeuvres(situation)
    return max(plans, key=lambda plan: plan.worth)


GOOD_ENOUGH = 0.12
"""A plan that is worth this much more than an enemy's answer is not weighed against moving."""
