import pytest

from enfilade.games.star_breach.table import Order
from enfilade.geometry import inches
from tests.games.star_breach.enlistment import ASSAULT, FIRE, RIFLEMAN, TARGET, WIN_BY_4, bearing
from tests.games.star_breach.seance import fielded, gifted, profile_of, until_turn
from tests.games.star_breach.skirmish import A2, B2, MISS, A, B, Skirmish, block, model, point
from tests.harness.sitting import choose


@pytest.mark.rule("sb.weapon.flat-damage")
def test_direct_damage_ignores_the_margin_and_armour_but_only_in_a_shot():
    table = Skirmish([bearing(weapon="Lightning Cannon")], [model((10, 30), a=9)])
    assert table.play(choose("Fire: Lightning Cannon", A), dice=[4, 3, 3, 3, *MISS])[B].health == 4

    table = Skirmish([bearing(weapon="Lightning Cannon")], [model((10, 14), a=3)])
    assert table.play(ASSAULT, dice=WIN_BY_4)[B].health == 7


@pytest.mark.rule("sb.weapon.flat-damage")
def test_an_electrified_rod_takes_three_health_by_shot_or_blow():
    sides = [bearing(weapon="Electrified Rod")], [model((10, 16), a=9)]
    table = Skirmish(*sides).play(choose("Fire: Electrified Rod", A), dice=[*WIN_BY_4, *MISS])
    assert (table.terms(0), table[B].health) == ({"Shock": 2}, 5)
    assert Skirmish(*sides).play(ASSAULT, dice=WIN_BY_4)[B].health == 5


def test_the_blade_of_vanity_shoots_true():
    table = Skirmish([bearing(weapon="Blade of Vanity")], [model((10, 20))])
    assert table.forecast(choose("Fire: Blade of Vanity", A)) == {"Keen": 1}


@pytest.mark.rule("sb.weapon.razor-net", "sb.weapon.starflare-grenade")
@pytest.mark.parametrize(
    ("weapon", "rolls", "slowed"), [("Razor Net", 2, (3, 2)), ("Starflare Grenade", 1, (1, 1))]
)
def test_nets_and_flares_hamper_for_the_turn_and_do_not_stack(weapon, rolls, slowed):
    table = Skirmish([bearing(weapon=weapon)], [model((10, 20), m=6, i=5, a=9)])
    table.play(choose(f"Fire: {weapon}", A), dice=[6, 6, 1, 1] * rolls)
    assert profile_of(table, B)[:2] == slowed
    assert profile_of(until_turn(table, 3), B)[:2] == (6, 5)


@pytest.mark.rule("sb.weapon.nerve-gas")
@pytest.mark.parametrize(("speed", "left"), [(5, 3), (2, 1)])
def test_each_hit_of_nerve_gas_slows_for_good_down_to_one(speed, left):
    table = Skirmish([bearing(weapon="Nerve Gas Grenade")], [model((10, 20), m=speed, h=12)])
    table.play(choose("Fire: Nerve Gas Grenade", A), dice=WIN_BY_4 * 2)
    assert (table[B].health, until_turn(table, 3).stats(B).move) == (4, left)


@pytest.mark.rule("sb.weapon.smoke-grenade")
def test_smoke_needs_no_enemy_and_no_roll_and_blocks_sight_for_two_turns():
    table = Skirmish([bearing(weapon="Smoke Grenade"), model((10, 8), "Bolt Rifle")], TARGET)
    table.play(choose("Fire: Smoke Grenade", A, aim=point(10, 18)))

    assert table[A].weapons == ()
    assert "Fire: Bolt Rifle" not in until_turn(table, 3).options(A2)
    assert "Fire: Bolt Rifle" in until_turn(table, 4).options(A2)


@pytest.mark.rule("sb.weapon.line-gun")
def test_a_line_gun_attacks_all_along_its_corridor_and_cover_applies():
    friends = [model((12, 15), order=Order.FIRE), model((10, 8.5), order=Order.FIRE)]
    enemies = [model((10, 22)), model((10, 30)), model((13, 20))]
    table = Skirmish([bearing(weapon="Line Gun"), *friends], enemies)

    table.play(choose("Fire: Line Gun", A, aim=point(10, 30)), dice=MISS * 3)

    assert [roll.piece for roll in table.rolls()[1::2]] == [A2, B, B2]
    assert table.terms(5) == {"Partial cover": 1}


@pytest.mark.rule("sb.weapon.fusion-blast-cannon")
def test_a_fusion_blast_cannon_covers_an_area_or_focuses_on_one():
    sides = [bearing(weapon="Fusion Blast Cannon")], [model((10, 30)), model((11.5, 30))]
    wide = Skirmish(*sides).play(choose("Fire: Fusion Blast Cannon", A), dice=MISS * 4)
    focused = choose("Fire: Focused Fusion Blast Cannon", A, target=[B])
    narrow = Skirmish(*sides).play(focused, dice=MISS * 3)

    assert (wide.terms(0), narrow.terms(0)) == ({"Area weapon": -1}, {})
    assert {roll.piece for roll in narrow.rolls()} == {A, B}


@pytest.mark.rule("sb.weapon.homing-missiles")
def test_homing_missiles_need_only_a_friend_s_sight():
    varia = fielded("hunters", soldier="Varia", secondary="Homing Plasma Missiles")
    shooter, wall = gifted(RIFLEMAN, weapons=varia.weapons[1:2]), block(1, 14, 48, 15, 5)
    fire, enemy = choose("Fire: Homing Plasma Missiles", A), [model((10, 22))]
    screen = block(30, 16, 31, 48, 5)

    assert "Fire: Homing Plasma Missiles" not in Skirmish(
        [shooter], enemy, scenery=[wall, screen]
    ).options(A)
    table = Skirmish([shooter, model((20, 20))], enemy, scenery=[wall, screen])
    assert table.forecast(fire) == {"Area weapon": -1}


def test_a_preview_shows_the_range_bands():
    (ranging,) = Skirmish([RIFLEMAN], TARGET).preview(0, FIRE).ranges
    assert ranging.distance == inches(19)
    assert [(band.reach, band.modifier) for band in ranging.bands] == [
        (inches(12), 1),
        (inches(24), 0),
    ]


def test_a_pistol_cannot_give_cover_fire():
    table = Skirmish([bearing(weapon="Bolt Pistol")], [model((10, 20))])
    assert "cannot give Cover Fire" in table.refusal(choose("Cover Fire", A))
