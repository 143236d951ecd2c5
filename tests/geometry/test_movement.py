import random

import pytest

from enfilade import geometry as g
from tests.geometry.scenes import block, table, trooper

WALK = g.Mobility(vault=254)
RUN = g.Mobility(vault=254, climb=762, drop=1000, jump=508)
MOVER = trooper(1000, 3000)
WALL = table(block(2000, 2000, 2050, 4000))
CRATE = table(block(2000, 2800, 2400, 3200, height=240, kind="crate"))
TOWER = table(
    block(2000, 2000, 4000, 4000), ladders=(g.Ladder((3000, 2000, 0), (3000, 2000, 700)),)
)
ENEMY = g.Obstacles((g.Blocker(trooper(2000, 3000), g.INCH),))


def check(terrain, *points, mover=MOVER, mobility=WALK, obstacles=g.NO_OBSTACLES):
    return g.check_path(terrain, mover, (mover.at, *points), mobility, obstacles)


def test_a_wall_stops_a_path_where_the_base_meets_it_unless_the_model_flies():
    assert check(WALL, (3000, 3000, 0)) == g.Fault("A wall is in the way.", (1876, 3000, 0))
    assert check(WALL, (3000, 3000, 0), mobility=g.Mobility(flying=True)) == g.Travel(2000)


def test_a_low_obstacle_is_vaulted_or_stood_on_if_the_base_fits():
    assert check(CRATE, (3000, 3000, 0)) == g.Travel(2000)
    assert check(CRATE, (2200, 3000, 240)) == g.Travel(1200)
    assert check(CRATE, (2050, 3000, 240)).reason == "The base does not fit there."
    assert g.surfaces_at(CRATE, 2200, 3000) == (240,)


def test_a_window_is_not_vaulted_without_headroom():
    window = table(block(2000, 0, 2050, 6000, 220), block(2000, 0, 2050, 6000, 200, base=460))
    assert check(window, (3000, 3000, 0)).reason == "A wall is in the way."


def test_climbing_costs_its_height_and_dropping_is_free():
    up = (1870, 3000, 0), (1870, 3000, 700), (2500, 3000, 700)
    assert check(TOWER, *up).reason == "That is too high to climb."
    assert check(TOWER, *up, mobility=RUN) == g.Travel(2200)
    assert check(TOWER, *up, *up[1::-1], MOVER.at, mobility=RUN) == g.Travel(3700, (700,))


def test_a_gap_is_jumped_only_if_it_is_narrow_enough():
    roofs = table(block(0, 0, 2000, 6000), block(2500, 0, 4000, 6000))
    mover, across = trooper(1000, 3000, 700), (3000, 3000, 700)
    assert check(roofs, across, mover=mover, mobility=RUN) == g.Travel(2000)
    assert check(roofs, across, mover=mover).reason == "There is nothing to stand on there."


def test_a_model_inside_a_clearance_may_leave_but_not_come_closer():
    close = trooper(1600, 3000)
    assert check(table(), (1000, 3000, 0), mover=close, obstacles=ENEMY) == g.Travel(600)
    fault = check(table(), (1650, 3000, 0), mover=close, obstacles=ENEMY)
    assert fault.reason == "That is too close to another model."


def test_a_friend_is_crossed_but_not_ended_on():
    friend = g.Obstacles(crossable=(trooper(2000, 3000),))
    assert check(table(), (3000, 3000, 0), obstacles=friend) == g.Travel(2000)
    assert check(table(), (2100, 3000, 0), obstacles=friend).reason == "Another model stands there."


def test_a_barred_area_is_refused_and_routed_round():
    terrain = table(areas=(g.Area(g.rectangle(2000, 2500, 2500, 3500), 0, 0, "rubble"),))
    barred, goal = g.Obstacles(barred_areas=frozenset({"rubble"})), (3000, 3000, 0)
    assert check(terrain, goal) == g.Travel(2000)
    assert check(terrain, goal, obstacles=barred).reason == "This move cannot enter rubble."
    assert g.find_route(terrain, MOVER, [goal], WALK, barred).cost > 2400


def test_a_forced_move_stops_at_a_wall_or_the_edge():
    assert g.legal_part(WALL, MOVER, (MOVER.at, (3000, 3000, 0)), WALK).end == (1876, 3000, 0)
    assert g.legal_part(WALL, MOVER, (MOVER.at, (-900, 3000, 0)), WALK).end == (125, 3000, 0)


