import pytest

from enfilade.games.star_breach.audit import audit
from enfilade.games.star_breach.events.battle import AsideSet
from enfilade.games.star_breach.table import Order, Phase, Pile
from tests.games.star_breach.skirmish import A2, A3, A4, B2, DECLINE, A, B, Skirmish, model
from tests.harness.sitting import choose


def column(x, count, **state):
    return [model((x, 5 + 2 * n), **state) for n in range(count)]


@pytest.mark.rule("sb.order-dice")
def test_the_drawn_die_gives_its_owner_the_next_order():
    table = Skirmish(column(10, 2), column(40, 2, order=None))
    assert table.table.bag(0) == (0, 0, 1, 1)
    table.play(choose("Down", A), draws=[3])
    assert (table.deciding, table.table.bag(0)) == ([1], (0, 0, 1))


@pytest.mark.rule("sb.order-dice")
def test_a_casualty_s_die_leaves_the_bag():
    table = Skirmish([model((10, 10), "Bolt Rifle")], column(20, 2, order=None, health=1))
    table.play(choose("Fire: Bolt Rifle", A), DECLINE, dice=[6, 6, 1, 1])
    assert table.table.dice_in_bag(1) == 1


@pytest.mark.rule("sb.four-in-a-row")
def test_after_four_dice_in_a_row_the_opponent_chooses_the_next():
    table = Skirmish(column(10, 5), column(40, 1, order=None))
    table.play(*(choose("Down", piece) for piece in (A, A2, A3, A4)))
    assert (table.deciding, table.options()) == ([1], ["Blue", "Red"])
    assert table.play(choose("seat-0")).deciding == [0]


@pytest.mark.rule("sb.special-phase")
def test_the_later_first_draw_acts_first_and_then_the_seats_alternate():
    table = Skirmish(column(10, 1, role="alpha"), column(40, 2, role="specialist", order=None))
    table.play(choose("Down", A), choose("Down", A2), choose("Down", B), choose("Down", B2))
    assert table.deciding == [1]
    assert table.play(choose("Ambush", B)).deciding == [0]
    assert table.play(choose("Pass")).deciding == [1]


@pytest.mark.rule("sb.special-phase")
def test_only_three_specialists_act_and_none_that_ran_or_gave_cover_fire():
    busy = [
        model((20, 5), role="alpha", order=Order.RUN),
        model((22, 5), role="alpha", order=Order.COVER_FIRE),
    ]
    side = [*busy, model((24, 5)), *column(10, 4, role="specialist")]
    table = Skirmish(side, column(40, 1), phase=Phase.SPECIAL)
    assert [table.options(piece) for piece in (A, A2, A3)] == [[], [], []]

    table.play(*(choose("Ambush", f"s0.{number}") for number in (3, 4, 5)))
    assert table.table.turn == 3


@pytest.mark.rule("sb.order.mend", "sb.action.mend")
@pytest.mark.parametrize("phase", [Phase.ORDERS, Phase.SPECIAL])
@pytest.mark.parametrize(
    ("rules", "dice", "health"), [([], [2], 5), ([], [6], 8), (["Mech"], [], 6)]
)
def test_mending_restores_a_die_of_health_up_to_the_maximum(phase, rules, dice, health):
    table = Skirmish(column(10, 1, role="alpha", health=3, rules=rules), column(40, 1), phase=phase)
    assert table.play(choose("Mend", A), dice=dice)[A].health == health


@pytest.mark.rule("sb.victory-chart")
@pytest.mark.parametrize(
    ("bounty", "verdict"),
    [
        (29, "Entrenched"),
        (30, "Narrow"),
        (60, "Tactical"),
        (90, "Decisive"),
        (119, "Decisive"),
        (120, "Crushing"),
    ],
)
def test_the_margin_decides_the_result(bounty, verdict):
    table = Skirmish([model((10, 10), "Bolt Rifle")], column(20, 1, health=1, bounty=bounty))
    result = table.play(choose("Fire: Bolt Rifle", A), dice=[6, 6, 1, 1]).record.result
    assert result.verdict.startswith(verdict)
    assert result.winners == ((0,) if bounty >= 30 else ())


@pytest.mark.rule("sb.three-players")
def test_a_casualty_scores_for_every_opponent_when_the_sixth_turn_ends():
    alpha = model((10, 10), "Bolt Rifle", role="alpha")
    table = Skirmish([alpha], column(20, 2, health=1), column(45, 1), phase=Phase.SPECIAL, turn=6)
    result = table.play(choose("Focus Fire: Bolt Rifle", A), dice=[6, 6, 1, 1]).record.result
    assert [score.total for score in result.scores] == [10, 0, 10]


@pytest.mark.rule("sb.three-players", "sb.special-phase")
def test_three_players_take_special_actions_in_the_reverse_order_of_their_first_dice():
    table = Skirmish(*(column(x, 1, role="alpha", order=None) for x in (10, 20, 30)))
    table.play(choose("Down", A), draws=[3])
    while table.table.phase is Phase.ORDERS:
        table.accept_default(table.deciding[0])
    assert table.table.queue == (1, 2, 0)


@pytest.mark.rule("sb.order-dice")
def test_a_casualty_s_die_leaves_play_even_if_it_was_set_aside():
    sides = [model((10, 10), "Bolt Rifle")], column(20, 2, order=None, health=1)
    table = Skirmish(*sides, events=[AsideSet((Pile(1, (1, 1)),))])
    table.play(choose("Fire: Bolt Rifle", A), DECLINE, dice=[6, 6, 1, 1])
    assert table.table.aside == (Pile(1, (1,)),)
    assert "more dice out" in next(audit(table.table.changed(hand=(1,))))
