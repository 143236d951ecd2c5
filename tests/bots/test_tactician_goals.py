"""How the tactician goes after Star Breach's objectives."""

import math
from dataclasses import replace

import pytest

from enfilade.bots.tactician.destinations import destinations
from enfilade.bots.tactician.goals import goals_of
from enfilade.bots.tactician.ground import ground_of
from enfilade.games.star_breach.events.battle import Awarded, ObjectiveSet
from enfilade.games.star_breach.scenarios.beacon import BEACON
from enfilade.games.star_breach.scenarios.caches import CACHE, SECURED, caches_held
from enfilade.games.star_breach.scenarios.graveyard import HACK, REPAIRABLE, WRECK
from enfilade.games.star_breach.scenarios.tokens import in_contact, touches_any_edge
from enfilade.games.star_breach.table import Objective, Order, Phase
from enfilade.geometry import gap_to_point, inches
from tests.bots.deciding import choice, decide, situation_in, until_it_has_gone
from tests.games.star_breach.skirmish import A, B, Skirmish, model, point, token
from tests.harness.sitting import choose


def beacon(own, *, first_rival=(), carrier=None, **more):
    rivals = [*first_rival, model((2, 46))], [model((6, 46))], [model((10, 46))]
    held = {"carrier": carrier, "seat": int(carrier == B)} if carrier else {}
    tokens = [token(BEACON, 24, 24, **held)]
    return Skirmish(own, *rivals, tokens=tokens, scenario="steal-the-beacon", **more)


def graveyard(own, label, **more):
    rivals = [model((2, 46))], [model((20, 40))]
    tokens = [token(label, 24, 20)]
    return Skirmish(own, *rivals, tokens=tokens, scenario="mech-graveyard", **more)


def free_for_all(own, objective, **more):
    rivals = ([model((x, 2))] for x in (2, 6, 10, 14))
    aim = ObjectiveSet(0, Objective(objective, ""))
    return Skirmish(own, *rivals, scenario="free-for-all", events=[aim], **more)


@pytest.mark.parametrize("turn", [2, 6])
def test_it_picks_up_the_beacon_even_with_no_time_to_carry_it_off(turn):
    game = beacon([model((24, 17), m=4)], turn=turn)

    until_it_has_gone(game, A)

    assert game.table.tokens[0].carrier == A


def test_with_its_last_go_a_carrier_runs_for_the_one_edge_in_reach():
    game = beacon([model((9, 24))], carrier=A, turn=6)

    until_it_has_gone(game, A)

    assert touches_any_edge(game.table, game[A])


@pytest.mark.parametrize(("deficit", "leaves"), [(0, True), (40, False)])
def test_a_carrier_does_not_end_the_match_early_without_a_win(deficit, leaves):
    game = beacon([model((24, 6))], carrier=A, turn=4, events=[Awarded(1, "A start", deficit)])

    until_it_has_gone(game, A)

    assert touches_any_edge(game.table, game[A]) == leaves


def test_a_carrier_with_no_go_to_spare_moves_before_a_comrade_shoots():
    own = [model((24, 18)), model((40, 30), "Bolt Rifle")]
    game = beacon(own, first_rival=[model((40, 38))], carrier=A, turn=5)

    option, _ = choice(game)

    assert (option.label, option.piece) == ("Run", game.handle(0, A))


@pytest.mark.parametrize("attack", ["Fire: Bolt Rifle", "Assault"])
@pytest.mark.parametrize("carrier", [B, None])
def test_a_carrier_does_not_spend_its_go_on_answering_an_attack(attack, carrier):
    runner = model((24, 9), "Bolt Rifle", h=8, health=5, order=None)
    attacker = model((24, 16), "Bolt Rifle", i=5)
    game = beacon([attacker], first_rival=[runner], carrier=carrier, turn=6)

    game.play(choose(attack, A))

    assert (decide(game, seat=1)[0] == "Decline") == bool(carrier)


