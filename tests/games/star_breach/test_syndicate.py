import pytest

from enfilade.games.star_breach.table import Order
from tests.games.star_breach.enlistment import FIRE, KILL
from tests.games.star_breach.skirmish import A2, B2, DECLINE, A, B, Skirmish, model, point
from tests.harness.sitting import choose

GUN = [model((10, 10), "Bolt Rifle")]


@pytest.mark.rule("sb.warband.synthetic-wrinkle-in-time")
def test_the_alpha_s_death_costs_everyone_two_movement_and_initiative():
    theirs = [
        model((10, 20), role="alpha", health=1),
        model((40, 40), rules=["Synthetic Wrinkle in Time"]),
    ]
    table = Skirmish(GUN, theirs)
    assert table.stats(B2).move == 5
    assert (table.play(FIRE, dice=KILL).stats(B2).move, table.stats(B2).initiative) == (3, 1)


def doomed(kind="Looper", **more):
    ours = [*GUN, model((12, 10), "Bolt Rifle")]
    return Skirmish(
        ours,
        [model((10, 20), rules=["Second Chance"], kind=kind, health=1, **more), model((40, 40))],
    )


@pytest.mark.rule("sb.warband.second-chance")
def test_a_looper_warps_back_down_with_four_health_but_only_once():
    table = doomed(order=None).play(FIRE, DECLINE, dice=[*KILL, 4])
    assert "12" in table.refusal(choose("Warp", B, at=point(10, 32.5)))
    table.play(choose("Warp", B, at=point(10, 31)))
    assert (table[B].health, table[B].at, table[B].orders) == (4, point(10, 31), (Order.DOWN,))
    assert not table.play(choose("Fire: Bolt Rifle", A2), dice=KILL)[B].alive


@pytest.mark.rule("sb.warband.second-chance")
def test_a_second_chance_fails_on_three_and_is_not_for_henchmen():
    assert not doomed().play(FIRE, dice=[*KILL, 3])[B].alive
    assert not doomed("Henchman").play(FIRE, dice=KILL)[B].alive


@pytest.mark.rule("sb.relic.stolen-sunstone")
@pytest.mark.parametrize(("health", "die", "left"), [(3, [5], 3), (3, [4], 0), (4, [], 0)])
def test_a_stolen_sunstone_may_turn_a_shot_from_the_badly_hurt(health, die, left):
    table = Skirmish(GUN, [model((10, 20), relics=["Stolen Sunstone"], health=health)])
    assert table.play(FIRE, dice=KILL + die)[B].health == left


@pytest.mark.rule("sb.relic.eyedrop")
def test_an_eyedrop_heals_and_sharpens_now_and_forces_down_next_turn():
    table = Skirmish([model((10, 10), relics=["Eyedrop"], health=5)], [model((40, 40))])
    table.play(choose("Use Eyedrop", A))
    assert (table[A].health, table.stats(A).initiative, "Run" in table.options(A)) == (7, 4, True)
    table.play(choose("Run", A), choose("Down", A2))
    assert (table.table.turn, table.stats(A).initiative, table.options(A)) == (3, 3, ["Down"])


@pytest.mark.rule("sb.relic.synthetic-moonstone")
def test_a_synthetic_moonstone_rerolls_the_lower_die_of_a_failed_cast():
    table = Skirmish(
        [model((10, 10), rules=["Decay"], relics=["Synthetic Moonstone"])], [model((10, 20))]
    )
    assert table.play(choose("Cast Decay", A), choose("Reroll"), dice=[4, 1, 2])[B].health == 5
