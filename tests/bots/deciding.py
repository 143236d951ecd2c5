"""Asking the tactician what it would do, and letting it."""

from random import Random

from enfilade.bots.bot import Counsel, play
from enfilade.bots.surroundings import Surroundings
from enfilade.bots.tactician import play_tactically
from enfilade.bots.tactician.situation import Situation


def choice(sitting, seat=0):
    """The option that it takes, and its values."""
    counsel = Counsel(sitting.referee, sitting.prompt(seat))
    (pick,) = play_tactically(counsel, Random(0))
    options = counsel.prompt.questions[0].options
    return next(each for each in options if each.id == pick.option), pick.values


def decide(sitting, seat=0):
    option, values = choice(sitting, seat)
    return option.label, values


def situation_in(sitting):
    counsel = Counsel(sitting.referee, sitting.prompt(0))
    return Situation(counsel, Surroundings(counsel.view, 0), 0, Random(0))


def act(sitting, seat=0):
    prompt = sitting.prompt(seat)
    sitting.keep(play(sitting.referee, prompt, play_tactically, Random(prompt.id)))


def until_it_has_gone(game, piece):
    game.script(*[1] * 20)
    while not game[piece].orders:
        act(game)
