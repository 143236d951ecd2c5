"""The scenarios in which something is fetched, blown up or hacked."""

from dataclasses import replace

import pytest

from enfilade.games.star_breach.events.battle import PrecedenceRolled
from enfilade.games.star_breach.events.soldiers import Affected
from enfilade.games.star_breach.table import Effect
from enfilade.geometry import INCH, Terrain, distance, gap
from tests.games.star_breach.enlistment import KILL
from tests.games.star_breach.seance import cast, psychic
from tests.games.star_breach.skirmish import (
    A2,
    A3,
    A,
    B,
    Opening,
    Skirmish,
    block,
    bonuses,
    model,
    move,
    point,
    token,
)
from tests.harness.sitting import choose

FAR = [model((40, 40))]
CORNERS = [model((40, 5))], [model((5, 40))], [model((40, 40))]


def awards(table):
    return [award.points for award in table.table.warbands[0].awards]


def labels(table):
    return sorted(each.label for each in table.table.tokens)


@pytest.mark.rule("sb.scenario.rescue-mission")
@pytest.mark.parametrize(
    ("die", "at"), [(1, (18, 21)), (3, (16, 18)), (4, (20, 18)), (6, (18, 15))]
)
def test_the_pilot_wanders_from_the_centre_as_the_rescuers_see_it(die, at, monkeypatch):
    monkeypatch.setattr(
        "enfilade.games.star_breach.steps.battlefield", lambda size, *_: Terrain(size, size)
    )
    (pilot,) = Opening([6, 1, die], "rescue-mission", 2).until_turn(1).table.tokens
    assert pilot.at == point(*at)


@pytest.mark.rule("sb.scenario.rescue-mission")
def test_whoever_picks_the_pilot_up_is_slowed_and_may_only_run_or_go_down():
    sides = [model((10, 10), "Bolt Rifle")], [model((10, 30))]
    table = Skirmish(*sides, scenario="rescue-mission", tokens=[token("Pilot", 10, 15)])
    table.play(move("Run", A, (10, 10), (10, 14)), choose("Down", A2))
    assert (table.stats(A).initiative, table.options(A)) == (1, ["Run", "Down"])


@pytest.mark.rule("sb.scenario.rescue-mission")
@pytest.mark.parametrize(("rescuer", "points"), [(0, 75), (1, 60)])
def test_bringing_the_pilot_to_one_s_own_edge_ends_the_battle(rescuer, points):
    events = Affected(A, Effect("Burdened")), PrecedenceRolled((rescuer, 1 - rescuer))
    table = Skirmish([model((10, 5))], FAR, scenario="rescue-mission", events=events)
    assert bonuses(table.play(move("Run", A, (10, 5), (10, 0.5))).record.result) == [points, 0]


def captors(turn=4):
    ours = [model((10, 10), "Bolt Rifle", role="alpha"), model((12, 10), "Bolt Rifle")]
    pilot, sides = token("Pilot", 10, 16), [PrecedenceRolled((1, 0))]
    return Skirmish(ours, FAR, scenario="rescue-mission", tokens=[pilot], events=sides, turn=turn)


@pytest.mark.rule("sb.scenario.rescue-mission")
def test_from_turn_four_the_captors_alpha_alone_may_kill_the_pilot():
    assert not [
        each for each in (*captors(3).options(A), *captors().options(A2)) if "pilot" in each
    ]
    shot = choose("Fire at the pilot: Bolt Rifle", A)
    assert labels(captors().play(shot, dice=[2, 2, 3, 3])) == ["Pilot"]
    for table in (
        captors().play(shot, dice=[2, 3, 3, 3]),
        captors().play(choose("Assault the pilot", A)),
    ):
        assert (labels(table), awards(table), table.record.result) == ([], [15], None)


@pytest.mark.rule("sb.scenario.search-and-destroy")
def test_each_side_names_a_drop_and_an_ordinary_soldier_and_deploys_clear_of_the_drop():
    table = Opening([6, 1], "search-and-destroy", 2)
    table.accept_default(0)
    assert table.deciding == [0, 1]
    table.answer(0, choose("designate", at=point(0, 0)))
    field = table.until_turn(1).table

    assert [each.profile.role for each in field.soldiers if "The Bomber" in each.rules] == [
        "soldier"
    ] * 2
    assert field.tokens[0].at == (6 * INCH + 200, 200, 0)
    assert all(
        gap(each.body, field.tokens[each.seat].body) >= 3 * INCH - 5 for each in field.standing
    )
    assert max(y for _, y in field.warbands[0].zone.polygon) == 6 * INCH


