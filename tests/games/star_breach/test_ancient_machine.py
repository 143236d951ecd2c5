import pytest

from tests.games.star_breach.enlistment import (
    ASSAULT,
    FIRE,
    RIFLEMAN,
    TARGET,
    WIN_BY_4,
    bearing,
    enlisted,
    use,
)
from tests.games.star_breach.seance import gifted, healths, until_turn
from tests.games.star_breach.skirmish import (
    A2,
    A3,
    A4,
    B2,
    DECLINE,
    MISS,
    A,
    B,
    Skirmish,
    model,
    point,
)
from tests.harness.sitting import choose

SEER = enlisted((20, 28), "ancient-machine", "Ancient Seer", health=1)
BOT = enlisted((10, 30), "ancient-machine", "Bot Mk1")


def fire(piece, target):
    return choose("Fire: Bolt Rifle", piece, target=[target])


@pytest.mark.rule("sb.warband.plasma-shielding")
def test_plasma_shields_halve_damage_until_the_alpha_dies_and_then_give_armour_two():
    table = Skirmish([model((x, 10), "Bolt Rifle") for x in (10, 20, 8)], [BOT, SEER])
    assert table.play(fire(A, B), dice=WIN_BY_4)[B].health == 10 - 4
    table.play(fire(A2, B2), fire(A3, B), dice=[6, 6, 1, 1, *WIN_BY_4])
    assert table[B].health == 6 - 5


@pytest.mark.rule("sb.warband.plasma-shielding")
def test_armour_comes_before_the_halving_and_direct_loss_is_not_halved():
    tough = gifted(BOT, skills=("Tough Skin",))
    table = Skirmish([RIFLEMAN, model((12, 10), "Lightning Cannon")], [tough])
    assert table.play(FIRE, dice=WIN_BY_4)[B].health == 10 - 3
    assert table.play(choose("Fire: Lightning Cannon", A2), dice=[*WIN_BY_4, *MISS])[B].health == 3


@pytest.mark.rule("sb.warband.auto-mend-protocol")
@pytest.mark.parametrize("soldier", ["Bot Mk1", "Razor Bot Mother"])
def test_every_machine_mends_four(soldier):
    table = Skirmish([enlisted((10, 10), "ancient-machine", soldier, health=2)], TARGET)
    assert table.play(choose("Mend", A))[A].health == 6


@pytest.mark.rule("sb.weapon.razor-bot-swarm")
def test_a_razor_bot_mother_releases_two_swarms_with_their_dice():
    table = Skirmish([enlisted((10, 10), "ancient-machine", "Razor Bot Mother")], TARGET)
    table.play(choose("Fire: Release a swarm", A, at=point(10, 16)))
    assert (table[A3].name, table[A3].at, table[A3].unspent) == (
        "Razor Bot Swarm",
        point(10, 16),
        1,
    )

    table.play(choose("Down", A2), choose("Down", A3), choose("Focus Fire: Release a swarm", A))

    assert table[A4].name == "Razor Bot Swarm 2"
    assert "Fire: Release a swarm" not in until_turn(table, 3).options(A)


@pytest.mark.rule("sb.relic.auto-targeting-system")
def test_auto_targeting_helps_one_whole_attack():
    table = Skirmish([bearing("Auto Targeting System", weapon="Pulse Carbine")], [model((10, 25))])
    shoot = choose("Fire: Pulse Carbine", A)
    table.play(shoot, use("Auto Targeting System"), dice=MISS * 2)
    assert (table.terms(2), table[A].effects) == ({"Auto-targeting": 1}, ())
    assert until_turn(table, 3).play(shoot, DECLINE, dice=MISS * 2).terms(4) == {}


@pytest.mark.rule("sb.relic.telescoping-optics")
@pytest.mark.parametrize("y", [15, 30])
def test_optics_make_every_shot_close(y):
    table = Skirmish([bearing("Telescoping Optics")], [model((10, y))])
    assert table.preview(0, FIRE).forecasts[0].goal.startswith("2D6+4")


@pytest.mark.rule("sb.relic.sub-gamma-gun-cell")
@pytest.mark.parametrize(("weapon", "health"), [("Beam Rifle", 7), ("Bolt Rifle", 8)])
def test_a_gun_cell_makes_a_beam_hurt_even_if_it_misses(weapon, health):
    table = Skirmish([bearing("Sub-Gamma Gun Cell", weapon=weapon)], TARGET)
    assert table.play(choose(f"Fire: {weapon}", A), dice=MISS)[B].health == health


@pytest.mark.rule("sb.relic.sub-gamma-radiation")
def test_radiation_hurts_before_the_first_round():
    table = Skirmish([RIFLEMAN], [model((10, 14), relics=["Sub-Gamma Radiation"])])
    assert healths(table.play(ASSAULT, dice=[3] * 4), A, B) == [7, 8]


@pytest.mark.rule("sb.relic.dark-crystal-diode")
@pytest.mark.parametrize(
    ("weapon", "armour", "health"),
    [("Electrified Knife", 2, 6), ("Electrified Knife", 9, 4), ("Bolt Rifle", 2, 4)],
)
def test_a_diode_feeds_on_the_wounds_of_electrified_weapons(weapon, armour, health):
    bot = bearing("Dark Crystal Diode", weapon=weapon, health=4)
    table = Skirmish([bot], [model((10, 14), a=armour)])
    assert table.play(ASSAULT, dice=WIN_BY_4)[A].health == health
