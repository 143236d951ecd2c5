"""What the tactician does in small positions. Its strength is measured by `loadtests.strength`."""

import math
from dataclasses import replace

import pytest

from enfilade.bots.bot import Counsel
from enfilade.bots.simulation import simulate
from enfilade.bots.tactician.destinations import destinations
from enfilade.bots.tactician.ground import ground_of
from enfilade.engine.state import Setup, piece_id
from enfilade.games import find_game
from enfilade.games.star_breach.events.battle import Awarded, ObjectiveSet
from enfilade.games.star_breach.scenarios.sunstone import SHARD
from enfilade.games.star_breach.sight import in_cover, sees
from enfilade.games.star_breach.table import Objective, Order, Phase
from enfilade.geometry import Prism, gap, gap_to_point, inches, prisms_near, rectangle
from tests.bots.deciding import act, choice, decide, situation_in, until_it_has_gone
from tests.games.infinity.battle import Battle, shoot
from tests.games.infinity.muster import Muster
from tests.games.star_breach.seance import cast, psychic
from tests.games.star_breach.skirmish import (
    A2,
    B2,
    A,
    B,
    Opening,
    Skirmish,
    block,
    model,
    point,
    token,
)
from tests.harness.sitting import Sitting, choose


def test_of_two_targets_it_shoots_the_one_that_it_can_finish():
    enemies = [model((10, 18)), model((16, 19), health=1)]
    game = Skirmish(
        [model((10, 10), "Bolt Rifle", role="specialist")], enemies, phase=Phase.SPECIAL
    )

    assert decide(game) == ("Focus Fire: Bolt Rifle", {"target": (game.handle(0, B2),)})


def target_of(game):
    return decide(game)[1].get("target")


def marksman():
    return [model((10, 10), "Bolt Rifle", role="specialist")]


def test_of_two_targets_it_shoots_the_better_armed():
    enemies = [model((10, 18), i=5), model((16, 19), "Flamethrower", i=5)]
    game = Skirmish(marksman(), enemies, phase=Phase.SPECIAL)

    assert target_of(game) == (game.handle(0, B2),)


def test_of_two_rivals_it_shoots_the_one_that_is_ahead():
    ahead = Awarded(2, "A head start", 50)
    rivals = [model((10, 18))], [model((16, 19))]
    game = Skirmish(marksman(), *rivals, phase=Phase.SPECIAL, events=[ahead])

    assert target_of(game) == (game.handle(0, piece_id(2, 0)),)


def test_on_a_headhunt_it_shoots_a_specialist_before_a_dearer_soldier():
    enemies = [model((10, 18), bounty=20), model((16, 19), role="specialist")]
    others = ([model((40, y))] for y in (20, 30, 40))
    hunt = ObjectiveSet(0, Objective("Headhunt", ""))
    game = Skirmish(
        marksman(), enemies, *others, phase=Phase.SPECIAL, scenario="free-for-all", events=[hunt]
    )

    assert target_of(game) == (game.handle(0, B2),)


def test_it_spreads_its_kills_rather_than_bury_one_rival():
    rivals = [model((10, 18), bounty=60)], [model((16, 19), bounty=15, health=5)]
    game = Skirmish(marksman(), *rivals, phase=Phase.SPECIAL, turn=6)

    assert target_of(game) == (game.handle(0, piece_id(2, 0)),)


def test_to_annihilate_a_warband_it_picks_on_the_one_with_least_health_left():
    sound, battered = (
        [model((10, 18)), model((40, 10))],
        [model((16, 19)), model((40, 20), health=1)],
    )
    others = ([model((40, y)), model((44, y))] for y in (30, 40))
    aim = ObjectiveSet(0, Objective("Annihilation", ""))
    game = Skirmish(
        marksman(),
        sound,
        battered,
        *others,
        phase=Phase.SPECIAL,
        scenario="free-for-all",
        events=[aim],
    )

    assert target_of(game) == (game.handle(0, piece_id(2, 0)),)


@pytest.mark.parametrize(("dice", "expected"), [([1, 2], "Reroll"), ([5, 4], "Decline")])
def test_it_rolls_again_only_after_a_poor_roll(dice, expected):
    shooter = model((10, 10), "Bolt Rifle", relics=["Marker Fragment"])
    game = Skirmish([shooter], [model((10, 18))])

    game.play(choose("Fire: Bolt Rifle", A), dice=dice)

    assert decide(game)[0] == expected


@pytest.mark.parametrize(("turn", "casts"), [(1, True), (6, False)])
def test_an_idle_psychic_casts_a_lasting_blessing_while_there_is_time_to_use_it(turn, casts):
    psychic = model((10, 10), rules=["Psychic", "Evolve"], role="specialist", i=6)
    friend = model((14, 10), bounty=55)
    game = Skirmish([psychic, friend], [model((40, 40))], phase=Phase.SPECIAL, turn=turn)

    blessing = "Cast: Evolve", {"target": (game.handle(0, A2),)}
    assert (decide(game) == blessing) == casts