def test_it_leaves_a_wreck_to_a_comrade_who_is_already_there():
    game = graveyard([model((24, 11), "Bolt Rifle"), model((24.9, 20), order=Order.RUN)], WRECK)

    until_it_has_gone(game, A)

    assert not in_contact(game.table, game[A], WRECK)


@pytest.mark.parametrize(("turn", "goes"), [(2, True), (5, False)])
def test_it_goes_to_a_wreck_only_with_time_to_start_the_mech(turn, goes):
    game = graveyard([model((24, 11))], WRECK, turn=turn)

    until_it_has_gone(game, A)

    assert bool(in_contact(game.table, game[A], WRECK)) == goes


@pytest.mark.parametrize(("label", "deed"), [(WRECK, "Ambush"), (REPAIRABLE, HACK)])
def test_a_specialist_does_a_deed_with_its_special_action_rather_than_shoot(label, deed):
    game = graveyard(
        [model((23.2, 20), "Bolt Rifle", role="specialist")], label, phase=Phase.SPECIAL
    )

    assert decide(game)[0] == deed


@pytest.mark.parametrize(("secured", "goes"), [(0, True), (4, False)])
def test_it_stops_plundering_once_it_is_well_ahead(secured, goes):
    tokens = [token(CACHE, x, 30) for x in (14, 34, 40)]
    tokens += [token(SECURED, 20 + 6 * number, 44, seat=0) for number in range(secured)]
    game = free_for_all([model((14, 21), "Bolt Rifle", i=6)], "Plunder", tokens=tokens)

    until_it_has_gone(game, A)

    assert (caches_held(game.table, 0) > secured) == goes


def test_it_takes_the_centre_with_its_last_go():
    game = free_for_all([model((24, 33), "Bolt Rifle")], "Hold the Centre", turn=6)

    until_it_has_gone(game, A)

    assert gap_to_point(game[A].body, point(24, 24)) < inches(1)


def pull_on(game):
    goals = goals_of(situation_in(game), A)
    return goals.pull(goals.here)


def test_among_many_sides_a_goal_is_worth_more_than_its_points():
    game = beacon([model((24, 0.5))], carrier=A)

    assert pull_on(game) > 2 * situation_in(game).stakes.of_points(50)


def test_a_second_runner_still_wants_the_beacon_that_a_comrade_is_about_to_take():
    second, first = model((20, 3), m=9), model((24, 22), m=12)

    assert pull_on(beacon([second, first])) > 0.75 * pull_on(beacon([second]))


def test_a_leader_wants_the_beacon_as_much_as_its_followers_do():
    at, profile, state = follower = model((24, 3), m=6)
    leader = at, replace(profile, figure="leader"), state

    assert pull_on(beacon([leader])) == pytest.approx(pull_on(beacon([follower])), rel=0.1)


def test_a_carrier_makes_for_the_edge_with_fewer_guns_though_it_is_further():
    guards = [model((x, 47), "Bolt Rifle", i=6) for x in (22, 26, 30)]
    game = beacon([model((24, 25), m=7)], first_rival=guards, carrier=A)

    (goal,) = goals_of(situation_in(game), A).best(1)

    assert goal.label == "South edge"


@pytest.mark.parametrize(("order", "first"), [(None, False), (Order.FIRE, True)])
def test_a_runner_breaks_cover_last_while_the_guns_ahead_have_yet_to_fire(order, first):
    own = [model((24, 12), m=6), model((44, 2), m=1)]
    sentry = model((24, 44), "Bolt Rifle", i=5, m=1, order=order)
    game = beacon(own, first_rival=[sentry], turn=2)

    assert (choice(game)[0].piece == A) == first


def test_a_runner_looks_for_stops_a_little_off_the_straight_way():
    ground, tried = ground_of(situation_in(beacon([model((24, 3), m=6)])), A), []

    destinations(ground, inches(12), lambda at: tried.append(at) or 0)

    for x in (21, 27):
        assert min(math.dist(at, point(x, 14.25)) for at in tried) < inches(0.1)
