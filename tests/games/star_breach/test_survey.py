import pytest

from enfilade.games.star_breach.events.battle import ObjectiveSet
from enfilade.games.star_breach.psychic.casting import STINGS
from enfilade.games.star_breach.scenarios.extermination import MISSIONS
from enfilade.games.star_breach.scenarios.sunstone import SHARD
from enfilade.games.star_breach.table import Objective
from enfilade.geometry import inches
from enfilade_protocol.sight import Survey
from tests.games.star_breach.seance import cast, psychic
from tests.games.star_breach.skirmish import A, Skirmish, block, model, point, token


def test_a_soldier_is_watched_until_it_is_behind_a_wall():
    game = Skirmish([model((15, 10))], [model((10, 30))], scenery=[block(8, 11, 12, 12, 4)])
    runner, sentry = game.table.roster(0)[0], game.table.roster(1)[0]
    path = point(15, 10), point(10, 10)

    sight = game.referee.survey(0, Survey(piece=runner.id, path=path, field=True))

    [watcher] = sight.watchers
    assert (watcher.piece, watcher.after) == (game.handle(0, sentry.id), 0)
    assert not watcher.at_end
    assert sight.step == inches(1)
    assert point(10.5, 5.5) in sight.field
    assert point(10.5, 15.5) not in sight.field


def test_prospects_size_up_any_soldier_but_tell_only_its_player_where_it_could_score():
    sides = [model((10, 10), "Bolt Rifle")], [model((10, 30), a=5)]
    game = Skirmish(*sides, tokens=[token(SHARD, 20, 20)], scenario="sunstone-solstice")

    own, spied = (
        game.referee.survey(
            seat, Survey(piece=game.handle(seat, A), path=[game[A].at], prospects=True)
        ).prospects
        for seat in (0, 1)
    )

    assert [(goal.at, goal.points) for goal in own.goals] == [(point(20, 20), 30)]
    assert spied.goals == ()
    assert own.lead == -30
    near, far, charge = own.matchups[0].deals
    assert (near.reach, far.reach, charge.charge) == (inches(12), inches(24), True)
    assert near.wounds > far.wounds > far.after_moving > 0


@pytest.mark.parametrize("ability", sorted(STINGS))
def test_prospects_rate_a_harmful_ability_as_its_preview_does_and_as_far_as_it_reaches(ability):
    game = Skirmish([psychic(ability)], [model((10, 10 + STINGS[ability].inches), a=5)])
    survey = Survey(piece=A, path=[game[A].at], prospects=True)

    spell, _ = game.referee.survey(0, survey).prospects.matchups[0].deals

    odds = game.preview(0, cast(ability)).odds
    (lost,) = (each.health for each in odds if each.wanted and each.stake == "health")
    assert (spell.label, spell.wounds) == (ability, pytest.approx(lost))
    assert spell.after_moving < spell.wounds


def test_prospects_tell_only_its_player_that_an_alpha_must_stay_unhurt():
    rivals = ([model((40, y))] for y in (10, 20, 30, 40))
    guarding = ObjectiveSet(0, Objective("Bodyguard", ""))
    alpha = model((10, 10), role="alpha")
    game = Skirmish([alpha], *rivals, scenario="free-for-all", events=[guarding])

    own, spied = (
        game.referee.survey(
            seat, Survey(piece=game.handle(seat, A), path=[game[A].at], prospects=True)
        ).prospects.prizes
        for seat in (0, 1)
    )

    assert [(each.piece, each.stake, each.points) for each in own] == [
        (game.handle(0, A), "health", 75)
    ]
    assert spied == ()


@pytest.mark.parametrize(
    ("role", "expected"),
    [
        ("soldier", [("life", 30)] * 3),
        ("specialist", [("life", 60)]),
        ("alpha", [("life", 60), ("health", 60)]),
    ],
)
def test_prospects_share_a_missions_reward_among_the_kills_that_are_due(role, expected):
    roles = "alpha", "specialist", "soldier", "soldier", "soldier"
    enemies = [model((10 + 3 * n, 30), role=each) for n, each in enumerate(roles)]
    game = Skirmish(
        [model((10, 10), role="alpha")],
        enemies,
        scenario="extermination-order",
        events=[ObjectiveSet(0, MISSIONS[role])],
    )

    survey = Survey(piece=A, path=[game[A].at], prospects=True)
    prizes = game.referee.survey(0, survey).prospects.prizes

    assert [(each.stake, each.points) for each in prizes] == [("health", 20), *expected]
