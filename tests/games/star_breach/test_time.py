from dataclasses import replace

import pytest

from enfilade.games.star_breach.sequence.scoring import points_so_far
from enfilade.games.star_breach.table import Order
from enfilade.geometry import inches
from tests.games.star_breach.seance import cast, healths, psychic, succeed, until_turn
from tests.games.star_breach.skirmish import (
    A2,
    A3,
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

FOE = model((10, 20))
RETRY = cast("Retry")
SHOOT = choose("Fire: Bolt Rifle", A2)


def retriers(*foes, **more):
    side = [
        psychic("Retry", **more),
        model((14, 10), "Bolt Rifle", "Frag Grenade"),
        psychic("Retry", "Decay", at=(6, 10)),
    ]
    return Skirmish(side, foes or [FOE])


@pytest.mark.rule("sb.psychic.stride")
def test_stride_is_a_free_run_of_eight_inches():
    table = Skirmish([psychic("Stride"), model((14, 10), m=2)], [FOE])
    succeed(table, cast("Stride", target=[A2]), 9)
    assert table.refusal(move("Run", A2, (14, 10), (22.2, 10)))
    table.play(move("Run", A2, (14, 10), (22, 10)))
    assert (table[A2].at, table[A2].unspent, table[A2].effects) == (point(22, 10), 1, ())


@pytest.mark.rule("sb.psychic.stride")
def test_a_striding_assault_draws_no_fire_but_can_be_ambushed():
    table = Skirmish([psychic("Stride")], [model((10, 17), "Bolt Rifle", order=None)])
    succeed(table, cast("Stride"), 9, choose("Assault", A), dice=[6, 6, 3, 3])
    assert table.title == "A1 has won the round"

    table = Skirmish([psychic("Stride")], [model((10, 17), "Bolt Rifle", ambush=2)])
    assert succeed(table, cast("Stride"), 9, choose("Assault", A)).title == "Spring an Ambush"


@pytest.mark.rule("sb.psychic.crumble")
def test_crumble_opens_a_wall_to_sight_and_movement():
    side = [psychic("Crumble", at=(8, 10)), model((10, 12), "Bolt Rifle")]
    table = Skirmish(side, [FOE], scenery=[block(1, 14, 30, 14.3, 5)])
    through = move("Advance", A2, (10, 12), (10, 16))
    assert table.refusal(through)
    assert "Fire: Bolt Rifle" not in table.options(A2)
    assert table.refusal(cast("Crumble", at=point(40, 40)))

    succeed(table, cast("Crumble", at=point(10, 14, 1)), 10)
    assert "Fire: Bolt Rifle" in table.options(A2)
    assert not table.refusal(through)
    assert table.refusal(move("Advance", A2, (10, 12), (13, 16)))


@pytest.mark.rule("sb.psychic.crumble")
def test_whoever_stands_on_a_crumbled_floor_falls():
    roof = replace(block(5, 5, 25, 25, 0.2), base=inches(4))
    table = Skirmish([psychic("Crumble")], [model((10, 20, 4.2))], scenery=[roof])
    succeed(table, cast("Crumble", at=point(10, 20, 4)), 10)
    assert (table[B].at[2], table[B].health) == (0, 4)


@pytest.mark.rule("sb.psychic.swap")
def test_swap_exchanges_any_two_soldiers_in_sight():
    table = succeed(Skirmish([psychic("Swap")], [model((40, 30))]), cast("Swap", pair=[A, B]), 11)
    assert (table[A].at, table[B].at) == (point(40, 30), point(10, 10))


@pytest.mark.rule("sb.psychic.teleport")
def test_teleport_sends_a_friend_that_is_down_to_any_legal_place():
    table = Skirmish([psychic("Teleport"), model((14, 10), down=True, order=Order.DOWN)], [FOE])
    assert table.refusal(cast("Teleport", target=[A]))
    succeed(table, cast("Teleport"), 12)
    assert table.refusal(choose("Teleport", A2, at=point(10, 21.5)))
    assert table.play(choose("Teleport", A2, at=point(2, 45)))[A2].at == point(2, 45)


@pytest.mark.rule("sb.psychic.rearm")
def test_rearm_gives_two_weapons_of_any_warband_once():
    table = Skirmish([psychic("Rearm"), model((14, 10), "Bolt Rifle", "Frag Grenade")], [FOE])
    succeed(table, cast("Rearm", target=[A2]), 13)
    offered = [
        each.label for each in table.prompt(0).questions[0].options[0].parameters[0].alternatives
    ]
    assert not [
        label for label in offered if "Grenade" in label or "mech" in label or "Eggs" in label
    ]

    table.play(
        choose(
            "Rearm",
            A2,
            primary="fusion-blaster-coven-empire",
            secondary="pulse-handgun-coven-empire",
        )
    )
    assert [each.name for each in table[A2].weapons] == [
        "Fusion Blaster",
        "Pulse Handgun",
        "Frag Grenade",
    ]
    assert "Fire: Fusion Blaster" in table.options(A2)
    assert until_turn(table, 3).refusal(cast("Rearm", target=[A2]))


@pytest.mark.rule("sb.psychic.rearm")
def test_a_mech_may_be_rearmed_from_every_row_and_can_tell_them_apart():
    table = succeed(Skirmish([psychic("Rearm", rules=["Mech"])], [FOE]), cast("Rearm"), 13)
    offered = [
        each.id for each in table.prompt(0).questions[0].options[0].parameters[0].alternatives
    ]
    assert len(set(offered)) == len(offered)
    assert "incinerator-coven-empire-mech" in offered


@pytest.mark.rule("sb.psychic.retry")
def test_retry_undoes_a_shot_and_rolls_it_again_once():
    table = retriers(FOE, model((20, 20)))
    assert table.refusal(RETRY)
    assert (
        table.play(choose("Fire: Bolt Rifle", A2, target=[B2]), dice=[4, 4, 3, 3])[B2].health == 4
    )

    succeed(table, RETRY, 14, dice=[3, 3, 3, 3])
    assert (healths(table, B, B2), table[A].orders, table[A2].orders) == (
        [8, 6],
        (Order.FIRE,),
        (Order.FIRE,),
    )
    assert table.refusal(cast("Retry", A3))


@pytest.mark.rule("sb.psychic.retry")
def test_retry_gives_back_a_grenade_and_the_die_of_a_soldier_forced_down():
    table = retriers(model((10, 20), order=None))
    table.play(choose("Fire: Frag Grenade", A2), DECLINE, dice=[4, 4, 3, 3, *MISS])
    assert table[B].down
    succeed(table, RETRY, 14, DECLINE, dice=MISS * 2)
    assert (table[B].health, table[B].down, table[B].unspent, len(table[A2].weapons)) == (
        8,
        False,
        1,
        1,
    )


@pytest.mark.rule("sb.psychic.retry")
def test_retry_replays_an_assault_from_where_it_began():
    table = retriers(model((14, 16))).play(
        choose("Assault", A2), choose("Push back", A2), dice=[6, 6, 3, 3]
    )
    succeed(table, RETRY, 14, dice=[3, 3, 6, 6])
    assert (healths(table, A2, B), table[B].at, table.title) == (
        [4, 8],
        point(14, 16),
        "B1 has won the round",
    )


@pytest.mark.rule("sb.psychic.retry")
def test_retry_replays_a_cast_and_keeps_the_cost_of_a_failed_block():
    table = retriers(FOE, psychic(at=(10, 3.5), order=None))
    table.play(cast("Decay", A3, target=[B]), dice=[1, 1])
    succeed(table, RETRY, 14, choose("Block", B2), dice=[1, 1, 6, 6])
    assert (healths(table, A3, B, B2), table[B2].unspent) == ([8, 5, 7], 0)


@pytest.mark.rule("sb.psychic.retry")
def test_a_death_cannot_be_retried():
    table = retriers(model((10, 20), health=1), model((40, 40))).play(SHOOT, dice=[6, 6, 1, 1])
    assert "died" in table.refusal(RETRY)


@pytest.mark.rule("sb.psychic.recall")
@pytest.mark.parametrize(("face", "health"), [(2, 0), (3, 8)])
def test_recall_returns_a_casualty_on_a_three_and_its_death_still_scores(face, health):
    table = Skirmish([psychic("Recall"), psychic("Decay", at=(14, 10), health=1)], [FOE])
    assert table.refusal(cast("Recall"))
    table.play(cast("Decay", A2), dice=[1, 1])
    succeed(table, cast("Recall"), 15, dice=[face])
    assert (table[A2].health, table[A2].unspent, points_so_far(table.table)[1]) == (health, 0, 10)


@pytest.mark.rule("sb.psychic.recall")
def test_a_recalled_soldier_returns_inside_its_deployment_zone():
    side = [psychic("Recall"), psychic("Decay", at=(14, 10), health=1)]
    table = Skirmish(side, [FOE], scenario="battle").play(cast("Decay", A2), dice=[1, 1])
    succeed(table, cast("Recall"), 15, dice=[3])
    assert table.refusal(choose("Return", at=point(20, 4)))
    assert table.play(choose("Return", at=point(20, 2)))[A2].at == point(20, 2)


@pytest.mark.rule("sb.psychic.recall")
def test_a_recalled_specialist_takes_no_action_that_turn():
    side = [psychic("Recall"), psychic("Decay", at=(14, 10), health=1, role="specialist")]
    table = Skirmish(side, [FOE]).play(cast("Decay", A2), dice=[1, 1])
    assert succeed(table, cast("Recall"), 15, dice=[3]).play(choose("Down", A3)).table.turn == 3


@pytest.mark.rule("sb.psychic.retry")
@pytest.mark.parametrize("foe", [FOE, psychic("Retry", at=(10, 20))], ids=["alone", "both know it"])
def test_retry_may_be_cast_on_an_advance(foe):
    table = retriers(foe, i=4).play(SHOOT, move("Advance", A, (10, 10), (10, 12)), dice=MISS)
    table.play(RETRY, dice=[6, 5, 4, 4, 3, 3])
    assert (table[B].health, table[A].at, table[A].orders) == (4, point(10, 12), (Order.ADVANCE,))


@pytest.mark.rule("sb.psychic.retry")
def test_an_order_cannot_be_retried_from_the_place_where_it_began():
    table = retriers().play(move("Run", A2, (14, 10), (20, 10)))
    assert table.play(move("Advance", A, (10, 10), (14, 10))).title == "Give an order"
    table = retriers().play(move("Run", A2, (14, 10), (20, 10)))
    assert "Cast: Retry" in table.play(move("Advance", A, (10, 10), (12, 10))).options()
