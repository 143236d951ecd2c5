import pytest

from enfilade.games.star_breach.table import Phase
from enfilade.geometry import INCH, distance
from tests.games.star_breach.skirmish import B2, MISS, A, B, Skirmish, block, model, move, point
from tests.harness.sitting import choose

RUN = move("Run", A, (10, 10), (20, 10))


def crossing(**ambusher):
    return Skirmish([model((10, 10))], [model((15, 18), "Bolt Rifle", ambush=2, **ambusher)])


@pytest.mark.rule("sb.action.ambush")
def test_an_ambush_lasts_through_the_next_turn():
    table = Skirmish([model((10, 10), role="alpha")], [model((40, 40))], phase=Phase.SPECIAL)
    table.play(choose("Ambush", A))
    assert (table.table.turn, table[A].down, table[A].unspent) == (3, True, 1)

    table.play(choose("Down", A), choose("Down", B))
    assert table[A].ambush
    assert not table.play(choose("Pass"))[A].down


@pytest.mark.rule("sb.action.ambush")
def test_fire_from_ambush_costs_the_die_and_lets_a_survivor_go_on():
    table = crossing(order=None)
    table.play(RUN, choose("Fire", B), choose("Fire: Bolt Rifle", B), dice=[4, 4, 4, 3])
    assert (table[A].health, table[A].at) == (5, point(20, 10))
    assert (table[B].unspent, table[B].ambush, table[B].down) == (0, None, False)


@pytest.mark.rule("sb.action.ambush")
def test_a_cover_fire_hit_stops_the_move_at_the_chosen_point():
    spring = choose("Cover Fire", B, at=point(15, 10))
    table = crossing().play(RUN, spring, choose("Cover Fire: Bolt Rifle", B), dice=[5, 5, 3, 3])
    assert distance(table[A].at, point(15, 10)) <= INCH // 4


@pytest.mark.rule("sb.action.ambush")
def test_an_assault_from_ambush_ends_the_move_in_close_combat():
    table = crossing().play(RUN, choose("Assault", B, at=point(15, 10)), dice=[3, 3, 3, 3])
    assert "close combat" in table.rolls()[0].text
    assert abs(table[A].at[0] - 15 * INCH) <= INCH // 4


def test_a_seat_that_always_springs_does_so_at_the_first_chance():
    table = crossing()
    table.prefer(1, "spring-an-ambush", "always")
    table.play(RUN)
    assert (table.title, table[A].at) == ("B1 strikes from Ambush", point(10, 10))


def test_a_move_out_of_sight_is_not_offered():
    sides = [model((10, 10))], [model((15, 18), "Bolt Rifle", ambush=2)]
    assert Skirmish(*sides, scenery=[block(1, 13, 30, 14, 3)]).play(RUN).deciding == [0]


@pytest.mark.rule("sb.action.ambush")
def test_an_ambush_in_the_special_phase_costs_no_action():
    foes = [model((10, 15)), model((25, 12), "Bolt Rifle", ambush=2, role="alpha")]
    table = Skirmish([model((10, 10), role="alpha")], foes, phase=Phase.SPECIAL)
    fire = choose("Fire", B2), choose("Fire: Bolt Rifle", B2)
    table.play(choose("Assault", A), *fire, dice=[*MISS, 3, 3, 3, 3])
    assert (table[B2].ambush, table[B2].acted, table.deciding) == (None, False, [1])


@pytest.mark.rule("sb.action.ambush")
def test_any_order_but_down_cancels_an_ambush():
    table = Skirmish([model((10, 10), ambush=2)], [model((40, 40))]).play(choose("Advance", A))
    assert (table[A].ambush, table[A].down) == (None, False)
