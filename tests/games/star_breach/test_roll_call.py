"""What is kept from one table to the next must be what would be worked out afresh."""

from dataclasses import replace

import pytest

from enfilade.games.star_breach.events.battle import PhaseBegan
from enfilade.games.star_breach.memos import MOST_KEPT, per_scene
from enfilade.games.star_breach.rulebook import conditions
from enfilade.games.star_breach.sight import in_cover, sees
from enfilade.games.star_breach.stats import stats
from enfilade.games.star_breach.table import Cloud, Effect, Order, Phase, RollCall
from enfilade.geometry import INCH, Cylinder
from tests.games.star_breach.skirmish import A2, A, B, Skirmish, block, model, point

AURA = Effect("Terrifying Aura")


def field():
    return Skirmish([model((10, 10)), model((20, 10))], [model((10, 20))]).table


def facts(roll_call):
    by_seat = roll_call.rosters, roll_call.kin, roll_call.rules
    tallies = roll_call.dice, roll_call.losses, roll_call.seats_left
    return roll_call.standing, by_seat, tallies


@pytest.mark.parametrize(
    "change",
    [
        {"health": 0},
        {"place": None},
        {"seat": 0},
        {"departed": True},
        {"revivals": 1},
        {"effects": (AURA,)},
        {"profile": replace(model((0, 0))[1], order_dice=2)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_the_roll_is_called_again_when_it_would_differ(change):
    before = field()
    after = before.with_soldier(B, **change)
    assert (
        facts(before.roll_call)
        != facts(after.roll_call)
        == facts(RollCall(after.soldiers, after.warbands))
    )


def test_moves_orders_and_wounds_hand_the_roll_call_on():
    before = field()
    after = before.with_soldier(B, place=point(5, 5), orders=(Order.RUN,), health=1, down=True)
    assert after.roll_call is before.roll_call
    assert facts(after.roll_call) == facts(RollCall(after.soldiers, after.warbands))
    assert after.roster(1) == after.enemies(0) == [after[B]] != [before[B]]


def test_sight_and_auras_follow_smoke_and_scenery_though_nobody_moves():
    clear = field().with_soldier(B, effects=(AURA,))
    smoke = Cloud(Cylinder(point(10, 15), 2 * INCH, 4 * INCH), clear.turn_end)
    walled = replace(clear.terrain, prisms=(block(5, 14, 15, 15, 4),))
    for hidden in (clear.changed(clouds=(smoke,)), clear.changed(terrain=walled)):
        assert sees(clear, clear[A], clear[B])
        assert conditions(clear, clear[A]) == ("Terrified",)
        assert not sees(hidden, hidden[A], hidden[B])
        assert conditions(hidden, hidden[A]) == ()


def test_cover_follows_a_third_soldier():
    before = field()
    after = before.with_soldier(A2, place=point(10, 18))
    assert [in_cover(each, each[A], each[B]) for each in (before, after)] == [False, True]


def test_a_warband_is_heard_by_an_effect_for_as_long_as_it_has_it():
    before = field()
    after = before.with_warband(1, effects=(Effect("EMP Barrage", before.time),))
    later = PhaseBegan(Phase.END).apply(after)

    heard = ["EMP Barrage" in each.roll_call.rules[1] for each in (before, after, later)]
    assert heard == [False, True, False]


def test_orders_and_wounds_hand_the_scene_on_but_change_their_soldier():
    before = field()
    after = before.with_soldier(B, orders=(Order.RUN,), health=1).changed(hand=(1,))

    assert after.scene is before.scene
    assert [stats(each, each[B]).move for each in (before, after)] == [5, 3]


def test_a_soldier_that_stays_as_it_was_follows_the_turn_and_the_moves_of_others():
    start = field().with_soldier(B, effects=(AURA,))
    start = start.with_soldier(A, effects=(Effect("Bleeding Hearts"),))
    later, left = start.changed(turn=3), start.with_soldier(B, place=point(10, 40))

    assert later[A] is start[A] is left[A]
    assert [stats(each, each[A]).move for each in (start, later, start)] == [6, 5, 6]
    assert [conditions(each, each[A]) for each in (start, left)] == [("Terrified",), ()]


def test_only_so_much_is_kept_for_one_scene():
    table, worked_out = field(), []
    work = per_scene(lambda table, key: worked_out.append(key))
    for key in (0, 0, *range(1, MOST_KEPT + 1), 0):
        work(table, key)

    assert worked_out.count(0) == 2
