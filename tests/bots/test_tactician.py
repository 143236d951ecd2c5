"""What the tactician does in small positions. Its strength is measured by `loadtests.strength`."""

from random import Random

import pytest

from enfilade.bots.bot import Counsel, play
from enfilade.bots.simulation import simulate
from enfilade.bots.tactician import play_tactically
from enfilade.engine.state import Setup
from enfilade.games import find_game
from enfilade.games.star_breach.scenarios.sunstone import SHARD
from enfilade.games.star_breach.sight import in_cover, sees
from enfilade.games.star_breach.table import Phase
from enfilade.geometry import gap_to_point, inches, prisms_near
from tests.games.infinity.battle import Battle, shoot
from tests.games.infinity.muster import Muster
from tests.games.star_breach.skirmish import B2, A, B, Skirmish, block, model, point, token
from tests.harness.sitting import Sitting, choose


def decide(sitting, seat=0):
    """The label of the option that it takes, and its values."""
    counsel = Counsel(sitting.referee, sitting.prompt(seat))
    (pick,) = play_tactically(counsel, Random(0))
    options = counsel.prompt.questions[0].options
    return next(each.label for each in options if each.id == pick.option), pick.values


def act(sitting, seat=0):
    sitting.keep(play(sitting.referee, sitting.prompt(seat), play_tactically, Random(0)))


def until_it_has_gone(game, piece):
    game.script(*[1] * 20)
    while not game[piece].orders:
        act(game)


def test_of_two_targets_it_shoots_the_one_that_it_can_finish():
    enemies = [model((10, 18)), model((16, 19), health=1)]
    game = Skirmish(
        [model((10, 10), "Bolt Rifle", role="specialist")], enemies, phase=Phase.SPECIAL
    )

    assert decide(game) == ("Focus Fire: Bolt Rifle", {"target": (game.handle(0, B2),)})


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
