from dataclasses import replace
from random import Random

import pytest

from enfilade.bots.bot import Counsel
from enfilade.bots.simulation import simulate
from enfilade.bots.tactician import play_tactically
from enfilade.engine.asking import plain_option
from enfilade.engine.state import Setup
from enfilade.games import find_game
from enfilade_protocol.prompts import Odds, Preview
from tests.harness.duel import DUEL, enter
from tests.harness.sitting import Sitting


def risking(label, intent, kills, dies):
    odds = (
        Odds(label="The other Champion falls", chance=kills, wanted=True),
        Odds(label="This Champion falls", chance=dies, wanted=False),
    )
    return replace(plain_option(label, intent, None), preview=lambda _: Preview(odds=odds))


@pytest.mark.parametrize(("kills", "expected"), [(0.6, "shoot"), (0.1, "dodge")])
def test_it_shoots_back_only_when_the_odds_beat_a_dodge(kills, expected):
    options = [
        risking("Shoot", "attack", kills, 0.5),
        risking("Dodge", "defend", 0, 0.2),
        risking("Stand", "pass", 0, 0.8),
    ]

    def react(match):
        yield from match.choose(0, "React", options, reaction=True)

    duel = Sitting(replace(DUEL, next_step=lambda table: react if table.round else enter))
    (pick,) = play_tactically(Counsel(duel.referee, duel.prompt(0)), Random(0))

    assert pick.option == expected


@pytest.mark.parametrize(
    ("game", "scenario"), [("infinity-n3", "skirmish"), ("star-breach", "fight-to-the-center")]
)
def test_it_plays_a_whole_match_of_each_game(game, scenario):
    played = simulate(find_game(game), Setup(game, scenario, 2, 0), ["tactician", "random"], "0")

    assert played.result.scores[0].total > 0
