import pytest

from enfilade.games.star_breach.table import Phase
from enfilade.geometry import Area, rectangle
from tests.games.star_breach.skirmish import A2, A, Skirmish, block, model, move, point
from tests.harness.sitting import choose

FAR = [model((40, 5))]


@pytest.mark.rule("sb.movement", "sb.order.run")
def test_an_advance_goes_the_movement_value_and_a_run_twice_that():
    table = Skirmish([model((10, 10))], FAR)
    assert table.refusal(move("Advance", A, (10, 10), (10, 15.1)))
    assert table.refusal(move("Run", A, (10, 10), (10, 20.1)))
    assert table.play(move("Run", A, (10, 10), (10, 20)))[A].at == point(10, 20)


@pytest.mark.rule("sb.enemy-gap")
def test_a_path_may_cross_a_friend_but_keeps_an_inch_from_an_enemy():
    table = Skirmish([model((10, 10)), model((10, 12))], [model((14, 11.8))])
    assert not table.refusal(move("Run", A, (10, 10), (10, 15)))
    assert "too close" in table.refusal(move("Run", A, (10, 10), (18, 10)))


@pytest.mark.rule("sb.movement")
@pytest.mark.parametrize(
    ("order", "height", "arrives"), [("Run", 3, True), ("Run", 3.5, False), ("Advance", 2, False)]
)
def test_only_a_run_climbs_and_only_three_inches(order, height, arrives):
    table = Skirmish([model((10, 10))], FAR, scenery=[block(8, 10.6, 12, 14, height)])
    option, goal = table.pick(0, choose(order, A)).option, point(10, 11.5, height)
    route = table.referee.route(0, table.prompt(0).id, 0, option, "path", [goal])
    assert (route.path[-1] == goal) == arrives


@pytest.mark.rule("sb.falling")
@pytest.mark.parametrize(("height", "health"), [(3.9, 8), (4, 4), (5.5, 3)])
def test_a_fall_of_four_inches_or_more_costs_a_wound_an_inch(height, health):
    table = Skirmish([model((10, 10, height), a=9)], FAR, scenery=[block(8, 8, 12, 11, height)])
    option = table.pick(0, choose("Advance", A)).option
    route = table.referee.route(0, table.prompt(0).id, 0, option, "path", [point(10, 13)])
    assert table.play(choose("Advance", A, path=route.path))[A].health == health


@pytest.mark.rule("sb.difficult-ground")
@pytest.mark.parametrize("kind", ["difficult ground", "woods"])
def test_difficult_ground_stops_a_run_but_not_an_advance(kind):
    rubble = Area(rectangle(*point(5, 11)[:2], *point(15, 14)[:2]), 0, 30, kind)
    table = Skirmish([model((10, 10)), model((12, 12))], FAR, areas=[rubble])
    assert kind in table.refusal(move("Run", A, (10, 10), (10, 15)))
    assert not table.refusal(move("Advance", A, (10, 10), (10, 15)))
    assert "Run" not in table.options(A2)


@pytest.mark.rule("sb.relic.jetpack", "sb.relic.hover-engine")
@pytest.mark.parametrize("relic", ["Jetpack", "Hover Engine"])
def test_a_flier_goes_an_inch_further_and_ignores_walls(relic):
    table = Skirmish([model((10, 10), relics=[relic])], FAR, scenery=[block(5, 12, 15, 13, 6)])
    assert table.play(move("Advance", A, (10, 10), (10, 16)))[A].at == point(10, 16)


@pytest.mark.rule("sb.difficult-ground", "sb.action.assault")
@pytest.mark.parametrize(("phase", "allowed"), [(Phase.ORDERS, False), (Phase.SPECIAL, True)])
def test_difficult_ground_stops_the_assault_order_but_not_the_action(phase, allowed):
    rubble = Area(rectangle(*point(5, 5)[:2], *point(15, 20)[:2]), 0, 30, "difficult ground")
    table = Skirmish(
        [model((10, 10), role="alpha")], [model((10, 14))], areas=[rubble], phase=phase
    )
    assert ("Assault" in table.options(A)) == allowed
