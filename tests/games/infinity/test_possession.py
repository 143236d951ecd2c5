import pytest

from enfilade.games.infinity.sequence.survivors import victory_points
from tests.games.infinity.battle import NORTH, shoot, skill
from tests.games.infinity.campaign import Campaign
from tests.games.infinity.infowar import ASSAULT, RESET, STANDARD, TAG, hack, needed


@pytest.fixture
def battle():
    return Campaign()


def stage(battle, device=STANDARD):
    hacker = battle.active((10, 10), equipment=[device], wip=14)
    battle.active((40, 10))
    exorcist = battle.reactive((16, 22), facing=NORTH, equipment=[STANDARD])
    return hacker, battle.reactive((10, 17), **TAG, cost=80), exorcist


def possessed(battle):
    hacker, tag, exorcist = stage(battle)
    battle.order(hacker, hack("Overlord", tag), dice=[14])
    return tag, exorcist


@pytest.mark.rule("n3.program.overlord")
@pytest.mark.parametrize(("save", "seat"), [(11, 0), (12, 1)])
def test_overlord_halves_bts(battle, save, seat):
    hacker, tag, _ = stage(battle)

    battle.order(hacker, hack("Overlord", tag), dice=[1, save])

    assert battle[tag].seat == seat


@pytest.mark.rule("n3.program.total-control")
@pytest.mark.parametrize(("saves", "seat"), [([11, 10], 0), ([1, 1], 0), ([11, 11], 1)])
def test_total_control_forces_two_rolls(battle, saves, seat):
    hacker, tag, _ = stage(battle, ASSAULT)

    battle.order(hacker, hack("Total Control", tag), dice=[1, *saves])

    assert (battle[tag].seat, battle[tag].wounds_lost) == (seat, 0)


@pytest.mark.rule("n3.state.possessed")
def test_a_possessed_tag_takes_its_masters_orders_and_counts_for_nobody(battle):
    tag, exorcist = possessed(battle)
    profile = battle[tag].profile

    battle.order(tag, skill("Move", facing=NORTH), shoot(exorcist), dice=[20] * 3)

    assert (profile.mov, profile.cc, profile.wip, profile.bts) == ((4, 4), 13, 11, 6)
    assert [victory_points(battle.sitting.table, seat) for seat in (0, 1)] == [20, 10]
    battle.end_turn()
    assert battle.orders(1) == ["Lieutenant", "Regular"]
    battle.end_turn()
    assert battle.orders(0) == ["Lieutenant", "Regular", "Regular"]


@pytest.mark.rule("n3.state.possessed")
def test_a_command_token_frees_it_in_time_to_give_its_order(battle):
    battle.tokens(1, 1)
    hacker, tag, _ = stage(battle)
    battle.take("Keep the Command Token")
    battle.order(hacker, hack("Overlord", tag), dice=[14])

    battle.end_turn()
    battle.take("Spend a Command Token")

    assert (battle[tag].seat, battle[tag].states, battle[tag].profile.mov) == (1, (), (6, 4))
    assert battle.orders(1) == ["Lieutenant", "Regular", "Regular"]


@pytest.mark.rule("n3.program.exorcism", "n3.state.possessed")
@pytest.mark.parametrize(("saves", "seat"), [([13, 12], 1), ([13, 13], 0)])
def test_exorcism_frees_it_unless_it_passes_both_rolls(battle, saves, seat):
    tag, exorcist = possessed(battle)
    battle.end_turn()

    battle.order(exorcist, hack("Exorcism", {tag: 2}), aros={tag: RESET}, dice=[5, 20, 9, *saves])

    assert (needed(battle, tag), battle[tag].seat, battle[tag].wounds_lost) == (8, seat, 0)


@pytest.mark.rule("n3.state.possessed")
def test_to_possess_ones_own_tag_back_frees_it(battle):
    tag, exorcist = possessed(battle)
    battle.end_turn()

    battle.order(exorcist, hack("Overlord", tag), dice=[12])

    assert (battle[tag].seat, battle[tag].states, battle[tag].profile.wip) == (1, (), 13)
