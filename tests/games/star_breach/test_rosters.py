from random import Random

import pytest

from enfilade.engine.errors import Refusal
from enfilade.engine.state import Setup
from enfilade.games.star_breach.catalogue import ready_rosters, warband_lists
from enfilade.games.star_breach.drafting import draft
from enfilade.games.star_breach.rosters import muster, review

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


@pytest.mark.rule("sb.weapon-slots")
def test_of_two_ranged_weapons_the_dearer_is_the_primary():
    (alpha,) = legion(SERGEANT | {"secondary": "Flamethrower"})
    assert [weapon.name for weapon in alpha.weapons] == ["Flamethrower", "Bolt Rifle"]


@pytest.mark.rule("sb.roster-limits", "sb.mechs")
@pytest.mark.parametrize(
    ("soldiers", "limit", "reason"),
    [
        ([ENGINEER], 120, "exactly one Alpha"),
        ([SERGEANT, *[{"soldier": "Private", "primary": "Bolt Rifle"}] * 6], 40, "costs 48"),
        ([SERGEANT, ENGINEER, ENGINEER], 60, "their limit is 24"),
        ([SERGEANT, *[{"soldier": "Medic"}] * 2], 120, "only one Medic"),
        ([SERGEANT | {"primary": "Ion Cannon"}], 120, "not among the primary weapons"),
        ([SERGEANT, SERGEANT | {"soldier": "Assault Mech"}], 120, "not among the primary weapons"),
        ([SERGEANT | {"relics": ["Jetpack"] * 3}], 120, "may choose 2"),
        ([SERGEANT | {"skills": ["Inspiring Presence 2"]}], 120, "needs Inspiring Presence 1"),
        ([{"soldier": "Sergeant"}], 120, "needs a primary"),
        ([SERGEANT | {"hat": "tall"}], 120, "hat"),
    ],
)
def test_an_illegal_roster_is_refused_with_its_reason(soldiers, limit, reason):
    with pytest.raises(Refusal, match=reason):
        legion(*soldiers, limit=limit)


def test_a_review_gives_every_fault_at_once_and_the_cost_of_all_that_is_sound():
    gear = {"secondary": "Power Saber", "grenades": ["Egg"], "skills": ["Inspiring Presence 2"]}
    soldiers = [
        SERGEANT | gear,
        ENGINEER,
        ENGINEER,
        *[{"soldier": "Medic"}] * 2,
        {"soldier": "Cook"},
    ]
    found = review({"name": "Mine", "warband": "legion", "credits": 40, "soldiers": soldiers})

    expected = "'Egg'", "needs Inspiring", "6 (Cook)", "only one Medic", "costs 53", "cost 50"
    assert all(words in fault for words, fault in zip(expected, found.faults, strict=True))
    assert [(each.spent, each.limit) for each in found.totals] == [(53, 40), (50, 16)]


def test_a_review_names_each_malformed_field():
    faults = review(
        {"name": "", "warband": "legion", "soldiers": [SERGEANT, {"soldier": 7}]}
    ).faults
    assert [fault.split(":")[0].split()[-1] for fault in faults] == ["name", "soldiers.2.soldier"]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_drafts_are_legal_and_come_from_many_warbands(players):
    setup, chance = Setup("star-breach", "battle", players, 0), Random(players)
    drafts = [draft(setup, chance) for _ in range(30)]
    assert [review(each).faults for each in drafts] == [()] * len(drafts)
    assert len({each["warband"] for each in drafts}) > len(warband_lists()) // 2


def test_credits_may_be_written_as_text():
    found = review({"name": "Mine", "warband": "legion", "credits": "40", "soldiers": [SERGEANT]})
    assert (found.faults, found.totals[0].limit) == ((), 40)


def test_an_empty_roster_lacks_only_its_alpha():
    assert review({"name": "New", "warband": "legion"}).faults == (
        "A warband needs exactly one Alpha, not 0.",
    )
