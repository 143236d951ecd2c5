import pytest

from enfilade.games.star_breach.game import GAME
from tests.games.star_breach.skirmish import DECLINE, MISS, A, B, Skirmish, model, point
from tests.harness.sitting import Sitting, choose

RING = [(10, 20), (11.5, 20), (8.5, 20), (10, 21.5), (10, 18.5)]
ANSWERS = {
    "accept": lambda table, seat: table.answer(seat, choose("Go Down")),
    "decline": lambda table, seat: table.answer(seat, DECLINE),
    "default": Sitting.accept_default,
}


def under_fire(reactors):
    others = [[model(at, order=None)] for at in RING[:reactors]]
    return Skirmish([model((10, 10), "Rocket Launcher")], *others)


@pytest.mark.parametrize("reactors", [1, 5])
@pytest.mark.parametrize("answer", ANSWERS)
def test_a_window_opens_for_all_at_once_and_closes_on_any_answer(reactors, answer):
    table = under_fire(reactors).play(choose("Fire: Rocket Launcher", A, aim=point(10, 20)))
    assert table.deciding == list(range(1, reactors + 1))

    table.script(*MISS * reactors)
    for seat in reversed(table.deciding):
        assert not table.rolls()
        ANSWERS[answer](table, seat)

    assert table.deciding == [0]
    assert len(table.rolls()) == 2 * reactors
    assert sum(each.down for each in table.table.soldiers) == reactors * (answer == "accept")


def test_a_seat_that_never_waits_is_not_asked():
    table = under_fire(1)
    table.set_waiting(1, "never")
    assert table.play(choose("Fire: Rocket Launcher", A), dice=MISS).deciding == [0]


def test_going_down_is_not_offered_where_it_would_not_help():
    table = Skirmish([model((10, 10), "Bolt Rifle")], [model((10, 20), rules=["Mech"], order=None)])
    assert table.play(choose("Fire: Bolt Rifle", A), dice=MISS).deciding == [0]


@pytest.mark.parametrize(("leaning", "down"), [("always", True), ("never", False)])
def test_a_seat_that_has_settled_an_offer_is_not_asked_but_the_others_are(leaning, down):
    table = under_fire(2)
    table.prefer(1, "go-down-under-fire", leaning)
    assert table.play(choose("Fire: Rocket Launcher", A, aim=point(10, 20))).deciding == [2]
    assert table.play(DECLINE, dice=MISS * 2)[B].down == down


def test_a_seat_can_settle_the_offers_of_its_own_rules_and_relics():
    table = Skirmish(
        [model((10, 10), "Bolt Rifle")], [model((10, 30), relics=["Kevlar Under Armor"])]
    )
    labels = [[each.label for each in GAME.preferences(table.table, seat)] for seat in (0, 1)]
    assert set(labels[1]) - set(labels[0]) == {"Kevlar Under Armor"}

    table.prefer(1, "kevlar-under-armor", "always")
    assert table.play(choose("Fire: Bolt Rifle", A), dice=[6, 6, 4, 4])[B].health == 5


def test_a_seat_that_never_waits_still_gets_the_rerolls_of_its_own_order():
    shooter = model((10, 10), "Bolt Rifle", relics=["Script of Vengeance"])
    table = Skirmish([shooter], [model((10, 30))])
    table.set_waiting(0, "never")
    assert table.play(choose("Fire: Bolt Rifle", A), dice=[1, 1]).title == "Script of Vengeance"
