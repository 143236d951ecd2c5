"""Twins for the secrets that gear and resilience keep."""

import pytest

from tests.games.infinity.battle import NORTH, shoot
from tests.games.infinity.campaign import Campaign
from tests.games.infinity.test_mission_twins import play_a_round, sides
from tests.harness.twins import assert_alike, assert_same_story

ARMOUR, MIMETISM, MOTORCYCLE, ODD = 1, 9, 18, 19


@pytest.mark.rule("n3.private-information", "n3.booty")
@pytest.mark.parametrize("prize", [ARMOUR, MIMETISM, ODD])
def test_a_marker_s_booty_shows_in_nothing(prize):
    twins = sides(), sides()
    twins[0].active((10, 2), skills=["Camouflage", "Booty L2"])
    twins[1].active((10, 2), skills=["Camouflage"])
    twins[0].sitting.script(prize, secret_to=0)

    play_a_round(twins)


@pytest.mark.rule("n3.private-information", "n3.booty")
def test_a_hidden_trooper_s_motorcycle_shows_in_nothing_though_it_lacks_room():
    twins = sides(), sides()
    rider = twins[0].active((31.1, 2), skills=["TO Camouflage", "Booty L2"])
    twins[0].sitting.script(MOTORCYCLE, secret_to=0)

    play_a_round(twins)
    assert (twins[0][rider].presence, twins[0][rider].profile.s) == ("hidden", 4)


def haunted(*, leads, cube=True):
    """Seat 1's ghost is shot dead, and passes to the marker if that has a Cube."""
    battle = Campaign()
    shooter = battle.active((10, 10))
    battle.active((50, 10))
    battle.bystander()
    ghost = battle.reactive((10, 20), skills=["Ghost: Mnemonica"], wip=16, leads=leads)
    battle.reactive((70, 90), facing=NORTH, marker="Camouflage", cube=cube)
    battle.sitting.script(5, 5, 20, 1, 1)
    battle.declare(shooter, shoot(ghost))
    battle.react()
    battle.sitting.accept_default(0)
    return battle


@pytest.mark.rule("n3.private-information", "n3.ghost-mnemonica")
def test_a_transfer_does_not_tell_whether_the_command_went_with_it():
    twins = haunted(leads=True), haunted(leads=False)
    sittings = [twin.sitting for twin in twins]
    assert_alike(*sittings, 1)

    for twin in twins:
        twin.take("Transfer", twin.troopers[-1].id)

    assert_alike(*sittings, 1)
    assert_same_story(*sittings, 1)


@pytest.mark.rule("n3.private-information", "n3.ghost-mnemonica")
def test_a_ghost_that_stays_does_not_tell_whether_a_marker_has_a_cube():
    twins = haunted(leads=False), haunted(leads=False, cube=False)
    sittings = [twin.sitting for twin in twins]
    assert_alike(*sittings, 1)

    for twin in twins:
        twin.take("Do not transfer")

    assert_alike(*sittings, 1)
    assert_same_story(*sittings, 1)
