import pytest

from enfilade.engine.errors import Refusal
from enfilade.games.star_breach.table import Order
from enfilade.geometry import Area, inches, rectangle
from tests.games.star_breach.enlistment import ASSAULT, BY_TWO, FIRE, RIFLEMAN
from tests.games.star_breach.seance import cast, fielded, psychic, succeed
from tests.games.star_breach.skirmish import A2, B2, MISS, A, B, Skirmish, block, model, move, point
from tests.harness.sitting import choose

FOE = model((10, 30))
WALL = block(10.8, 28, 20, 29, 4)


def dancer():
    return model((10, 10), rules=["Starfire Dance"])


def shade(at=(10, 30), **more):
    return model(at, rules=["Shadow Step"], **more)


@pytest.mark.rule("sb.warband.ancient-spring")
def test_the_ancient_spring_mends_four_with_no_roll():
    table = Skirmish([model((10, 10), rules=["Ancient Spring", "Field Medicine"], health=1)], [FOE])
    assert table.play(choose("Mend", A))[A].health == 5


@pytest.mark.rule("sb.warband.starfire-dance")
def test_a_dancer_assaults_from_difficult_ground_and_onto_high_ground():
    rubble = Area(rectangle(*map(inches, (8, 8, 12, 12))), 0, 30, "difficult ground")
    table = Skirmish(
        [dancer()], [model((10, 15, 3))], scenery=[block(7, 13, 13, 18, 3)], areas=[rubble]
    )
    assert ("Assault" in table.options(A), "Run" in table.options(A)) == (True, False)


@pytest.mark.rule("sb.warband.starfire-dance")
def test_a_dancers_assault_is_answered_at_minus_three_and_never_ambushed():
    foes = [model((10, 16), "Bolt Rifle", order=None), model((25, 12), "Bolt Rifle", ambush=2)]
    table = Skirmish([dancer()], foes).play(
        ASSAULT, choose("Fire: Bolt Rifle", B), dice=[*MISS, 3, 3, 3, 3]
    )
    assert table.terms(0) == {"Answering an Assault": -2, "Half range": 1, "Starfire Dance": -1}


@pytest.mark.rule("sb.relic.meteorite-gauntlet", "sb.relic.meteorite-helm")
def test_meteorite_gear_helps_in_close_combat():
    table = Skirmish(
        [model((10, 10), relics=["Meteorite Gauntlet", "Meteorite Helm"])], [model((10, 14))]
    )
    table.play(ASSAULT, dice=[2, 2, 6, 6])
    assert (table.terms(0), table.stats(A).armour, table[A].health) == (
        {"Meteorite Gauntlet": 1},
        3,
        5,
    )


@pytest.mark.rule("sb.relic.opal-sunstone")
@pytest.mark.parametrize(("face", "health"), [(4, 0), (5, 3)])
def test_an_opal_sunstone_may_turn_a_shot_from_the_badly_wounded(face, health):
    table = Skirmish(
        [RIFLEMAN], [model((10, 30), relics=["Opal Sunstone"], health=3), model((40, 5))]
    )
    assert table.play(FIRE, choose("Use Opal Sunstone"), dice=[*BY_TWO, face])[B].health == health


@pytest.mark.rule("sb.relic.ancient-data-script")
def test_an_ancient_data_script_lends_a_psychic_the_enemys_schools():
    script = ["Ancient Data-Script"]
    table = Skirmish(
        [psychic("Mend", relics=script), model((14, 10), relics=script)],
        [psychic("Decay", at=(10, 20))],
    )
    assert not [label for label in table.options(A2) if "Cast" in label]
    assert "Cast: Freeze" not in table.options(A)
    assert succeed(table, cast("Leech"), 14)[B].health == 4


@pytest.mark.rule("sb.relic.corrupted-data-script")
def test_a_corrupted_data_script_teaches_one_ability_of_another_school():
    witch = fielded(
        "corrupted-lorani", soldier="Witch", relics=["Corrupted Data-Script"], abilities=["Halt"]
    )
    assert witch.abilities == ("Decay", "Wither", "Halt")
    with pytest.raises(Refusal):
        fielded(
            "corrupted-lorani",
            soldier="Witch",
            relics=["Corrupted Data-Script"],
            abilities=["Leech"],
        )


