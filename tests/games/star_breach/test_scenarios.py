"""The scenarios that are scored by where soldiers stand, and by who has died."""

import pytest

from enfilade.games.star_breach.events.battle import ObjectiveSet
from enfilade.games.star_breach.events.soldiers import Killed, Wounded
from enfilade.games.star_breach.scenarios.extermination import MISSIONS
from enfilade.games.star_breach.table import Phase
from enfilade_protocol.view import View
from enfilade_protocol.views import ForceView, ZoneView
from tests.games.star_breach.skirmish import B2, B3, B, Opening, Skirmish, bonuses, model, point
from tests.harness.sitting import choose
from tests.harness.twins import assert_alike


def ending(scenario, *sides, **more):
    """The sixth turn is over."""
    return Skirmish(*sides, scenario=scenario, phase=Phase.END, turn=6, size=36, **more)


def squad(*places, **more):
    return [model(at, **more) for at in places]


def slain(*pieces):
    return [each for p in pieces for each in (Wounded(p, 8, 0, 0, ""), Killed(p))]


@pytest.mark.rule("sb.scenario.secure-the-sectors")
@pytest.mark.parametrize(
    ("at", "points"), [((5, 5), 10), ((5, 18), 15), ((18, 18), 25), ((18, 30), 30), ((12, 18), 0)]
)
def test_a_sector_scores_by_its_distance_from_home_for_whoever_is_wholly_in_it(at, points):
    table = ending("secure-the-sectors", squad(at), squad((30, 30)))
    assert bonuses(table.record.result) == [points, 10]


@pytest.mark.rule("sb.scenario.secure-the-sectors")
def test_a_sector_needs_one_soldier_more_than_the_enemy_has_there():
    table = ending(
        "secure-the-sectors", squad((14, 14), (16, 14), (2, 18)), squad((20, 20), (8, 18))
    )
    assert bonuses(table.record.result) == [25, 0]
    sectors = View.of(table.referee.snapshot("spectator")).every(ZoneView)
    assert [each.label for each in sectors if each.style == "sector" and each.seat == 0] == [
        "Centre sector"
    ]


@pytest.mark.rule("sb.scenario.secure-the-sectors-3")
def test_with_three_players_only_the_three_starting_sectors_are_anyone_s():
    sides = squad((18, 5), (5, 5)), squad((5, 30)), squad((18, 18), (18, 30))
    assert bonuses(ending("secure-the-sectors", *sides).record.result) == [10 + 15, 30, 25 + 15]


@pytest.mark.rule("sb.scenario.fight-to-the-center")
def test_each_class_scores_for_being_strictly_nearer_than_all_of_the_enemy_s():
    ours = [*squad((18, 16), (18, 14), (18, 10)), model((5, 5), role="alpha")]
    theirs = [model((18, 26)), model((30, 30), role="alpha"), model((2, 34), role="specialist")]
    assert bonuses(ending("fight-to-the-center", ours, theirs).record.result) == [2 * 5, 50 + 10]


@pytest.mark.rule("sb.scenario.fight-to-the-center-3", "sb.scenario.fight-to-the-center-4")
@pytest.mark.parametrize("players", [3, 4])
def test_more_players_score_more_for_the_centre_and_must_beat_every_rival(players):
    sides = (
        squad((18, 16), (18, 10)),
        squad((18, 22)),
        squad((2, 2), role="specialist"),
        squad((2, 30)),
    )
    result = ending("fight-to-the-center", *sides[:players]).record.result
    assert bonuses(result) == [10, 0, 15, 0][:players]


@pytest.mark.rule("sb.four-player-teams")
def test_team_mates_are_no_rivals_and_add_their_scores():
    sides = squad((18, 16)), squad((2, 2), (4, 2)), squad((18, 22)), squad((2, 30))
    result = ending("fight-to-the-center-2v2", *sides, events=slain(B)).record.result
    assert ([score.total for score in result.scores], result.winners) == ([20, 0, 20, 0], (0, 2))


@pytest.mark.rule("sb.scenario.fight-to-the-center")
@pytest.mark.parametrize(
    ("turn", "die", "over"),
    [(3, None, False), (4, 2, True), (4, 3, False), (5, 4, True), (5, 5, False)],
)
def test_the_fifth_and_sixth_turns_are_rolled_for(turn, die, over):
    sides = squad((5, 5), role="alpha"), squad((30, 30))
    table = Skirmish(*sides, scenario="fight-to-the-center", phase=Phase.SPECIAL, turn=turn)
    assert bool(table.play(choose("Pass"), dice=[die] if die else []).record.result) == over


@pytest.mark.rule("sb.scenario.fight-to-the-center")
@pytest.mark.parametrize(
    ("at", "legal"), [((1.5, 20), True), ((1.5, 34.5), False), ((34.5, 1.5), False)]
)
def test_two_players_may_deploy_along_the_left_edge_but_not_in_a_shared_corner(at, legal):
    table = Opening([6, 1], "fight-to-the-center", 2)
    table.answer(0, choose("zone", zone="south-and-west-zone"))
    table.accept_default(1)
    (spots,) = table.prompt(0).questions[0].options[0].parameters
    moved = [spots.default[0].model_copy(update={"at": point(*at)}), *spots.default[1:]]
    assert (table.preview(0, choose("deploy", spots=moved)).refusal is None) == legal


@pytest.mark.rule("sb.scenario.extermination-order")
@pytest.mark.parametrize(
    ("role", "dead", "health", "points"),
    [
        ("soldier", [B], 8, 0),
        ("soldier", [B, B2], 8, 60),
        ("specialist", [B, B2], 8, 0),
        ("specialist", [B, B2, B3], 8, 60),
        ("alpha", [B], 7, 0),
        ("alpha", [B], 8, 60),
    ],
)
def test_a_secret_mission_scores_sixty_and_a_right_guess_fifteen(role, dead, health, points):
    other = "alpha" if role != "alpha" else "soldier"
    theirs = [*squad((30, 30), (32, 30), (34, 30), role=role), model((30, 20), role=other)]
    missions = ObjectiveSet(0, MISSIONS[role]), ObjectiveSet(1, MISSIONS["alpha"])
    ours = squad((5, 5), role="alpha", health=health)
    table = ending("extermination-order", ours, theirs, events=[*missions, *slain(*dead)])
    table.play(choose("Thin the Ranks"), choose(MISSIONS[role].title))
    assert bonuses(table.record.result) == [points, 15]


def test_a_mission_with_no_target_is_rolled_again_unnoticed():
    force = {
        "name": "Alone",
        "warband": "legion",
        "soldiers": [{"soldier": "Sergeant", "primary": "Bolt Rifle"}],
    }
    twins = [
        Opening(faces, "extermination-order", 2, forces=[force] * 2)
        for faces in ([1, 3, 5, 6], [6, 6])
    ]
    assert twins[0].table.warbands[0].objective.title == "Behead"
    assert_alike(*twins, 0)


@pytest.mark.rule("sb.six-player-teams")
def test_an_objective_that_is_shown_reaches_the_team_and_nobody_else():
    table = Opening([], "teams-2v2v2", 6)
    for seat in range(6):
        table.answer(seat, choose("Keep it" if seat else "Show it"))

    def known(audience):
        forces = View.of(table.referee.snapshot(audience)).every(ForceView)
        return [each.seat for each in forces if each.notes[0].tone == "secret"]

    assert list(map(known, (0, 1, 3, "spectator"))) == [[0], [1], [0, 3], []]
