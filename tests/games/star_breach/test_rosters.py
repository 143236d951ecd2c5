import pytest

from enfilade.engine.errors import Refusal
from enfilade.games.star_breach.catalogue import ready_rosters
from enfilade.games.star_breach.rosters import muster

SERGEANT = {"soldier": "Sergeant", "primary": "Bolt Rifle"}
ENGINEER = {"soldier": "Engineer", "primary": "Flamethrower"}


def legion(*soldiers, limit=120):
    return muster({"name": "Mine", "warband": "legion", "soldiers": soldiers}, limit).profiles


@pytest.mark.parametrize("force", ready_rosters())
def test_every_ready_made_warband_spends_its_credits_exactly(force):
    credits_ = ready_rosters()[force][0].credits
    assert sum(profile.cost for profile in muster(force, credits_).profiles) == credits_


def test_costs_count_paid_gear_and_an_alpha_is_worth_fifty_five_more():
    gear = {"secondary": " power  SABER", "grenades": ["Frag Grenade"] * 2, "relics": ["Jetpack"]}
    alpha, engineer = legion(SERGEANT | gear | {"skills": ["Deadeye 1", "Tough Skin"]}, ENGINEER)
    assert (alpha.cost, alpha.bounty, engineer.cost) == (3 + 2 + 3, 63, 15)


@pytest.mark.rule("sb.weapon-slots")
def test_a_ranged_weapon_is_the_primary():
    (alpha,) = legion(SERGEANT | {"primary": "Power Saber", "secondary": "Bolt Pistol"})
    assert [weapon.name for weapon in alpha.weapons] == ["Bolt Pistol", "Power Saber"]


@pytest.mark.rule("sb.roster-limits")
@pytest.mark.parametrize(
    ("soldiers", "limit", "reason"),
    [
        ([ENGINEER], 120, "exactly one Alpha"),
        ([SERGEANT, *[{"soldier": "Private", "primary": "Bolt Rifle"}] * 6], 40, "costs 48"),
        ([SERGEANT, ENGINEER, ENGINEER], 60, "their limit is 24"),
        ([SERGEANT, *[{"soldier": "Medic"}] * 2], 120, "only one Medic"),
        ([SERGEANT | {"primary": "Ion Cannon"}], 120, "not among the primary weapons"),
        ([SERGEANT | {"relics": ["Jetpack"] * 3}], 120, "may choose 2"),
        ([SERGEANT | {"skills": ["Inspiring Presence 2"]}], 120, "needs Inspiring Presence 1"),
        ([{"soldier": "Sergeant"}], 120, "needs a primary"),
        ([SERGEANT | {"hat": "tall"}], 120, "hat"),
    ],
)
def test_an_illegal_roster_is_refused_with_its_reason(soldiers, limit, reason):
    with pytest.raises(Refusal, match=reason):
        legion(*soldiers, limit=limit)
