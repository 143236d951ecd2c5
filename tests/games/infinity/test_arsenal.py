"""Bots fight at close quarters with weapons dealt at random from the whole armoury."""

from functools import cached_property
from random import Random

import pytest

from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.game import GAME
from tests.games.infinity.battle import Battle
from tests.harness.sitting import Sitting


class Brawl(Battle):
    def __init__(self, seed):
        super().__init__()
        self.seed, chance = seed, Random(seed)
        weapons = iter(chance.sample(sorted(armoury()), 60))
        for x in range(10, 30, 4):
            self.wall((x, 16), (x + 2, 16.5), height=chance.choice([0.7, 3]))
            for enlist, y in (self.active, 10), (self.reactive, 22):
                marker = chance.choice(["", "", "Camouflage"])
                enlist((x, y), w=2, marker=marker, weapons=[next(weapons) for _ in range(6)])

    @cached_property
    def sitting(self):
        setting = {"seed": self.seed, "scripted": False, "paranoid": False}
        return Sitting(GAME, self.scenario.id, arrange=self._arrange, **setting)


@pytest.mark.parametrize("seed", ["a", "b"])
def test_bots_finish_a_match_with_any_weapons(seed):
    sitting = Brawl(seed).sitting

    assert sitting.play_out()
    assert list(GAME.audit(sitting.table)) == []
    sitting.check_restore()
