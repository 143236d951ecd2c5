import pytest

from enfilade.engine.errors import Refusal
from enfilade.games.star_breach.rulebook import conditions
from enfilade.games.star_breach.table import Phase
from tests.games.star_breach.enlistment import (
    FIRE,
    RIFLEMAN,
    TARGET,
    WIN_BY_4,
    bearing,
    enlisted,
    mustered,
)
from tests.games.star_breach.seance import cast, fielded, needs, profile_of, psychic, succeed
from tests.games.star_breach.skirmish import A2, A3, A, B, Skirmish, block, model
from tests.harness.sitting import choose

CAPTAIN = {"soldier": "Captain", "primary": "Bolt Rifle"}
MATE = {"soldier": "1st Mate", "primary": "Bolt Rifle"}


def officers(x, *skills):
    return [
        enlisted((10, 10), "raiders", **MATE),
        enlisted((x, 10), "raiders", **CAPTAIN, skills=skills),
    ]


@pytest.mark.rule("sb.warband.thick-as-thieves")
@pytest.mark.parametrize(
    ("x", "scenery", "terms"),
    [(22, [], {"Deadeye 1": 1}), (24, [], {}), (22, [block(15, 5, 16, 15, 4)], {})],
)
def test_the_mate_has_the_captain_s_skills_while_near_and_in_sight(x, scenery, terms):
    assert Skirmish(officers(x, "Deadeye 1"), TARGET, scenery=scenery).forecast(FIRE) == terms


@pytest.mark.rule("sb.warband.thick-as-thieves")
def test_the_mate_spreads_a_borrowed_aura_and_is_free_but_worth_twenty_five():
    table = Skirmish([*officers(22, "Ruthless Nature 1"), model((2, 10))], TARGET)
    assert "Unflinching" in conditions(table.table, table[A3])
    assert (table[A].profile.cost, table[A].profile.bounty) == (0, 25)


@pytest.mark.rule("sb.warband.thick-as-thieves", "sb.psychic.hunt")
def test_a_hunted_mate_loses_the_stealth_that_he_borrows():
    hunters = [psychic("Hunt", at=(10, 20)), model((12, 20), "Bolt Rifle")]
    table = Skirmish(hunters, officers(22, "Stealth 1"))
    shot = choose("Fire: Bolt Rifle", A2, target=[B])
    assert table.forecast(shot, 1) == {"Stealth 1": 1}
    assert succeed(table, cast("Hunt", target=[B]), 10).forecast(shot, 1) == {}


@pytest.mark.rule("sb.warband.black-market-goods")
def test_the_black_market_is_free_to_the_quick_and_sells_relics_to_the_rest():
    loot = {"primary": "Starfire Devastator", "relics": ["Service Medal"]}
    crew = {"soldier": "Crew", "primary": "Bolt Rifle", "relics": ["Armored Bracing"]}
    mech = {"soldier": "Scrap Mech", "primary": "Pulse Jezail"}
    profiles = mustered("raiders", CAPTAIN | loot, MATE, crew, mech)
    assert [each.cost for each in profiles] == [0, 0, 15, 18]
    assert profiles[3].weapons[0].damage == 5


@pytest.mark.rule("sb.warband.black-market-goods")
@pytest.mark.parametrize(
    ("both", "reason"),
    [
        ({"primary": "Pulse Rifle"}, "Pulse Rifle, and 2 have it"),
        ({"relics": ["Jetpack"]}, "Jetpack, and 2 have it"),
        ({"grenades": ["Plasma Grenade"]}, "not among the grenades"),
    ],
)
def test_the_black_market_has_one_of_everything_and_no_grenades(both, reason):
    with pytest.raises(Refusal, match=reason):
        mustered("raiders", CAPTAIN | both, MATE | both)


@pytest.mark.rule("sb.soldier.halved-damage")
@pytest.mark.parametrize(
    ("warband", "bot", "health"), [("raiders", "Scrap Bot", 6), ("resistance", "Hacked Bot", 7)]
)
def test_a_bot_halves_damage_rounding_up(warband, bot, health):
    table = Skirmish([RIFLEMAN], [enlisted((10, 30), warband, bot, primary="Bolt Rifle")])
    assert table.play(FIRE, dice=WIN_BY_4)[B].health == health


@pytest.mark.rule("sb.soldier.wandering-mage")
def test_the_wandering_mage_knows_a_whole_school_one_level_harder():
    mage = enlisted((10, 10), "raiders", "Wandering Mage", school="disorder")
    table = Skirmish([mage], [model((10, 20))])
    assert (len(table[A].profile.abilities), needs(table, cast("Decay"))) == (7, 10)


@pytest.mark.rule("sb.warband.bleeding-hearts")
@pytest.mark.parametrize(("turn", "profile"), [(2, (6, 3, 3)), (3, (5, 2, 3))])
def test_hearts_bleed_for_two_turns(turn, profile):
    recruit = enlisted((10, 10), "resistance", "New Recruit", primary="Bolt Rifle")
    assert profile_of(Skirmish([recruit], TARGET, turn=turn), A) == profile


@pytest.mark.rule("sb.warband.weapons-of-rebellion")
@pytest.mark.parametrize(
    ("gear", "price"),
    [
        ({"primary": "Bolt Rifle"}, 0),
        ({"primary": "Starfire Rifle"}, 1),
        ({"primary": "Flamethrower", "grenades": ["Plasma Grenade"]}, 3 + 2),
    ],
)
def test_a_veteran_pays_at_least_one_credit_for_a_foreign_weapon(gear, price):
    assert fielded("resistance", soldier="Veteran Rebel", **gear).cost == 14 + price


@pytest.mark.rule("sb.warband.weapons-of-rebellion")
def test_a_fighter_is_too_slow_for_foreign_grenades():
    with pytest.raises(Refusal, match="not among the grenades"):
        fielded(
            "resistance",
            soldier="Resistance Fighter",
            primary="Bolt Rifle",
            grenades=["EMP Grenade"],
        )


@pytest.mark.rule("sb.relic.token-of-the-resistance")
@pytest.mark.parametrize(("phase", "initiative"), [(Phase.ORDERS, 3), (Phase.SPECIAL, 4)])
def test_the_token_counts_in_the_special_phase(phase, initiative):
    table = Skirmish([bearing("Token of the Resistance", role="alpha")], TARGET, phase=phase)
    assert table.stats(A).initiative == initiative
