import pytest

from enfilade.games.infinity.rosters import review


def faults(hounds=3, controller_group=1, drifters=1):
    troopers = [
        {"unit": "Drifter", "option": "Lieutenant"},
        {"unit": "Drifter", "option": "Rifle", "count": drifters},
        {"unit": "Ash Hound", "count": hounds},
        {"unit": "Houndmaster", "group": controller_group},
    ]
    return " ".join(review({"faction": "Ashfall Free Companies", "troopers": troopers}).faults)


@pytest.mark.rule("n3.antipode", "n3.antipode-control-device")
def test_a_pack_needs_three_members_and_a_controller_in_its_group():
    assert not faults()
    assert "2 of the 3 Antipodes" in faults(hounds=2)
    assert "needs an Antipode Control Device" in faults(controller_group=2)


@pytest.mark.rule("n3.antipode")
def test_a_pack_takes_one_place_in_its_combat_group():
    assert not faults(drifters=7)
    assert "has 11 troopers" in faults(drifters=8)
