"""A referee's corrections."""

import pytest

from enfilade.engine.errors import Refusal
from enfilade.games.star_breach.sequence.scoring import points_so_far
from enfilade.games.star_breach.table import Phase
from enfilade_protocol.conduct import Correction
from tests.games.star_breach.enlistment import FIRE, RIFLEMAN
from tests.games.star_breach.seance import until_turn
from tests.games.star_breach.skirmish import A2, A, B, Skirmish, model, point, token
from tests.harness.sitting import choose


def skirmish(**more):
    return Skirmish([RIFLEMAN], [model((10, 30), health=4), model((40, 5))], **more)


def corrected(table, piece, **change):
    table.keep(table.referee.correct(Correction(piece=table.handle("spectator", piece), **change)))
    return table.play()


def test_a_soldier_is_moved_and_mended_and_the_open_prompt_follows():
    table = corrected(skirmish(), B, at=point(10, 40), health=7)
    assert (table[B].at, table[B].health) == (point(10, 40), 7)
    assert "Fire: Bolt Rifle" not in table.options(A)
    assert any("and has 7 health" in each.text for each in table.heard("spectator"))


def test_a_casualty_comes_back_and_no_longer_scores():
    table = corrected(skirmish().play(FIRE, dice=[6, 6, 1, 1]), B, at=point(10, 30), health=2)
    assert (table[B].health, points_so_far(table.table)[0]) == (2, 0)


def test_a_soldier_left_with_no_health_dies_and_drops_what_it_carried():
    table = corrected(skirmish(tokens=[token("Intel", 1, 1, carrier=B)]), B, health=0)
    assert (table[B].place, table.table.tokens[0].at) == (None, point(10, 30))


def test_states_come_and_go():
    table = corrected(skirmish(), B, gain=" netted")
    assert table.stats(B).move == 2
    assert corrected(table, B, lose="Netted", gain="Ambush").stats(B).move == 5
    assert (corrected(table, B, lose="ambush")[B].down, table[B].ambush) == (True, None)
    assert until_turn(corrected(table, B, gain="Frozen"), 3).stats(B).move == 5


def test_an_order_goes_back_into_the_bag_or_is_given_up_with_its_die():
    table = corrected(skirmish(), B, orders=1)
    assert table.table.dice_in_bag(1) == 1
    assert corrected(corrected(table, A, orders=-1), A2, orders=-1).deciding == [1]


def test_in_the_special_phase_an_action_is_given_back():
    side = [model((x, 10), role="specialist") for x in (10, 14)]
    table = Skirmish(side, [model((40, 40))], phase=Phase.SPECIAL).play(choose("Ambush", A))
    assert corrected(table, A, orders=1).options(A)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({}, "change nothing"),
        ({"health": 9}, "at most 8"),
        ({"at": point(10, 11.5)}, "too close"),
        ({"at": point(60, 10)}, "table"),
        ({"gain": "Burrowed"}, "can gain Down"),
        ({"lose": "Down"}, "not among B1’s states"),
        ({"orders": -1}, "used 1 of 1 order"),
    ],
)
def test_an_impossible_correction_is_refused(change, reason):
    with pytest.raises(Refusal, match=reason):
        corrected(skirmish(), B, **change)
