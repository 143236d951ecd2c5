"""Twins for the secrets of deployment and of missions. Seat 0 keeps them."""

import pytest

from tests.games.infinity.battle import NORTH, move, skill
from tests.games.infinity.muster import Muster, spot
from tests.harness.twins import assert_alike, assert_same_story


def sides(scenario="standard", classified=((), ())):
    battle = Muster(scenario, classified)
    battle.leader, battle.walker = battle.active((30, 2)), battle.active((34, 2))
    battle.enemy = battle.reactive((30, 46))
    battle.reactive((34, 46))
    return battle


def play_a_round(twins, *first):
    """After the given steps, each side moves a trooper."""
    steps = (
        *first,
        lambda twin: twin.begin(),
        lambda twin: twin.order(twin.walker, move((34, 5))),
        lambda twin: twin.end_turn(),
        lambda twin: twin.order(twin.enemy, move((30, 43))),
        lambda twin: twin.end_turn(),
    )
    for step in steps:
        for twin in twins:
            step(twin)
        assert_alike(*(twin.sitting for twin in twins), 0)
    assert_same_story(*(twin.sitting for twin in twins), 0)


@pytest.mark.rule("n3.private-information", "n3.airborne-deployment")
@pytest.mark.parametrize("fury", ["Not Impetuous", "Impetuous"])
def test_an_airborne_trooper_shows_in_nothing(fury):
    twins = sides(), sides()
    twins[0].active((10, 2), skills=["Combat Jump"], fury=fury)

    play_a_round(twins)


@pytest.mark.rule("n3.private-information", "n3.airborne-deployment")
def test_nor_does_one_that_must_arrive_and_has_no_room():
    twins = sides(), sides()
    twins[0].active((10, 2), skills=["Parachutist"], fury="Extremely Impetuous")
    for twin in twins:
        twin.wall((0, 0), (4, 48), height=0.5)
    twins[0].deploy(segment="west-edge-south-half")

    play_a_round(twins)


@pytest.mark.rule("n3.private-information", "n3.parachutist")
def test_the_parachutist_s_segment_shows_in_nothing():
    twins = sides(), sides()
    for twin, segment in zip(twins, ("west-edge-south-half", "east-edge-north-half"), strict=True):
        twin.active((10, 2), skills=["Parachutist"])
        twin.deploy(segment=segment)

    play_a_round(twins)


@pytest.mark.rule("n3.private-information", "n3.infiltration")
def test_a_hidden_infiltrator_s_roll_shows_in_nothing():
    twins = sides(), sides()
    twins[0].active((10, 30), skills=["TO Camouflage", "Infiltration"])
    twins[0].sitting.script(1, secret_to=0)

    play_a_round(twins)


@pytest.mark.rule("n3.private-information", "n3.impersonation")
def test_who_an_impersonator_is_and_what_it_rolled_show_in_nothing():
    twins = sides(), sides()
    spies = {"wip": 12}, {"wip": 15, "name": "Other", "weapons": ["Pistol"], "cost": 30}
    for twin, profile, die in zip(twins, spies, (3, 14), strict=True):
        twin.spy = twin.active((10, 40), skills=["Basic Impersonation"], **profile)
        twin.sitting.script(die, secret_to=0)

    play_a_round(twins, lambda twin: twin.begin().order(twin.spy, move((13, 40))))
    assert twins[0][twins[0].spy].guise == "Impersonation-1"


@pytest.mark.rule("n3.private-information", "n3.executive-order")
def test_executive_order_shows_in_nothing_even_after_the_old_lieutenant_was_known():
    twins = sides(), sides()
    for twin, skills in zip(twins, (["Executive Order"], []), strict=True):
        twin.legate = twin.active((10, 2), skills=["Tactical Jump", *skills])
        twin.begin().order(twin.leader, skill("Idle", order="lieutenant"))

    def arrive(twin):
        twin.take("Airborne Deployment", twin.legate, spots=[spot(twin.legate, (1, 20))])
        twin.settle()

    play_a_round(twins, arrive)
    assert twins[0].sitting.table.armies[0].lieutenant == twins[0].legate


@pytest.mark.rule("n3.private-information", "n3.classified-selection")
@pytest.mark.parametrize("source", ["Chart Mk. 1", "Classified Deck"])
def test_classified_objectives_show_in_nothing(source):
    twins = sides("annihilation", None), sides("annihilation", None)
    for twin, faces in zip(twins, ([5, 10, 1, 2, 3], [3, 4, 6, 7]), strict=True):
        twin.wall((10, 30), (14, 32))
        twin.sitting.script(*faces, secret_to=0)
        twin.sitting.script(1, 2, 3, 4, secret_to=1)
        twin.take(source if twin is twins[1] else "Chart Mk. 1")
        while twin.sitting.table.phase != "deployment":
            twin.sitting.accept_default(twin.sitting.deciding[0])

    play_a_round(twins)
    assert twins[0].sitting.table.armies[0].secrets.sabotage


@pytest.mark.rule("n3.private-information")
@pytest.mark.parametrize("stop", [(36, 10.8), (36, 9.5)], ids=["at a console", "short of it"])
def test_a_coordinated_follower_shows_no_classified_objective(stop):
    twins = [Muster("supremacy", ((card,), ())) for card in ("Data Scan", "Telemetry")]
    for twin in twins:
        twin.tokens(0, 4)
        hackers = [twin.active((x, 9), equipment=["Hacking Device"], cost=100) for x in (12, 36)]
        enemy = twin.reactive((38, 37), facing=NORTH, mov=[30, 4], cost=100)
        twin.begin().order(hackers[0], move((12, 10.8)))
        twin.order(hackers[1], move(stop))
        twin.end_turn()
        twin.order(enemy, move((41, 14), facing=NORTH))
        twin.end_turn()
        twin.take("Coordinated Order: Group 1, Regular")
        twin.take("Hack Console 1", hackers[0])
    assert "Data Scan" in " ".join(twins[0].options(hackers[1]))
    assert_alike(*(twin.sitting for twin in twins), 0)

    for twin in twins:
        twin.sitting.accept_default(0)

    assert_alike(*(twin.sitting for twin in twins), 0)
