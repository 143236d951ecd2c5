import pytest

from enfilade.games.infinity.sequence.survivors import is_broken
from tests.games.infinity.battle import BASE, shoot, skill
from tests.games.infinity.campaign import Campaign


@pytest.fixture
def battle():
    return Campaign()


def scores(battle):
    result = battle.sitting.record.result
    return result.winners, [score.total for score in result.scores]


@pytest.mark.rule("n3.retreat")
@pytest.mark.parametrize(
    ("points", "most"), [(400, 100), (300, 75), (200, 50), (150, 38), (100, 25)]
)
def test_an_army_breaks_at_a_quarter_and_counts_its_hidden_troopers(battle, points, most):
    battle.agree(points)
    battle.active((10, 10), cost=most)
    battle.bystander(cost=most)
    battle.reactive((80, 90), cost=1, hidden=True)

    assert [is_broken(battle.sitting.table, seat) for seat in (0, 1)] == [True, False]
    assert battle.tracker()["Retreat!"]


@pytest.mark.rule("n3.retreat")
def test_in_retreat_all_are_irregular_and_only_the_brave_may_shoot(battle):
    battle.agree()
    shaken = battle.active((10, 10), fury="Extremely Impetuous")
    brave = battle.active((14, 10), skills=["Courage"])
    battle.reactive((12, 20), cost=100)

    assert battle.orders() == ["Irregular", "Irregular"]
    assert "Move" in battle.options(shaken)
    assert "Retreat!" in battle.barred(shaken)["BS Attack: Combi Rifle"]
    assert "BS Attack: Combi Rifle" in battle.options(brave)
    battle.end_turn()
    assert battle.sitting.deciding == [1], "no new Lieutenant is named"


@pytest.mark.rule("n3.retreat", "n3.command-tokens-tactical")
def test_a_token_frees_one_trooper_from_retreat_for_good(battle):
    battle.agree()
    battle.tokens(0, 1)
    rallied = battle.active((10, 10))
    battle.reactive((12, 20), cost=100)

    battle.take("Ignore Retreat!")
    battle.next_round()

    assert "BS Attack: Combi Rifle" in battle.options(rallied)


@pytest.mark.rule("n3.retreat", "n3.victory-points")
def test_the_evacuated_survive_and_the_last_to_leave_ends_the_game(battle):
    battle.agree()
    near, far = battle.active((10, 3), cost=12), battle.active((20, 7), cost=20)
    battle.bystander(cost=30)
    assert "Evacuate" not in battle.options(far)

    battle.order(near, skill("Evacuate"))
    assert battle[near].presence == "evacuated"
    battle.order(
        far, skill("Move", path=[battle[far].at, (*battle[far].at[:1], 900, 0)]), skill("Evacuate")
    )

    assert scores(battle) == ((0,), [32, 30])


@pytest.mark.rule("n3.retreat")
def test_one_shot_down_at_the_edge_does_not_get_away(battle):
    battle.agree()
    runner = battle.active((10, 3))
    battle.active((40, 3))
    guard = battle.reactive((10, 12), cost=100)

    battle.order(runner, skill("Evacuate"), aros={guard: shoot(runner)}, dice=[5, 1])

    assert (battle[runner].presence, battle[runner].null) == ("model", True)


@pytest.mark.rule("n3.retreat", "n3.doctor")
def test_healing_enough_survivors_ends_the_retreat(battle):
    battle.agree()
    doctor = battle.active((10, 10), skills=["Doctor", "Courage"])
    other = battle.active((20, 10))
    battle.hurt(battle.active((10 + BASE, 10), cost=30))
    battle.bystander(cost=100)

    battle.order(doctor, skill("Doctor: Trooper C"), dice=[1])
    battle.next_round()

    assert battle.orders() == ["Lieutenant", "Regular", "Regular", "Regular"]
    assert not battle[other].states


@pytest.mark.rule("n3.sudden-death")
def test_when_both_armies_are_broken_74_points_beat_53(battle):
    battle.agree(300, ending="sudden-death")
    battle.active((10, 10), cost=74)
    battle.bystander(cost=19)
    battle.reactive((80, 90), cost=34, hidden=True)
    assert "Retreat!" not in battle.tracker()

    battle.end_turn()

    assert scores(battle) == ((0,), [74, 53])


@pytest.mark.rule("n3.sudden-death")
def test_sudden_death_comes_at_the_end_of_the_turn_that_breaks_an_army(battle):
    battle.agree(300, ending="sudden-death", rounds="none")
    shooter = battle.active((10, 10), cost=76)
    battle.bystander(cost=75)
    victim = battle.reactive((10, 20), cost=1)
    for _ in range(4):
        battle.next_round()

    battle.order(shooter, shoot(victim), dice=[15, 20, 20])
    assert battle.sitting.record.result is None
    battle.end_turn()

    assert scores(battle) == ((0,), [76, 75])


@pytest.mark.rule("n3.retreat")
def test_retreat_strips_a_marker_before_any_order(battle):
    battle.agree()
    scout = battle.active((10, 10), marker="Camouflage")
    battle.bystander(cost=100)

    assert (battle[scout].presence, battle.sitting.table.unmasked) == ("model", ())


def test_a_game_with_no_limit_on_rounds_ends_after_five_without_a_casualty():
    battle = Campaign()
    battle.active((10, 10), cost=100)
    battle.bystander(cost=99)
    battle.agree(rounds="none")

    for _ in range(5):
        battle.next_round()
    assert not battle.sitting.record.result
    battle.end_turn()

    assert battle.sitting.record.result.winners == (0,)
