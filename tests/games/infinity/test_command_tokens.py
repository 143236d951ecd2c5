import pytest

from enfilade.engine.errors import Refusal
from tests.games.infinity.battle import shoot, skill
from tests.games.infinity.campaign import Campaign


@pytest.fixture
def battle():
    return Campaign()


def platoon(battle, *sizes):
    groups = [
        [battle.active((4 + 3 * n, 4 + 4 * row)) for n in range(size)]
        for row, size in enumerate(sizes)
    ]
    for number, pieces in enumerate(groups, 1):
        battle.group(number, *pieces)
    battle.bystander()
    return groups


@pytest.mark.rule("n3.order-pool", "n3.combat-groups")
def test_groups_of_eight_and_four_have_pools_of_their_own(battle):
    first, second = platoon(battle, 8, 4)
    assert (battle.tracker()["Group 1 Orders"], battle.tracker()["Group 2 Orders"]) == (8, 4)

    for _ in range(4):
        battle.order(second[0], skill("Idle"))

    assert (battle.tracker()["Group 1 Orders"], battle.tracker()["Group 2 Orders"]) == (8, 0)
    assert not battle.options(second[1])
    assert battle.options(first[1])


@pytest.mark.rule("n3.command-tokens-strategic")
@pytest.mark.parametrize(("groups", "left"), [("group-1-and-group-2", (2, 1)), ("group-2", (3, 0))])
def test_the_second_player_nullifies_two_orders_in_the_first_turn_only(battle, groups, left):
    platoon(battle, 3, 2)
    battle.tokens(1, 4)

    battle.take("Nullify two Orders", groups=groups)

    assert (battle.tracker()["Group 1 Orders"], battle.tracker()["Group 2 Orders"]) == left
    assert battle.tracker(1)["Command Tokens"] == 3
    battle.next_round()
    assert (battle.asked(), battle.tracker()["Group 1 Orders"]) == ("Spend an Order", 3)


@pytest.mark.rule("n3.command-tokens-strategic", "n3.command-tokens-tactical")
def test_a_limited_player_spends_one_token_in_that_turn_and_any_number_later(battle):
    battle.active((4, 4))
    for x in (8, 12):
        battle.active((x, 4), training="Irregular")
    battle.bystander()
    battle.tokens(0, 4)
    battle.tokens(1, 4)
    battle.take("Limit Command Tokens")

    battle.take("Make an Order Regular")
    assert battle.orders() == ["Irregular", "Lieutenant", "Regular", "Regular"]
    assert battle.offered() == {"End turn"}

    battle.next_round()
    assert battle.orders() == ["Irregular", "Irregular", "Lieutenant", "Regular"]
    battle.take("Make an Order Regular")
    battle.take("Make an Order Regular")
    assert battle.tracker()["Regular Orders"] == 3


@pytest.mark.rule("n3.command-tokens-tactical", "n3.combat-groups")
def test_a_trooper_changes_group_for_good_if_there_is_room(battle):
    full, small = platoon(battle, 10, 1)
    battle.tokens(0, 1)
    with pytest.raises(Refusal, match="not one of the options"):
        battle.take("Move to Group 1", trooper=small)

    battle.take("Move to Group 2", trooper=[full[3]])
    battle.next_round()

    assert (battle.tracker()["Group 1 Orders"], battle.tracker()["Group 2 Orders"]) == (9, 2)


@pytest.mark.rule("n3.command-tokens-tactical", "n3.private-information")
def test_moving_a_hidden_trooper_tells_only_that_it_exists(battle):
    platoon(battle, 1, 1)
    lurker = battle.active((30, 4), hidden=True, name="Lurker")
    battle.tokens(0, 1)

    battle.take("Move to Group 2", trooper=[lurker])

    told = " ".join(each.text for each in battle.sitting.heard(1))
    assert "a trooper that is not on the table to Group 2" in told
    assert "Lurker" not in told


@pytest.mark.rule("n3.command-tokens-tactical")
def test_a_token_passes_a_failed_guts_roll_in_the_active_turn(battle):
    runner = battle.active((10, 10))
    guard = battle.reactive((10, 20))
    battle.tokens(0, 1)
    battle.include("Guts")
    battle.sitting.script(5, 20, 20)

    battle.declare(runner, skill("Idle"))
    battle.react({guard: shoot(runner)})
    battle.declare(runner, skill("Idle"))
    battle.take("Stand its ground", runner)
    battle.take("Spend a Command Token")

    assert not battle[runner].prone
    assert (battle.asked(), battle.tracker()["Command Tokens"]) == ("Spend an Order", 0)
