"""Twins in which seat 1's Camouflage Marker is a trooper, or a decoy. No question may tell."""

import pytest

from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.sequence.concealment import add_piece, set_down
from tests.games.infinity.battle import BASE, NORTH, SOUTH, move, point, skill, strike
from tests.games.infinity.campaign import Campaign
from tests.harness.twins import assert_alike


class Suspect(Campaign):
    def __init__(self, role, rule):
        super().__init__()
        self.role, self.rule, self.owner = role, rule, self.bystander()

    def _arrange(self, match):
        super()._arrange(match)
        profile = Profile("Suspect", rules=(self.rule,))
        piece = add_piece(match, match.table[self.owner], profile, self.role)
        set_down(match, piece, point((10, 15)), SOUTH, "marker", "Camouflage")
        self.marker = piece.id


@pytest.fixture
def twins():
    return Suspect("trooper", "Camouflage"), Suspect("decoy", "Decoy")


@pytest.mark.rule("n3.private-information")
def test_an_attack_on_either_warns_those_near_it(twins):
    for twin in twins:
        twin.include("Warning!")
        attacker = twin.active((10, 10), weapons=["Chain Rifle"])
        twin.reactive((16, 20), facing=NORTH)
        twin.sitting.script(20)
        twin.declare(attacker, skill("Intuitive Attack: Chain Rifle", target=[twin.marker]))
        twin.react()

    assert twins[1].asked() == "Warning!"
    assert_alike(*(twin.sitting for twin in twins), 1)


@pytest.mark.rule("n3.private-information")
@pytest.mark.parametrize("waiting", ["always", "when_possible"])
def test_either_opens_a_window_after_the_second_skill(twins, waiting):
    for twin in twins:
        walker = twin.active((10, 10))
        twin.sitting.set_waiting(1, waiting)
        twin.declare(walker, move((11, 10)))
        twin.react()
        twin.declare(walker, move((12, 10)))

    assert_alike(*(twin.sitting for twin in twins), 1)


@pytest.mark.rule("n3.private-information")
def test_either_opens_a_window_after_a_silent_attack(twins):
    for twin in twins:
        killer = twin.active((10, 10), weapons=["Knife"])
        victim = twin.reactive((10, 8), w=3, facing=NORTH)
        twin.wall((6, 12), (14, 13))
        twin.sitting.script(20)
        twin.declare(killer, move((10, 8 + BASE)))
        twin.react()
        twin.declare(killer, strike(victim))
        twin.react()

    assert_alike(*(twin.sitting for twin in twins), 1)


@pytest.mark.rule("n3.private-information")
def test_either_does_so_when_everyone_else_saw_the_attack(twins):
    for twin in twins:
        twin.troopers[0] = twin.troopers[0].changed(at=point((20, 8)), facing=180)
        killer = twin.active((10, 8 + BASE), weapons=["Knife"])
        victim = twin.reactive((10, 8), w=3, facing=NORTH)
        twin.wall((6, 12), (14, 13))
        twin.sitting.script(20)
        twin.declare(killer, strike(victim))
        twin.react()

    assert twins[0].sitting.prompt(1).reaction
    assert_alike(*(twin.sitting for twin in twins), 1)
