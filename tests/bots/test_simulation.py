from dataclasses import replace

import pytest

from enfilade.bots.simulation import BrokenMatch, simulate
from enfilade.engine.state import Setup
from enfilade_protocol.prompts import Pick
from tests.harness.duel import DUEL

SETUP = Setup("duel", "bout", 2, 0)
BOTS = ["random", "random"]


def test_a_broken_invariant_stops_the_match_and_names_its_seed():
    strict = replace(DUEL, audit=lambda table: ["Somebody scored."] * any(table.points))

    with pytest.raises(BrokenMatch, match=r"seed 5.*Somebody scored"):
        simulate(strict, SETUP, BOTS, "5")


def test_a_bot_that_answers_nonsense_gets_the_default_and_stalls_nothing():
    def babble(counsel, chance):
        return (Pick(option="nonsense"),)

    assert simulate(DUEL, SETUP, BOTS, "0", find_bot=lambda _: babble).result.scores