@pytest.mark.rule("sb.warband.ancient-decay")
def test_ancient_decay_restores_three_only_the_first_time():
    table = Skirmish(
        [RIFLEMAN, model((12, 10), "Bolt Rifle")],
        [model((10, 30), rules=["Ancient Decay"], health=5)],
    )
    assert table.play(FIRE, dice=BY_TWO)[B].health == 5
    assert table.play(choose("Fire: Bolt Rifle", A2), dice=BY_TWO)[B].health == 2


@pytest.mark.rule("sb.warband.shadow-step")
def test_a_shadow_step_out_of_sight_lets_the_shooter_choose_any_other_order():
    table = Skirmish([RIFLEMAN], [shade()], scenery=[WALL]).play(FIRE)
    assert table.refusal(move("Step", B, (10, 30), (12.2, 30)))
    table.play(move("Step", B, (10, 30), (12, 30)))
    assert (table.title, "Fire: Bolt Rifle" in table.options()) == ("A1 must choose again", False)
    assert table.play(choose("Run", A))[A].orders == (Order.RUN,)


@pytest.mark.rule("sb.warband.shadow-step")
def test_a_shadow_step_within_sight_is_still_shot_at_the_new_range():
    table = Skirmish([RIFLEMAN], [shade((10, 22))])
    table.play(FIRE, move("Step", B, (10, 22), (10, 24)), dice=BY_TWO)
    assert (table.terms(0), table[B].health) == ({}, 5)


@pytest.mark.rule("sb.warband.shadow-step")
def test_a_soldier_steps_only_once_from_an_area_that_is_aimed_again():
    table = Skirmish([RIFLEMAN], [shade()])
    table.play(
        choose("Cover Fire: Bolt Rifle", A, aim=point(10, 28)), move("Step", B, (10, 30), (10, 32))
    )
    assert table.play(choose("Cover Fire: Bolt Rifle", A), dice=MISS).title == "Give an order to A2"


@pytest.mark.rule("sb.warband.shadow-step")
def test_a_soldier_steps_only_once_though_two_warbands_have_the_rule():
    table = Skirmish([model((10, 10), "Bolt Rifle", rules=["Shadow Step"])], [shade()])
    table.play(FIRE, move("Step", B, (10, 30), (10, 32)), dice=MISS)
    assert table.title == "Give an order to A2"


@pytest.mark.rule("sb.warband.shadow-step")
def test_the_suggested_shadow_step_escapes_if_any_straight_one_does():
    table = Skirmish([RIFLEMAN], [shade()], scenery=[WALL]).play(FIRE, choose("Step", B))
    assert table.title == "A1 must choose again"


@pytest.mark.rule("sb.warband.shadow-step")
def test_a_soldier_on_the_move_does_not_step_from_an_ambush():
    table = Skirmish([shade((10, 10))], [model((10, 30), "Bolt Rifle", ambush=2)])
    table.play(
        move("Run", A, (10, 10), (15, 10)),
        choose("Fire", B),
        choose("Fire: Bolt Rifle", B),
        dice=MISS,
    )
    assert table[A].at == point(15, 10)


@pytest.mark.rule("sb.soldier.butcher")
def test_a_butcher_rerolls_once_in_a_close_combat():
    table = Skirmish([model((10, 10), rules=["Butcher"])], [model((10, 14))])
    table.play(ASSAULT, choose("Reroll"), dice=[1, 1, 3, 3, 5, 5])
    assert table.play(choose("Fight on", A), dice=[1, 1, 5, 5]).title == "B1 has won the round"


@pytest.mark.rule("sb.warband.shadow-step", "sb.warband.armed-to-the-teeth")
def test_an_extra_attack_that_is_aimed_again_earns_no_further_one():
    urak = model((10, 10), "Bolt Rifle", rules=["Armed to the Teeth"])
    table = Skirmish([urak], [shade(), model((30, 10))], scenery=[WALL])
    at_shade, at_other = (choose("Fire: Bolt Rifle", A, target=[each]) for each in (B, B2))
    table.play(at_other, at_shade, choose("Step", B), at_other, dice=MISS * 2)
    assert table.title == "Give an order to A2"