def test_it_keeps_clear_of_a_specialist_that_could_step_up_and_throw_a_grenade():
    def berth(role):
        game = Skirmish([model((10, 10))], [model((10, 23), "Frag Grenade", role=role, m=4)])
        until_it_has_gone(game, A)
        return gap(game[A].body, game[B].body)

    assert berth("specialist") > berth("soldier")


def test_it_climbs_for_high_ground():
    roof = Prism(rectangle(*map(inches, (2, 11, 18, 14))), 0, inches(3), "roof")
    climber = model((10, 10), "Bolt Rifle", m=4)
    game = Skirmish([climber], [model((10, 34))], scenery=[roof])

    until_it_has_gone(game, A)

    assert game[A].at[2] == inches(3)


@pytest.mark.parametrize(("health", "used"), [(2, True), (None, False)])
def test_it_keeps_a_relic_for_a_strong_attack(health, used):
    bearer = model((10, 10), "Bolt Rifle", i=5, relics=["Artifact of Old Earth"])
    enemy = model((10, 18), health=health) if health else model((45, 2))
    game = Skirmish([bearer], [enemy])

    until_it_has_gone(game, A)

    assert bool(game[A].times_used("Artifact of Old Earth")) == used


def test_it_takes_a_defence_that_costs_no_order():
    target = model((10, 18), relics=["Kevlar Under Armor"])
    game = Skirmish([model((10, 10), "Bolt Rifle")], [target])

    game.play(choose("Fire: Bolt Rifle", A), dice=[5, 5, 4, 4])

    assert decide(game, seat=1)[0] == "Use Kevlar Under Armor"


def test_a_soldier_that_is_outranged_takes_cover():
    sniper = model((10, 40), "Bolt Rifle (Scoped)", i=6, order=None)
    game = Skirmish([model((14, 10))], [sniper], scenery=[block(9, 11, 12, 12, 4)])

    until_it_has_gone(game, A)

    assert not sees(game.table, game[B], game[A]) or in_cover(game.table, game[B], game[A])


def test_a_soldier_runs_for_an_objective_behind_it():
    shard = token(SHARD, 10, 5)
    game = Skirmish(
        [model((10, 20), "Bolt Rifle")],
        [model((10, 42))],
        tokens=[shard],
        scenario="sunstone-solstice",
    )

    until_it_has_gone(game, A)

    assert gap_to_point(game[A].body, point(10, 5)) < inches(6)


@pytest.mark.parametrize(("initiative", "charges"), [(6, True), (1, False)])
def test_it_charges_only_a_weaker_fighter(initiative, charges):
    fighter = model((10, 10), "Power Claws", i=initiative, order=None)
    game = Skirmish([fighter], [model((10, 16), "Power Claws", i=4)])
    game.script(*[1] * 20)
    while (label := decide(game)[0]) != "Assault" and not game[A].orders:
        act(game)

    assert (label == "Assault") == charges


@pytest.mark.parametrize(("health", "expected"), [(2, "Go Down"), (30, "Decline")])
def test_it_gives_up_an_order_to_duck_only_when_in_real_danger(health, expected):
    target = model((10, 18), "Bolt Rifle", i=5, h=30, health=health, order=None)
    game = Skirmish([model((10, 10), "Bolt Rifle", i=5)], [target])

    game.play(choose("Fire: Bolt Rifle", A))

    assert decide(game, seat=1)[0] == expected


@pytest.mark.parametrize(
    ("profile", "expected"), [({"bs": 14, "ph": 5}, "BS Attack: Combi Rifle"), ({"bs": 2}, "Dodge")]
)
def test_a_trooper_under_fire_shoots_back_or_dodges_by_the_odds(profile, expected):
    battle = Battle()
    shooter, target = battle.active((10, 10)), battle.reactive((10, 20), **profile)

    battle.declare(shooter, shoot(target))

    assert decide(battle.sitting, seat=1)[0] == expected


def test_a_trooper_that_has_fired_steps_out_of_sight():
    battle = Battle()
    battle.wall((11, 11), (16, 12))
    shooter, target = battle.active((10, 10)), battle.reactive((10, 20))
    battle.declare(shooter, shoot(target))
    battle.react()

    label, values = decide(battle.sitting)

    sight = Counsel(battle.sitting.referee, battle.sitting.prompt(0)).survey(
        shooter, values["path"]
    )
    assert label == "Move"
    assert not any(watcher.at_end for watcher in sight.watchers)


def test_a_specialist_walks_to_a_console_and_hacks_it():
    battle = Muster("supremacy")
    battle.active((12, 8), equipment=["Hacking Device"], cost=100)
    battle.reactive((2, 46), facing=90, cost=100)
    battle.wall((0, 40), (8, 41))

    act(battle.begin().sitting)
    battle.react()

    assert decide(battle.sitting)[0] == "Hack Console 1"


