import pytest

from tests.games.infinity.battle import skill
from tests.games.infinity.infowar import STANDARD, needed
from tests.games.infinity.muster import Muster, spot, where

DROP_ZONE = (24, 30)


@pytest.fixture
def battle():
    return Muster("standard")


def stage(battle, allied_hackers=1):
    hackers = [
        battle.active((30 + 3 * n, 2), equipment=[STANDARD], cost=100)
        for n in range(allied_hackers)
    ]
    enemy = battle.reactive((30, 46), facing=90, equipment=[STANDARD], cost=100)
    jumper = battle.active((10, 2), skills=["Combat Jump"])
    battle.begin()
    return hackers, jumper, enemy


def jump(battle, jumper, dice, aros=None):
    battle.sitting.script(*dice)
    battle.take("Combat Jump", jumper, spots=[spot(jumper, DROP_ZONE)])
    battle.react(aros)
    battle.settle()
    return where(battle[jumper]) == DROP_ZONE


@pytest.mark.rule("n3.program.controlled-jump")
def test_controlled_jump_gives_3_once_and_for_one_turn(battle):
    hackers, jumper, _ = stage(battle, allied_hackers=2)
    for hacker in hackers:
        battle.order(hacker, skill("Controlled Jump"))

    assert jump(battle, jumper, [13])
    assert needed(battle, jumper) == 13
    battle.end_turn()
    assert not battle[hackers[0]].states


@pytest.mark.rule("n3.program.hack-transport-aircraft")
@pytest.mark.parametrize(("dice", "lands"), [([4, 5, 1], False), ([5, 5], True), ([4, 7], True)])
def test_a_hacker_that_wins_from_anywhere_disperses_a_jump(battle, dice, lands):
    _, jumper, enemy = stage(battle)
    aros = {enemy: skill("Hack Transport Aircraft against Trooper B")}

    assert jump(battle, jumper, dice, aros) == lands
    assert needed(battle, enemy) == 6
