import pytest

from tests.games.star_breach.enlistment import BY_TWO, FIRE, RIFLEMAN
from tests.games.star_breach.seance import (
    cast,
    fielded,
    healths,
    profile_of,
    psychic,
    succeed,
    until_turn,
)
from tests.games.star_breach.skirmish import A2, A3, A, B, Skirmish, block, model, move
from tests.harness.sitting import choose

FOE = model((10, 30))


@pytest.mark.rule("sb.warband.unnatural-armor")
@pytest.mark.parametrize(("health", "armour"), [(7, 2), (6, 3)])
def test_unnatural_armor_hardens_at_three_health(health, armour):
    table = Skirmish([RIFLEMAN], [model((10, 30), rules=["Unnatural Armor"], health=health)])
    assert until_turn(table.play(FIRE, dice=BY_TWO), 3).stats(B).armour == armour


@pytest.mark.rule("sb.warband.numb")
def test_the_numb_are_neither_walking_wounded_nor_malfunctioning():
    side = [
        model((x, 10), rules=rules, health=1)
        for x, rules in ((10, ["Numb"]), (14, ["Mech", "Numb"]))
    ]
    table = Skirmish(side, [FOE])
    assert profile_of(table, A) == profile_of(table, A2) == (5, 3, 2)


@pytest.mark.rule("sb.relic.amulet-of-the-damned")
def test_the_amulet_of_the_damned_trades_health_for_initiative_until_the_turn_ends():
    table = Skirmish([model((10, 10), relics=["Amulet of the Damned"])], [FOE])
    table.play(choose("Use Amulet of the Damned", A))
    assert (table[A].health, table.stats(A).initiative) == (5, 4)
    assert (until_turn(table, 3)[A].health, table.stats(A).initiative) == (8, 3)


@pytest.mark.rule("sb.relic.pestilence-censor", "sb.relic.noxious-gas-dispenser")
@pytest.mark.parametrize("relic", ["Pestilence Censor", "Noxious Gas Dispenser"])
@pytest.mark.parametrize(("x", "left"), [(16.9, 3), (17.2, 5)])
def test_fumes_add_two_damage_within_six_inches(relic, x, left):
    table = Skirmish([RIFLEMAN, model((x, 30), relics=[relic])], [FOE])
    assert table.play(FIRE, dice=BY_TWO)[B].health == left


@pytest.mark.rule("sb.relic.corrupted-steroid-pack")
def test_corrupted_steroids_give_one_good_turn_and_then_a_down():
    table = Skirmish([model((10, 10), relics=["Corrupted Steroid Pack"])], [FOE])
    table.play(choose("Use Corrupted Steroid Pack", A), choose("Advance", A), choose("Down", A2))
    assert (profile_of(table, A), table.title) == ((7, 4, 2), "Take a special action")
    assert until_turn(table, 3).options(A) == ["Down"]
    assert "Run" in until_turn(table, 4).options(A)


@pytest.mark.rule(
    "sb.relic.tainted-opiate-pack", "sb.relic.vestibule-of-souls", "sb.relic.life-energy-capsules"
)
@pytest.mark.parametrize(
    ("relic", "health"),
    [("Tainted Opiate Pack", 3), ("Vestibule of Souls", 4), ("Life Energy Capsules", 5)],
)
def test_each_salve_restores_its_own_amount(relic, health):
    table = Skirmish([model((10, 10), relics=[relic], health=1)], [FOE])
    assert table.play(choose("Down", A), choose(f"Use {relic}", A))[A].health == health


@pytest.mark.rule("sb.warband.ethereal-presence")
def test_the_ethereal_dodge_with_movement_and_take_no_account_of_margins():
    table = Skirmish(
        [RIFLEMAN], [model((10, 30), rules=["Ethereal Presence"], m=6, a=0, down=True)]
    )
    table.play(FIRE, dice=[6, 6, 1, 1])
    assert ([(each.label, each.value) for each in table.rolls()[1].terms], table[B].health) == (
        [("Movement", 6)],
        4,
    )


@pytest.mark.rule("sb.warband.soul-leech")
def test_soul_leeches_feed_on_a_death_within_six_inches_and_never_limp():
    leeches = [model((x, 30), rules=["Soul Leech"], health=1) for x in (16.9, 2.8)]
    table = Skirmish([RIFLEMAN, *leeches], [model((10, 30), health=1), model((40, 5))])
    assert (healths(table.play(FIRE, dice=BY_TWO), A2, A3), table.stats(A3).move) == ([3, 1], 5)


@pytest.mark.rule("sb.soldier.random-stats")
@pytest.mark.parametrize(("face", "value"), [(2, 2), (3, 4), (5, 6)])
def test_random_stats_are_rolled_each_turn(face, value):
    chaos = model((10, 10), rules=["Chaotic"], m=0, i=0)
    table = Skirmish([chaos, model((14, 10), rules=["Shifting"], i=0)], [FOE])
    table.play(*(choose("Down", each) for each in (A, A2)))
    table.play(choose("Down", A3), dice=[face, face])
    assert (profile_of(table, A), profile_of(table, A2)) == ((value, value, 2), (5, value, 2))


@pytest.mark.rule("sb.relic.wings", "sb.relic.jet-wings")
@pytest.mark.parametrize("relic", ["Wings", "Jet-Wings"])
def test_wings_carry_a_soldier_further_and_over_walls(relic):
    table = Skirmish([model((10, 10), relics=[relic])], [FOE], scenery=[block(5, 12, 15, 13, 5)])
    assert not table.refusal(move("Advance", A, (10, 10), (10, 16)))


@pytest.mark.rule("sb.relic.ruby-moonstone", "sb.relic.emerald-sunstone")
def test_stones_add_health():
    champion = fielded("abaddon", soldier="Champion of Horror", relics=["Ruby Moonstone"])
    squire = fielded("lorani", soldier="Squire", relics=["Emerald Sunstone"])
    assert (champion.health, squire.health) == (12, 11)


@pytest.mark.rule("sb.relic.onyx-moonstone", "sb.relic.sapphire-sunstone")
@pytest.mark.parametrize(
    ("defence", "relic"), [("Counter", "Onyx Moonstone"), ("Block", "Sapphire Sunstone")]
)
def test_a_stone_helps_one_defence(defence, relic):
    warder = psychic(at=(10, 20), order=None, relics=["Onyx Moonstone", "Sapphire Sunstone"])
    table = Skirmish([psychic("Decay")], [warder]).play(
        cast("Decay"), choose(defence, B), dice=[6] * 4
    )
    assert table.terms(1) == {relic: 1}


@pytest.mark.rule("sb.relic.amethyst-moonstone", "sb.relic.amulet-of-the-path")
@pytest.mark.parametrize("relic", ["Amethyst Moonstone", "Amulet of The Path"])
def test_a_focus_lowers_power_levels(relic):
    assert succeed(
        Skirmish([psychic("Decay", relics=[relic])], [model((10, 20))]), cast("Decay"), 8
    )[B].hurt


@pytest.mark.rule("sb.relic.black-mirror")
def test_the_black_mirror_reflects_one_hit_against_the_enemys_own_armour():
    side = [model((10, 10), "Bolt Rifle", a=1), model((12, 10), "Bolt Rifle")]
    table = Skirmish(side, [model((10, 30), relics=["Black Mirror"])])
    table.play(FIRE, choose("Reflect", target=[A]), choose("Fire: Bolt Rifle", A2), dice=BY_TWO * 2)
    assert healths(table, A, A2, B) == [4, 8, 2]
