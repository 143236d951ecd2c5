import pytest

from enfilade.games.star_breach.events.battle import AsideSet, Deployed, DieDrawn, ZoneChosen
from enfilade.games.star_breach.stats import stats
from enfilade.geometry import INCH, gap_to_table_edge, horizontal_distance
from tests.games.star_breach.skirmish import Opening, point
from tests.harness.sitting import choose


@pytest.mark.rule("sb.deployment")
def test_the_higher_roller_chooses_an_edge_and_deploys_second():
    table = Opening([3, 3, 2, 5], "battle", 2)
    table.answer(1, choose("zone", zone="east-zone"))
    (spots,) = table.prompt(0).questions[0].options[0].parameters
    strayed = [spots.default[0].model_copy(update={"at": point(3, 1)}), *spots.default[1:]]
    assert "inside the deployment zone" in table.preview(0, choose("deploy", spots=strayed)).refusal

    assert [event.seat for event in table.until_turn(1).events(Deployed)] == [0, 1]
    assert table.table.warbands[0].zone.name == "West zone"


@pytest.mark.rule("sb.three-players")
def test_three_players_choose_by_their_rolls_and_the_highest_deploys_last():
    table = Opening([4, 1, 6], "battle", 3).until_turn(1)
    assert [event.seat for event in table.events(ZoneChosen)] == [2, 0, 1]
    assert [event.seat for event in table.events(Deployed)] == [0, 1, 2]


@pytest.mark.rule("sb.four-players")
def test_facing_warbands_share_a_bag_and_the_lowest_roller_s_bag_is_first():
    table = Opening([6, 5, 4, 3], "battle", 4).until_turn(2)
    assert table.table.bags == ((1, 3), (0, 2))
    assert [event.seat % 2 for event in table.events(DieDrawn)[:6]] == [1, 0] * 3


@pytest.mark.rule("sb.rolling-deployment", "sb.five-and-six-players")
@pytest.mark.parametrize(("players", "bags"), [(5, 1), (6, 2)])
def test_a_warband_arrives_on_the_edge_with_its_first_die_and_runs_or_goes_down(players, bags):
    table = Opening([], "free-for-all", players)
    (seat,) = table.deciding
    assert (len(table.table.bags), table.table.standing) == (bags, [])
    table.accept_default(seat)
    table.accept_default(seat)
    options = table.prompt(seat).questions[0].options
    orders = {each.label for each in options if not each.barred and each.intent != "support"}
    assert orders == {"Down", "Run"}

    field = table.until_turn(2).table
    assert all(gap_to_table_edge(field.terrain, each.body) == 0 for each in field.standing)
    assert all(
        horizontal_distance(one.at, other.at) > 11.5 * INCH
        for one in field.standing
        for other in field.enemies(one.seat)
    )
    assert 7 <= len(field.tokens) <= 11
    assert any("Jammed" in each.rules for each in field.soldiers)


@pytest.mark.rule("sb.alternative-deployment")
def test_soldiers_may_move_on_from_their_edge_with_an_advance_or_a_run():
    table = Opening([6, 1], "battle", 2, settings={"deployment": "alternative"}).until_turn(1)
    (seat,) = table.deciding
    assert table.table.standing == []

    table.answer(seat, choose("come-on", f"s{seat}.1", at=point(10, 18)))
    (soldier,) = table.table.standing
    assert (soldier.at[0] // INCH, gap_to_table_edge(table.table.terrain, soldier.body)) in (
        (9, 0),
        (10, 0),
    )
    offered = [each for each in table.prompt(seat).questions[0].options if not each.barred]
    assert {each.label for each in offered if each.intent != "support"} == {"Advance", "Run"}
    assert all(each.place for each in table.until_turn(2).table.soldiers)


@pytest.mark.rule("sb.four-player-teams")
def test_a_team_rolls_once_shares_a_bag_and_deploys_together():
    table = Opening([2, 5], "battle-2v2", 4).until_turn(1)
    assert [event.seat for event in table.events(ZoneChosen)] == [1, 3, 0, 2]
    assert [event.seat for event in table.events(Deployed)] == [0, 2, 1, 3]
    assert table.table.bags == ((0, 2), (1, 3))


@pytest.mark.rule("sb.six-player-teams")
@pytest.mark.parametrize(
    ("scenario", "faces", "bags"),
    [
        ("teams-3v3", [6, 1], ((1, 3, 5), (0, 2, 4))),
        ("teams-2v2v2", [3, 6, 1], ((2, 5), (0, 3), (1, 4))),
    ],
)
def test_each_team_of_six_players_has_a_bag_and_the_bags_take_turns(scenario, faces, bags):
    table = Opening([1] * 6 + faces, scenario, 6, settings={"caches": "off"}).until_turn(2)
    assert table.table.bags == bags
    draws = table.events(DieDrawn)[:6]
    assert all(draw.seat in bags[n % len(bags)] for n, draw in enumerate(draws))


def moving_on(faces, *forces):
    return Opening(faces, "battle", 2, forces, settings={"deployment": "alternative"}).until_turn(1)


@pytest.mark.rule("sb.alternative-deployment")
def test_the_first_move_is_measured_from_the_edge_to_the_front_of_the_base():
    table = moving_on([6, 1, 1], "legion-120", "legion-120")
    table.answer(0, choose("come-on", "s0.1"))
    soldier = table.table["s0.1"]
    (advance,) = (each for each in table.prompt(0).questions[0].options if each.label == "Advance")
    front = soldier.at[1] + soldier.profile.radius + advance.parameters[0].limit
    assert front == stats(table.table, soldier).move * INCH


@pytest.mark.rule("sb.warband.shadow-of-the-path", "sb.soldier.random-stats")
def test_dice_rules_and_random_stats_do_not_wait_for_soldiers_to_move_on():
    chaos = [{"soldier": "Terror Principality"}, {"soldier": "Champion of Chaos"}]
    terrors = {"name": "Chaos", "warband": "abaddon", "soldiers": chaos}
    field = moving_on([6, 1, 6], terrors, "dark-path-120").table
    assert (stats(field, field["s0.1"]).move, len(field.aside[0].dice)) == (6, 3)


@pytest.mark.rule("sb.rolling-deployment")
def test_no_rule_meddles_with_the_dice_while_warbands_arrive():
    table = Opening([], "free-for-all", 5, ["dark-path-40", *["legion-40"] * 4])
    assert not table.events(AsideSet)
    assert table.until_turn(2).table.aside


def test_only_two_players_move_on():
    table = Opening([], "battle", 3, settings={"deployment": "alternative"}).until_turn(1)
    assert all(each.place for each in table.table.soldiers)
