import pytest

from enfilade.games.infinity.rolls import Throw
from tests.games.infinity.battle import shoot


@pytest.mark.rule("n3.normal-roll")
def test_a_normal_roll_passes_at_or_under_the_attribute():
    assert Throw(12, (8, 15, 13)).verdicts() == ("success", "failure", "failure")


@pytest.mark.rule("n3.criticals")
def test_an_attribute_above_twenty_adds_to_the_die_and_widens_the_critical():
    assert Throw(25, (1, 14, 15, 20)).verdicts() == ("success", "success", "critical", "critical")
    assert Throw(25, (8,)).verdicts([Throw(13, (12,))]) == ("success",)


@pytest.mark.rule("n3.face-to-face", "n3.criticals")
@pytest.mark.parametrize(
    ("mine", "theirs", "verdicts"),
    [
        (Throw(12, (4,)), Throw(11, (7,)), ("cancelled",)),
        (Throw(12, (7,)), Throw(11, (7,)), ("cancelled",)),
        (Throw(12, (4,)), Throw(11, (12,)), ("success",)),
        (Throw(3, (3,)), Throw(18, (17,)), ("critical",)),
        (Throw(12, (12, 12, 11)), Throw(5, (5,)), ("cancelled",) * 3),
    ],
)
def test_a_face_to_face_roll_is_won_by_the_higher_success_or_a_lone_critical(
    mine, theirs, verdicts
):
    assert mine.verdicts([theirs]) == verdicts


@pytest.mark.rule("n3.face-to-face", "n3.bs-attack")
def test_a_split_burst_makes_a_separate_face_to_face_roll_with_each_target(battle):
    angus = battle.active((10, 10), bs=9, w=2)
    ortega = battle.reactive((10, 20), bs=8)
    diaz = battle.reactive((14, 20), bs=8)

    battle.order(
        angus,
        shoot({ortega: 2, diaz: 1}),
        aros={ortega: shoot(angus), diaz: shoot(angus)},
        dice=[9, 4, 11, 5, 11, 20],
    )

    assert (battle.saves(ortega), battle.saves(diaz)) == (1, 0)
    assert (battle[angus].wounds_lost, battle.saves(angus)) == (1, 0)


@pytest.mark.rule("n3.face-to-face")
def test_an_enemy_who_is_not_shot_at_makes_a_normal_roll(battle):
    angus = battle.active((10, 10))
    ortega = battle.reactive((10, 20))
    diaz = battle.reactive((10, 2), facing=90)

    battle.order(
        angus,
        shoot(ortega),
        aros={ortega: shoot(angus), diaz: shoot(angus)},
        dice=[14, 20, 20, 9, 1, 20, 20],
    )

    assert (battle.saves(ortega), battle.saves(angus)) == (1, 1)


@pytest.mark.rule("n3.modifiers", "n3.to-camouflage")
def test_mods_stop_at_minus_twelve(battle):
    akal = battle.active((10, 10), bs=13)
    spektr = battle.reactive((10, 50), skills=["TO Camouflage"])
    battle.wall((8, 49), (12, 49.5), height=1)

    battle.order(akal, shoot(spektr), dice=[2, 2, 2])

    assert [term.value for term in battle.rolls(akal)[0].terms] == [13, -6, -3, -6, 3]


@pytest.mark.rule("n3.criticals")
def test_an_attribute_below_one_fails_without_a_roll(battle):
    shooter = battle.active((10, 10), bs=6)
    target = battle.reactive((10, 50))

    battle.order(shooter, shoot(target), dice=[])

    assert battle.rolls(shooter) == []


@pytest.mark.rule("n3.failure-category")
def test_the_failure_category_is_the_margin_over_the_final_attribute():
    assert [Throw(value, ()).failure_category(18) for value in (12, 12 + 3, 18)] == [6, 3, 0]


@pytest.mark.rule("n3.modifiers")
def test_positive_mods_are_added_before_the_maximum_applies(battle):
    akal = battle.active((10, 10), bs=13)
    spektr = battle.reactive((10, 50), skills=["TO Camouflage"], states=("Targeted",))
    battle.wall((8, 49), (12, 49.5), height=1)
    battle.zone((5, 30), (15, 35), "Poor Visibility Zone")

    battle.order(akal, shoot({spektr: 1}), dice=[2])

    assert [term.value for term in battle.rolls(akal)[0].terms] == [13, -6, -3, -6, 3, -6, 6]
