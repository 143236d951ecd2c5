import pytest

from enfilade.games.star_breach.table import Order
from tests.games.star_breach.enlistment import FIRE
from tests.games.star_breach.skirmish import (
    A2,
    A3,
    DECLINE,
    MISS,
    A,
    B,
    Skirmish,
    block,
    model,
    point,
)
from tests.harness.sitting import choose

FOE = model((10, 30))


def rifle(*rules, x=10, **more):
    return model((x, 10), "Bolt Rifle", "Frag Grenade", rules=rules, **more)


@pytest.mark.rule("sb.skill.inspiring-presence-3")
def test_the_third_level_of_inspiring_presence_raises_initiative_for_the_phase():
    leader = rifle(
        "Inspiring Presence 1", "Inspiring Presence 2", "Inspiring Presence 3", role="alpha"
    )
    table = Skirmish([leader, rifle(x=16)], [FOE])
    assert table.forecast(FIRE) == {"Roused": 1}
    table.play(FIRE, dice=MISS)
    assert (table.rolls()[0].terms[0].value, table.terms(0), table.stats(A2).initiative) == (
        4,
        {},
        4,
    )
    assert table.play(choose("Down", A2), choose("Down", A3)).stats(A2).initiative == 3


@pytest.mark.rule("sb.skill.deadeye-2")
def test_the_second_level_of_deadeye_helps_only_area_weapons():
    table = Skirmish([rifle("Deadeye 1", "Deadeye 2")], [model((10, 20))])
    assert table.forecast(FIRE) == {"Half range": 1, "Deadeye 1": 1}
    thrown = table.forecast(choose("Fire: Frag Grenade", A))
    assert thrown == {"Area weapon": -1, "Deadeye 1": 1, "Deadeye 2": 1}


@pytest.mark.rule("sb.skill.weapons-mastery")
def test_weapons_mastery_follows_a_shooting_order_with_one_more():
    table = Skirmish([rifle("Weapons Mastery")], [FOE])
    table.play(FIRE, choose("Cover Fire: Bolt Rifle", A), dice=MISS * 2)
    assert (table[A].orders, table.title) == ((Order.FIRE,), "Give an order to A2")


@pytest.mark.rule("sb.skill.weapons-mastery")
def test_weapons_mastery_does_not_double_an_advance():
    table = Skirmish([rifle("Weapons Mastery")], [FOE])
    assert table.play(choose("Advance", A), FIRE, dice=MISS).title == "Give an order to A2"


@pytest.mark.rule("sb.skill.fighting-instinct-1", "sb.skill.fighting-instinct-2")
def test_each_level_of_fighting_instinct_adds_one_in_close_combat():
    table = Skirmish([rifle("Fighting Instinct 1", "Fighting Instinct 2")], [model((10, 14))])
    assert table.forecast(choose("Assault", A)) == {
        "Fighting Instinct 1": 1,
        "Fighting Instinct 2": 1,
    }


@pytest.mark.rule("sb.skill.ruthless-nature-1", "sb.skill.ruthless-nature-2")
@pytest.mark.parametrize(
    ("levels", "x", "pinned"),
    [(1, 22.9, False), (1, 23.2, True), (2, 28.9, False), (2, 29.2, True)],
)
def test_a_ruthless_leader_keeps_its_friends_on_their_feet(levels, x, pinned):
    leader = model((x, 30), rules=["Ruthless Nature 1", "Ruthless Nature 2"][:levels])
    table = Skirmish([rifle()], [model((10, 30), order=None), leader])
    table.play(choose("Cover Fire: Bolt Rifle", A, aim=point(10, 30)), DECLINE, dice=[5, 5, 3, 3])
    assert (table[B].hurt, table[B].down) == (True, pinned)


@pytest.mark.rule("sb.skill.terrifying-aura")
def test_a_terrifying_aura_hinders_enemies_in_sight_within_twelve_inches():
    side = [rifle(), rifle(x=24), rifle(x=4)]
    table = Skirmish(
        side,
        [model((10, 18), rules=["Terrifying Aura"]), model((4, 2))],
        scenery=[block(1, 12, 7.5, 13, 3)],
    )
    assert table.forecast(choose("Assault", A, target=[B])) == {"Terrified": -1}
    terrified = [
        "Terrified" in table.forecast(choose("Fire: Bolt Rifle", each)) for each in (A, A2, A3)
    ]
    assert terrified == [True, False, False]


@pytest.mark.rule("sb.skill.stealth-2")
@pytest.mark.parametrize(
    ("y", "down", "hidden"), [(21, True, True), (21, False, False), (23, True, False)]
)
def test_a_stealthy_soldier_down_against_cover_can_be_hit_only_by_area_fire(y, down, hidden):
    lurker = model((10, y), rules=["Stealth 1", "Stealth 2"], down=down)
    options = Skirmish([rifle()], [lurker], scenery=[block(5, 19.8, 15, 20, 0.5)]).options(A)
    assert ("Fire: Bolt Rifle" in options, "Cover Fire: Bolt Rifle" in options) == (
        not hidden,
        True,
    )


@pytest.mark.rule("sb.skill.weapons-mastery")
@pytest.mark.parametrize(("second", "acts"), [("Fire", True), ("Cover Fire", False)])
def test_cover_fire_as_the_second_order_costs_the_special_action(second, acts):
    table = Skirmish([rifle("Weapons Mastery", role="alpha")], [FOE])
    table.play(FIRE, choose(f"{second}: Bolt Rifle", A), choose("Down", A2), dice=MISS * 2)
    assert (table.title == "Take a special action") == acts