@pytest.mark.rule("sb.scenario.search-and-destroy")
def test_only_the_bomber_going_down_blows_up_the_drop():
    drops = token("Supply drop", 10, 47.5, seat=1), token("Supply drop", 20, 40, seat=0)
    ours, bomb = [model((10, 46.5)), model((11, 47.5))], [Affected(A, Effect("The Bomber"))]
    table = Skirmish(ours, FAR, scenario="search-and-destroy", tokens=drops, events=bomb)
    assert table.refusal(move("Run", A, (10, 46.5), (17.5, 42)))
    assert not table.play(choose("Down", A2)).record.result
    assert bonuses(table.play(choose("Down", A)).record.result) == [75, 0]


@pytest.mark.rule("sb.scenario.intel-retrieval")
def test_each_player_places_two_pieces_of_intel_away_from_the_others_and_the_zones():
    table = Opening([6, 1], "intel-retrieval", 2)
    table.accept_default(0)
    assert "deployment edges" in table.preview(0, choose("place", at=point(2, 8))).refusal
    assert "from the others" in table.preview(0, choose("place", at=point(18, 13))).refusal
    table.answer(0, choose("place", at=point(2, 10)))
    assert labels(table.until_turn(1)) == ["Intel"] * 4 + ["Key intel"]


@pytest.mark.rule("sb.scenario.intel-retrieval")
def test_intel_scores_for_being_taken_off_and_for_three_pieces_in_all():
    intel = (
        token("Intel", 1, 1, carrier=A),
        token("Key intel", 2, 2, carrier=A),
        token("Intel", 20, 15),
    )
    ours = [model((10, 5)), model((20, 10))]
    table = Skirmish(ours, FAR, scenario="intel-retrieval", tokens=intel, turn=6)
    table.play(move("Run", A, (10, 5), (10, 0.5)), choose("Leave with the intel", A))
    assert (table[A].alive, table[A].place, awards(table)) == (True, None, [10, 25])

    table.play(move("Run", A2, (20, 10), (20, 14)), choose("Down", A3))
    assert [score.total for score in table.record.result.scores] == [10 + 25 + 45, 0]


@pytest.mark.rule("sb.scenario.intel-retrieval", "sb.scenario.steal-the-beacon")
@pytest.mark.parametrize(
    ("scenario", "label", "others"),
    [("intel-retrieval", "Intel", 0), ("steal-the-beacon", "Beacon", 2)],
)
def test_a_casualty_drops_what_it_carried(scenario, label, others):
    sides = [model((10, 10), "Bolt Rifle")], [model((10, 20), health=1), *FAR], *CORNERS[:others]
    table = Skirmish(*sides, scenario=scenario, tokens=[token(label, 1, 1, seat=1, carrier=B)])
    (dropped,) = table.play(choose("Fire: Bolt Rifle", A), dice=KILL).table.tokens
    assert (dropped.at, dropped.carrier) == (point(10, 20), None)


@pytest.mark.rule("sb.scenario.sunstone-solstice")
def test_a_secured_sunstone_scores_and_brings_more_at_the_level_that_the_player_picks():
    roof = replace(block(28, 28, 32, 32, 0.2), base=3 * INCH)
    sides, shard = ([model((10, 10)), model((20, 10))], FAR), token("Sunstone", 10, 15)
    table = Skirmish(*sides, scenario="sunstone-solstice", tokens=[shard], scenery=[roof])
    table.play(move("Run", A, (10, 10), (10, 14)), choose("3.2″ up"), dice=[2, 20, 15, 30, 30])
    assert [each.at for each in table.table.tokens] == [point(20, 15), point(30, 30, 3.2)]

    table.play(move("Run", A2, (20, 10), (20, 14)), dice=[1, 5, 5])
    assert (awards(table), labels(table)) == ([30, 15], ["Sunstone"] * 2)