def test_the_nearest_standing_place_is_against_the_wall_and_obeys_its_filters():
    stuck = trooper(1990, 3000)
    assert g.prisms_near(WALL, stuck.moved_to(g.nearest_standing_place(WALL, stuck)))
    assert g.nearest_standing_place(WALL, stuck, accept=lambda at: at[0] > 2000)[0] > 2170
    zone = g.rectangle(5000, 0, 6000, 6000)
    assert g.base_inside(stuck.moved_to(g.nearest_standing_place(WALL, stuck, inside=zone)), zone)
    assert g.nearest_standing_place(WALL, stuck, inside=g.rectangle(0, 0, 99, 99)) is None


def test_a_route_is_straight_where_it_can_be_and_taut_round_a_wall():
    goal = (3050, 3000, 0)
    assert g.find_route(CRATE, MOVER, [goal], WALK).path == (MOVER.at, goal)
    assert 3080 < g.find_route(WALL, MOVER, [goal], WALK).cost < 3120


def test_a_route_passes_its_waypoints_and_stops_at_its_limit():
    route = g.find_route(table(), MOVER, [(1000, 4000, 0), (3000, 4000, 0)], WALK, limit=1500)
    assert route == g.Route((MOVER.at, (1000, 4000, 0), (1500, 4000, 0)), 1500, (), reached=False)


def test_a_route_to_a_roof_takes_the_ladder_or_ends_beneath_it():
    roof = (3000, 3000, 700)
    assert (3000, 1873, 700) in g.find_route(TOWER, MOVER, [roof], WALK).path
    route = g.find_route(table(*TOWER.prisms), MOVER, [roof], WALK)
    assert not route.reached
    assert g.horizontal_distance(route.end, roof) < 1300


def test_a_route_into_contact_waives_the_clearance_of_its_target():
    route = g.route_to_contact(table(), MOVER, trooper(2000, 3000), WALK, ENEMY)
    assert (route.cost, route.reached) == (749, True)


@pytest.mark.parametrize("mobility", [WALK, RUN, g.Mobility(400), g.Mobility(flying=True)])
def test_every_route_is_legal_and_within_its_limit(mobility):
    chance, size = random.Random(2), g.inches(36)
    terrain = g.generate_table(size, size, 2)

    def anywhere():
        return chance.randint(-99, size), chance.randint(-99, size), chance.choice((0, 0, 762))

    def somebody():
        return trooper(*g.nearest_standing_place(terrain, trooper(*anywhere())))

    reached = 0
    for _ in range(150):
        mover, limit = somebody(), chance.choice((None, 1000, 3000))
        obstacles = g.Obstacles(tuple(g.Blocker(somebody(), g.INCH) for _ in range(4)))
        route = g.find_route(terrain, mover, [anywhere()], mobility, obstacles, limit=limit)
        travel = g.check_path(terrain, mover, route.path, mobility, obstacles)
        assert travel == g.Travel(route.cost, route.drops)
        assert limit is None or route.cost <= limit
        reached += route.reached
    assert reached > 35


@pytest.mark.parametrize("mobility", [WALK, RUN])
def test_a_bounded_search_for_contact_misses_nothing_that_a_whole_one_finds(mobility):
    chance, size, limit = random.Random(3), g.inches(36), g.inches(10)
    terrain = g.generate_table(size, size, 3)

    def somebody():
        spot = chance.randint(2000, 6000), chance.randint(2000, 6000), chance.choice((0, 0, 762))
        return trooper(*g.nearest_standing_place(terrain, trooper(*spot)))

    detours = 0
    for _ in range(150):
        mover, target = somebody(), somebody()
        obstacles = g.Obstacles((g.Blocker(somebody(), g.INCH), g.Blocker(target, g.INCH)))
        whole = g.route_to_contact(terrain, mover, target, mobility, obstacles, limit=limit)
        bounded = g.contact_within(terrain, mover, target, mobility, obstacles, limit)
        assert (bounded and bounded.cost) == (whole.cost if whole.reached else None)
        detours += whole.reached and len(whole.path) > 2
    assert detours > 15


def test_a_route_onto_a_crate_keeps_to_the_ground_until_it_gets_there():
    route = g.find_route(CRATE, MOVER, [(2200, 3000, 240)], WALK)
    assert (route.end, route.cost) == ((2200, 3000, 240), 1200)
    assert g.point_along(route.path, 950) == (1950, 3000, 0)


def test_a_search_for_a_place_to_stand_looks_no_further_than_it_is_told():
    terrain, buried = table(block(1000, 1000, 5000, 5000, height=5000)), trooper(3000, 3000)
    assert g.nearest_standing_place(terrain, buried)
    assert g.nearest_standing_place(terrain, buried, furthest=2 * g.INCH) is None