def test_it_chooses_a_wide_deployment_zone_over_a_cramped_one():
    game = Opening([6, 2, 1], "battle", 3)

    act(game)

    assert game.table.warbands[0].zone.edge in (1, 3)


def test_it_arrives_out_of_range_of_a_warband_that_is_already_there():
    game = Opening([], "free-for-all", 5)
    while not any(each.place for each in game.table.soldiers):
        game.accept_default(game.deciding[0])
    while game.prompt(seat := game.deciding[0]).title != "Choose where your warband arrives":
        game.accept_default(seat)

    at = decide(game, seat)[1]["at"]

    assert all(gap_to_point(each.body, at) > inches(20) for each in game.table.standing)


@pytest.mark.parametrize(("figure", "first"), [("leader", A), ("light", A2)])
def test_a_leader_in_peril_acts_before_a_comrade_shoots(figure, first):
    at, profile, state = model((10, 10), bounty=55, h=4)
    own = [(at, replace(profile, figure=figure), state), model((20, 10), "Bolt Rifle")]
    game = Skirmish(own, [model((10, 18), "Bolt Rifle", i=5, order=None)])

    assert choice(game)[0].piece == game.handle(0, first)


def test_it_deploys_more_troopers_against_scenery_than_the_suggestion_does():
    def sheltered(answer):
        sitting = Sitting(find_game("infinity-n3"), "introductory", paranoid=False)
        seat = sitting.deciding[0]
        answer(sitting, seat)
        return sum(
            bool(prisms_near(sitting.table.terrain, t.body)) for t in sitting.table.force(seat)
        )

    assert sheltered(act) > sheltered(Sitting.accept_default)


@pytest.mark.parametrize(
    ("game", "scenario", "rival"),
    [("infinity-n3", "introductory", "tactician"), ("star-breach", "intel-retrieval", "random")],
)
def test_it_plays_a_whole_match(game, scenario, rival):
    played = simulate(find_game(game), Setup(game, scenario, 2, 0), ["tactician", rival], "0")

    assert any(score.total for score in played.result.scores)


@pytest.mark.parametrize(("ability", "expected"), [("Decay", "Block"), ("Roar", "Decline")])
def test_it_blocks_a_spell_that_would_kill_but_keeps_its_go_against_a_harmless_one(
    ability, expected
):
    game = Skirmish(
        [psychic(ability)], [model((10, 20), health=3), psychic(at=(14, 20), order=None)]
    )

    game.play(cast(ability), dice=[6, 6])

    assert decide(game, 1)[0] == expected


def test_a_leader_minds_danger_more_than_its_comrades_do_only_once_it_is_winning():
    def wariness(figure, start):
        at, profile, state = model((10, 10), bounty=55)
        own = [(at, replace(profile, figure=figure), state)]
        game = Skirmish(own, [model((10, 18), "Bolt Rifle")], events=[Awarded(0, "A start", start)])
        ground = ground_of(situation_in(game), A)
        return ground.worth(ground.here, shelter=0) - ground.worth(ground.here)

    leader, other = (wariness(each, 40) / wariness(each, 20) for each in ("leader", "light"))

    assert leader > 1.5 * other > 1.5


@pytest.mark.parametrize(("order", "first"), [(None, A), (Order.FIRE, A2)])
def test_it_steps_out_first_at_an_enemy_that_has_yet_to_act(order, first):
    own = [model((10, 10), "Bolt Rifle", bounty=20), model((40, 2))]
    game = Skirmish(own, [model((10, 38), "Bolt Rifle", order=order)])

    assert choice(game)[0].piece == game.handle(0, first)


def test_it_looks_again_round_the_best_places():
    ground = ground_of(situation_in(Skirmish([model((20, 10))], [model((20, 40))])), A)
    sweet_spot = point(20, 18.1)

    aims = destinations(ground, inches(10), lambda at: -math.dist(at, sweet_spot))

    assert math.dist(aims[0], sweet_spot) < inches(1)


def test_a_last_round_wound_counts_for_less_when_few_are_left_to_follow_it_up():
    def worth(order):
        own = [model((10, 10)), *(model((x, 10), order=order) for x in (14, 18))]
        game = Skirmish(own, [model((10, 18))], turn=6)
        situation = situation_in(game)
        return situation.stakes.of_wounds(situation.around.pieces[game.handle(0, B)], 1)

    assert worth(Order.FIRE) < worth(None)


def test_to_annihilate_a_warband_it_prefers_one_that_is_at_hand():
    rivals = ([model(at)] for at in ((10, 20), (44, 44), (44, 40), (40, 44)))
    aim = ObjectiveSet(0, Objective("Annihilation", ""))
    game = Skirmish(marksman(), *rivals, scenario="free-for-all", events=[aim], phase=Phase.SPECIAL)
    situation = situation_in(game)

    foes = (situation.around.pieces[game.handle(0, piece_id(seat, 0))] for seat in (1, 2))
    near, far = map(situation.stakes.of_piece, foes)

    assert near > 2 * far
