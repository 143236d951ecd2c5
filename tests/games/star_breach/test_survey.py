import pytest

from enfilade.games.star_breach.events.battle import ObjectiveSet, ZoneChosen
from enfilade.games.star_breach.psychic.casting import STINGS
from enfilade.games.star_breach.scenarios.caches import CACHE, SECURED
from enfilade.games.star_breach.scenarios.extermination import MISSIONS
from enfilade.games.star_breach.scenarios.sunstone import SHARD
from enfilade.games.star_breach.table import Objective, Zone
from enfilade.geometry import inches, rectangle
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


def with_objective(title, own, first_rival=(), events=(), **more):
    """The prospects of the first soldier, as its player and as a rival would have them."""
    rivals = [*first_rival, model((40, 10))], *([model((40, y))] for y in (20, 30, 40))
    aim = ObjectiveSet(0, Objective(title, ""))
    game = Skirmish(own, *rivals, scenario="free-for-all", events=[aim, *events], **more)
    surveys = (Survey(piece=game.handle(s, A), path=[game[A].at], prospects=True) for s in (0, 1))
    return [game.referee.survey(*each).prospects for each in enumerate(surveys)]


def test_a_lead_counts_a_secret_objective_only_for_its_player():
    own, spied = with_objective("Bodyguard", [model((10, 10), role="alpha")])

    assert (own.lead, spied.lead) == (45, -30)


@pytest.mark.parametrize(("health", "prizes"), [(5, 1), (4, 0)])
def test_a_headhunt_prizes_only_a_specialist_with_five_wounds_to_give(health, prizes):
    head = model((30, 10), role="specialist", health=health)

    own, _ = with_objective("Headhunt", [model((10, 10))], [head])

    assert len(own.prizes) == prizes


@pytest.mark.parametrize(("health", "points"), [(8, [12]), (7, [8]), (2, [1]), (1, [])])
def test_a_rivals_alpha_is_worth_wounding_as_long_as_it_could_mend_in_full(health, points):
    alpha = model((30, 10), role="alpha", health=health)

    own, _ = with_objective("Plunder", [model((10, 10))], [alpha])

    assert [each.points for each in own.prizes] == points


@pytest.mark.parametrize(("holders", "wanted"), [([0, 1], True), ([0, 0, 1], False)])
def test_a_cache_is_a_goal_until_no_rival_could_be_the_best_plunderer(holders, wanted):
    tokens = [token(SECURED, 10 + 6 * n, 40, seat=seat) for n, seat in enumerate(holders)]

    own, _ = with_objective("Headhunt", [model((10, 10))], tokens=[*tokens, token(CACHE, 20, 20)])

    assert (CACHE in {goal.label for goal in own.goals}) == wanted


def test_a_breakthrough_has_goals_along_the_far_edge():
    south = ZoneChosen(0, Zone("South zone", rectangle(0, 0, inches(6), inches(1)), 0))

    own, _ = with_objective("Breakthrough", [model((24, 10))], events=[south])

    places = {goal.at for goal in own.goals if goal.kind == "errand"}
    assert len(places) == 5
    assert len({y for _, y, _ in places}) == 1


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
