"""Twins in which seat 1's Camouflage Marker is a trooper, a decoy or a mine. Nothing may tell."""

import pytest

from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.sequence.concealment import add_piece, set_down
from enfilade.games.infinity.special.mines import lay
from tests.games.infinity.battle import BASE, NORTH, SOUTH, discover, move, point, skill, strike
from tests.games.infinity.campaign import Campaign
from tests.harness.twins import assert_alike


class Suspect(Campaign):
    """A marker with a trooper, a decoy or the named mine under it. Its owner is far away."""

    def __init__(self, contents, at=(10, 15)):
        super().__init__()
        self.contents, self.at = contents, point(at)
        self.owner = self.bystander(marker="Camouflage")

    @property
    def marker(self):
        return self.sitting.table.pieces(1)[-1].id

    def _arrange(self, match):
        super()._arrange(match)
        if rule := {"trooper": "Camouflage", "decoy": "Decoy"}.get(self.contents):
            profile = Profile("Suspect", rules=(rule,))
            piece = add_piece(match, match.table[self.owner], profile, self.contents)
            set_down(match, piece, self.at, SOUTH, "marker", "Camouflage")
        else:
            lay(match, self.owner, armoury()[self.contents].modes[0], self.at)


@pytest.fixture
def twins():
    return Suspect("trooper"), Suspect("decoy")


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


@pytest.mark.rule("n3.private-information", "n3.ambush-camouflage")
@pytest.mark.parametrize("waiting", ["always", "when_possible"])
@pytest.mark.parametrize("contents", ["decoy", "trooper", "Monofilament Mines"])
def test_a_mine_is_one_more_marker_until_it_goes_off(contents, waiting):
    twins = [Suspect(each, (10, 24)) for each in ("Anti-Personnel Mines", contents)]
    for twin in twins:
        twin.scout = twin.active((10, 10))
        twin.active((14, 10))
        twin.sitting.set_waiting(1, waiting)

    for step in (move((10, 13)), None):
        for twin in twins:
            twin.order(twin.scout, step or discover(twin.marker), dice=[] if step else [20])
        assert_alike(twins[0].sitting, twins[1].sitting, 1)

    assert twins[0].sitting.heard(0) == twins[1].sitting.heard(0)
