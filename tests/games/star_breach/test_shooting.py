import pytest

from enfilade.games.star_breach.table import Order, Phase
from tests.games.star_breach.enlistment import FIRE, RIFLEMAN
from tests.games.star_breach.skirmish import (
    A2,
    B2,
    DECLINE,
    MISS,
    A,
    B,
    Skirmish,
    block,
    model,
    move,
    point,
)
from tests.harness.sitting import choose

LOW_WALL = block(8, 28, 12, 29, 0.8)


@pytest.mark.rule("sb.ranged-attack", "sb.order.fire", "sb.high-ground")
def test_the_rulebook_s_shot_from_high_ground_does_three_wounds():
    private = model((10, 10, 3), "Bolt Rifle")
    trooper = model((10, 18), i=4, h=7, a=3, down=True)
    table = Skirmish([private], [trooper], scenery=[block(9, 9, 11, 10.6, 3)])

    table.play(FIRE, dice=[4, 5, 3, 3])

    assert table.terms(0) == {"Half range": 1, "High ground": 2}
    assert table.terms(1) == {"Down": 2}
    assert table[B].health == 4


@pytest.mark.rule("sb.ranged-attack")
def test_equal_totals_miss():
    table = Skirmish([RIFLEMAN], [model((10, 30), a=0)]).play(FIRE, dice=[3, 4, 4, 3])
    assert table[B].health == 8


@pytest.mark.rule("sb.line-of-sight", "sb.cover")
def test_a_low_wall_or_a_model_gives_cover_and_a_high_wall_hides():
    target = model((10, 30))
    assert Skirmish([RIFLEMAN], [target]).forecast(FIRE, 1) == {}
    assert Skirmish([RIFLEMAN], [target], scenery=[LOW_WALL]).forecast(FIRE, 1) == {
        "Partial cover": 1
    }
    assert Skirmish([RIFLEMAN, model((10, 28))], [target]).forecast(FIRE, 1) == {"Partial cover": 1}
    hidden = Skirmish([RIFLEMAN], [target], scenery=[block(5, 20, 15, 21, 3)])
    assert "in sight" in hidden.refusal(choose("Fire", A))


@pytest.mark.rule("sb.order.down")
def test_a_target_may_spend_its_die_to_go_down_but_gets_no_relic():
    target = model((10, 30), order=None, relics=["Opiate Pack"], health=4)
    table = Skirmish([RIFLEMAN], [target]).play(FIRE, choose("Go Down"), dice=MISS)

    assert table.terms(1) == {"Down": 2}
    assert (table[B].health, table.table.dice_in_bag(1), table.deciding) == (4, 0, [0])


@pytest.mark.rule("sb.order.cover-fire")
def test_cover_fire_catches_both_sides_and_a_harmless_hit_forces_down():
    friend, enemy = model((12, 29), order=Order.FIRE), model((10, 30), a=9, order=None)
    table = Skirmish([RIFLEMAN, friend], [enemy, model((20, 30))])

    aim = choose("Cover Fire: Bolt Rifle", A, aim=point(10, 29))
    table.play(aim, DECLINE, dice=[*MISS, 6, 6, 4, 4])

    assert table.terms(0) == {"Cover Fire": -2}
    assert (table[B].health, table[B].down, table[B].unspent) == (8, True, 0)


@pytest.mark.rule("sb.area-weapons", "sb.weapon.ignores-cover")
def test_an_area_weapon_rolls_against_each_target_and_cannot_give_cover_fire():
    targets = [model((10, 30)), model((11.5, 30))]
    table = Skirmish([model((10, 10), "Rocket Launcher")], targets, scenery=[LOW_WALL])
    assert "cannot give Cover Fire" in table.refusal(choose("Cover Fire", A))

    table.play(choose("Fire: Rocket Launcher", A), dice=[4, 4, 3, 3, *MISS])

    assert (table.terms(0), table.terms(1)) == ({"Area weapon": -1}, {})
    assert (table[B].health, table[B2].health) == (3, 8)


@pytest.mark.rule("sb.grenades")
def test_a_grenade_is_thrown_once_and_blind_over_three_inches_but_no_higher():
    sides = [model((10, 10), "Frag Grenade")], [model((10, 20))]
    throw = choose("Fire: Frag Grenade", A)
    assert Skirmish(*sides, scenery=[block(1, 14, 20, 15, 3.5)]).refusal(throw)

    table = Skirmish(*sides, scenery=[block(1, 14, 20, 15, 3)]).play(throw, dice=MISS * 2)

    assert table.terms(0) == {"Area weapon": -1, "Thrown blind": -1}
    assert table[A].weapons == ()


@pytest.mark.rule("sb.order.advance", "sb.compact", "sb.warband.fire-and-movement")
@pytest.mark.parametrize(
    ("weapon", "rules", "terms"),
    [
        ("Bolt Rifle", [], {"Advanced": -1}),
        ("Pulse Carbine", [], {}),
        ("Bolt Rifle", ["Fire and Movement"], {}),
    ],
)
def test_a_shot_after_advancing_is_penalised_unless_a_rule_waives_it(weapon, rules, terms):
    table = Skirmish([model((10, 10), weapon, "Frag Grenade", rules=rules)], [model((10, 30))])
    table.play(move("Advance", A, (10, 10), (10, 15)))
    assert table.forecast(choose(f"Fire: {weapon}", A)) == terms