@pytest.mark.rule("sb.scenario.steal-the-beacon")
def test_the_beacon_is_worth_fifty_at_any_edge_or_else_ten_to_those_who_held_it():
    def secured(turn):
        beacon = [token("Beacon", 5, 15)]
        table = Skirmish(
            [model((5, 10))], *CORNERS, scenario="steal-the-beacon", tokens=beacon, turn=turn
        )
        return table.play(move("Run", A, (5, 10), (5, 14)), choose("Down", A2))

    assert bonuses(secured(6).record.result) == [10, 0, 0, 0]
    assert bonuses(secured(2).play(move("Run", A, (5, 14), (0.5, 14))).record.result) == [
        50,
        0,
        0,
        0,
    ]


@pytest.mark.rule("sb.scenario.mech-graveyard")
def test_each_player_places_two_wrecks_a_foot_from_the_edges_before_rolling_off():
    table = Opening([], "mech-graveyard", 4)
    assert "every edge" in table.preview(0, choose("place", at=point(12, 24))).refusal
    for seat in [0, 1, 2, 3] * 2:
        assert not table.table.precedence
        table.accept_default(seat)
    assert labels(table) == ["Wreck"] * 8


def graveyard(*wrecks, **more):
    ours = [model((10, 10), role="alpha"), model((12, 10))]
    return Skirmish(ours, *CORNERS, scenario="mech-graveyard", tokens=wrecks, **more)


@pytest.mark.rule("sb.scenario.mech-graveyard")
def test_a_wreck_is_checked_once_and_the_last_of_eight_always_works():
    table = graveyard(token("Wreck", 11, 10), token("Wreck", 30, 30))
    assert labels(table.play(choose("Down", A), choose("Down", A2), dice=[4])) == ["Scrap", "Wreck"]

    scrap = (token("Scrap", 20, y) for y in range(20, 26))
    table = graveyard(token("Wreck", 11, 10), token("Wreck", 30, 30), *scrap)
    assert labels(table.play(choose("Down", A), dice=[1])) == ["Repairable mech", *["Scrap"] * 7]


@pytest.mark.rule("sb.scenario.mech-graveyard")
def test_a_hacked_mech_has_a_die_at_once_and_ends_the_battle_at_any_edge():
    table = graveyard(token("Wreck", 11, 10))
    table.play(choose("Down", A), choose("Hack the mech", A2), dice=[5])
    mech = table.table.soldiers[-1]
    assert (mech.name, mech.health, table.stats(mech.id).armour) == ("Junkyard Mech", 8, 5)
    assert distance(mech.at, point(11, 10)) < 2 * INCH

    option = table.pick(0, choose("Run", mech.id)).option
    route = table.referee.route(0, table.prompt(0).id, 0, option, "path", [point(11, 0)])
    assert bonuses(table.play(choose("Run", mech.id, path=route.path)).record.result) == [
        50,
        0,
        0,
        0,
    ]


@pytest.mark.rule("sb.scenario.mech-graveyard")
@pytest.mark.parametrize(
    ("ours", "theirs", "points"), [(["Salvage"], [], [15]), ([], ["Salvage"], [25]), ([], [], [])]
)
def test_a_junkyard_mech_pays_for_its_kills_and_for_its_death(ours, theirs, points):
    sides = [model((10, 10), "Bolt Rifle", rules=ours)], [model((10, 20), rules=theirs, health=1)]
    table = Skirmish(*sides, FAR, scenario="mech-graveyard")
    assert awards(table.play(choose("Fire: Bolt Rifle", A), dice=KILL)) == points


def test_a_possessed_soldier_cannot_be_made_to_carry_the_beacon_off():
    sides = [psychic("Possess")], [model((5, 15), order=None)], *CORNERS[1:]
    beacon = token("Beacon", 1, 1, seat=1, carrier=B)
    table = Skirmish(*sides, scenario="steal-the-beacon", tokens=[beacon])
    table.play(cast("Possess"), move("Run", B, (5, 15), (0.5, 15)), dice=[6, 6])
    assert (table[B].at, table.record.result) == (point(0.5, 15), None)


@pytest.mark.rule("sb.warband.computed-precision")
def test_the_check_of_a_wreck_is_a_soldier_s_roll():
    table = graveyard(token("Wreck", 11, 10), events=[Affected(0, Effect("Computed Precision"))])
    table.play(choose("Down", A), choose("Turn the lowest to 6"), dice=[1])
    assert labels(table) == ["Repairable mech"]