@pytest.mark.rule("sb.weapon.scoped")
def test_a_scope_is_no_use_on_the_move():
    table = Skirmish([model((10, 10), "Bolt Rifle (Scoped)")], [model((10, 42))])
    assert "Fire: Bolt Rifle (Scoped)" in table.options(A)
    assert table.play(move("Advance", A, (10, 10), (10, 11))).title.startswith("Give an order")


@pytest.mark.rule("sb.action.focus-fire", "sb.unwieldy")
def test_focus_fire_removes_cover_and_down_but_not_stealth_unless_unwieldy():
    shooter = model((10, 14), "Bolt Rifle", "Pulse Carbine", role="alpha", order=Order.ADVANCE)
    target = model((10, 30), down=True, rules=["Stealth 1"])
    table = Skirmish([shooter], [target], scenery=[LOW_WALL], phase=Phase.SPECIAL)

    assert table.forecast(choose("Focus Fire: Bolt Rifle", A)) == {"Advanced": -1}
    assert table.forecast(choose("Focus Fire: Bolt Rifle", A), 1) == {"Stealth 1": 1}
    assert len(table.forecast(choose("Focus Fire: Pulse Carbine", A), 1)) == 3


@pytest.mark.rule("sb.weapon.no-dodge-bonus", "sb.weapon.emp-grenade", "sb.weapon.ion-cannon")
def test_emp_and_ion_hits_hamper_their_target_for_the_turn():
    target = model((10, 20), "Bolt Rifle", down=True, rules=["Stealth 1"], order=None)
    table = Skirmish([model((10, 10), "EMP Grenade"), model((20, 10), "Ion Cannon")], [target])

    table.play(choose("Fire: EMP Grenade", A), dice=[6, 6, 1, 1])
    assert (table.terms(1), table[B].health, table.stats(B).move) == ({}, 8, 2)
    assert "Disrupted" in table[B].rules

    table.play(choose("Fire: Ion Cannon", A2), dice=[5, 5, 3, 3])
    assert (table.stats(B).move, table.stats(B).initiative) == (2, 2)


@pytest.mark.rule("sb.mechs")
def test_a_mech_fires_twice_at_two_targets_and_gains_nothing_from_cover_or_down():
    mech = model((10, 10), "Ion Cannon", "Heavy Chain Gun", rules=["Mech"])
    other = model((10, 30), rules=["Mech"], down=True)
    table = Skirmish([mech], [other, model((20, 30))], scenery=[LOW_WALL])
    assert "Fire: Ion Cannon and Heavy Chain Gun" in table.options(A)

    table.play(choose("Fire: Ion Cannon twice", A, target=[B], target2=[B2]), dice=MISS * 2)

    assert [roll.piece for roll in table.rolls()] == [A, B, A, B2]
    assert table.terms(1) == {}


@pytest.mark.rule("sb.mech-malfunction")
@pytest.mark.parametrize(
    ("health", "speed", "initiative", "twice"),
    [(5, 5, 3, True), (4, 3, 3, True), (2, 3, 3, False), (1, 3, 2, False)],
)
def test_a_mech_breaks_down_by_the_chart(health, speed, initiative, twice):
    table = Skirmish(
        [model((10, 10), "Ion Cannon", rules=["Mech"], health=health)], [model((10, 40))]
    )
    assert (table.stats(A).move, table.stats(A).initiative) == (speed, initiative)
    assert table.forecast(choose("Fire: Ion Cannon" + " twice" * twice, A)) == {}


@pytest.mark.rule("sb.walking-wounded")
@pytest.mark.parametrize(
    ("health", "speed", "terms"), [(4, 5, {}), (3, 3, {"Walking Wounded": -2})]
)
def test_the_walking_wounded_are_slower_and_shoot_worse_but_dodge_as_well(health, speed, terms):
    table = Skirmish([model((10, 10), "Bolt Rifle", health=health)], [model((10, 30), health=1)])
    assert (table.stats(A).move, table.forecast(FIRE), table.forecast(FIRE, 1)) == (
        speed,
        terms,
        {},
    )


@pytest.mark.rule("sb.grenades")
def test_a_grenade_is_thrown_neither_on_an_advance_nor_at_an_assailant():
    arms = "Bolt Rifle", "Frag Grenade"
    sides = [model((10, 10), *arms)], [model((10, 18), *arms, order=None)]
    assert Skirmish(*sides).play(choose("Advance", A)).options() == [
        "Fire: Bolt Rifle",
        "Hold fire",
    ]
    assert Skirmish(*sides).play(choose("Assault", A)).options() == ["Fire: Bolt Rifle", "Decline"]


@pytest.mark.rule("sb.area-weapons")
def test_a_hit_from_an_area_weapon_forces_down_and_a_plain_hit_does_not():
    for weapon, down in ("Rocket Launcher", True), ("Bolt Rifle", False):
        table = Skirmish([model((10, 10), weapon)], [model((10, 30), order=None, a=12)])
        assert table.play(choose(f"Fire: {weapon}", A), DECLINE, dice=[5, 5, 3, 3])[B].down == down


@pytest.mark.rule("sb.mechs")
def test_a_mech_shoots_on_the_move_with_no_penalty():
    table = Skirmish([model((10, 10), "Bolt Rifle", rules=["Mech"])], [model((10, 30))])
    assert table.play(choose("Advance", A)).forecast(choose("Fire: Bolt Rifle twice", A)) == {}
