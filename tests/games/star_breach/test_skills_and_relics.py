import pytest

from enfilade.games.star_breach.game import GAME
from tests.games.star_breach.enlistment import FIRE, TARGET
from tests.games.star_breach.seance import cast, psychic
from tests.games.star_breach.skirmish import A2, A3, A4, A5, B2, MISS, A, B, Skirmish, model
from tests.harness.sitting import Sitting, choose


def rifle(x, **more):
    return model((x, 10), "Bolt Rifle", **more)


@pytest.mark.rule("sb.warband.overwatch")
def test_overwatch_lets_one_neighbour_fire_once_a_turn():
    table = Skirmish([rifle(x, rules=["Overwatch"]) for x in (10, 12, 14, 18)], TARGET)
    table.play(FIRE, dice=MISS)
    assert (table.title, table.options(A4)) == ("Overwatch", [])

    table.play(choose("Fire: Bolt Rifle", A2), choose("Fire: Bolt Rifle", A3), dice=MISS * 2)
    assert (table[A2].unspent, table.title) == (0, "Give an order")


@pytest.mark.rule("sb.warband.emp-barrage")
def test_an_emp_barrage_jams_on_four_or_more_for_the_first_turn():
    table = Sitting(GAME, "battle", forces=["legion-60", "coven-60"], paranoid=False)
    while not (table.table.turn == 0 and sum(each.deployed for each in table.table.warbands)):
        table.accept_default(table.deciding[0])
    table.script(3, 4, 1, 1, 1, 6, 1)
    table.accept_default(table.deciding[0])

    assert [each.id for each in table.table.soldiers if "Jammed" in each.rules] == [A2, "s0.5"]
    while table.table.turn == 1:
        table.accept_default(table.deciding[0])
    assert not any("Jammed" in each.rules for each in table.table.soldiers)
    assert "jammed" in Skirmish([rifle(10, rules=["Jammed"])], TARGET).refusal(choose("Fire", A))


@pytest.mark.rule("sb.skill.natural-leader-1", "sb.skill.natural-leader-2")
@pytest.mark.parametrize("followers", [[A2], [A2, A3]])
def test_a_natural_leader_and_its_followers_act_in_any_order(followers):
    rules = ["Natural Leader 1", "Natural Leader 2"][: len(followers)]
    table = Skirmish([rifle(10, rules=rules), *map(rifle, (12, 14, 16, 18))], TARGET)
    assert table.refusal(choose("Lead", A, followers=[A5]))
    assert table.refusal(choose("Lead", A, followers=[*followers, A4]))

    table.play(choose("Lead", A, followers=followers), *(choose("Down", f) for f in followers))

    assert (table.title, len(table.table.streak)) == ("Give an order to A1", 1 + len(followers))


@pytest.mark.rule(
    "sb.skill.inspiring-presence-1", "sb.skill.inspiring-presence-2", "sb.relic.com-link"
)
@pytest.mark.parametrize(
    ("rules", "reached"),
    [([], 2), (["Inspiring Presence 2"], 3), (["Inspiring Presence 2", "Com-link"], 4)],
)
def test_inspiring_presence_helps_its_own_shot_and_those_in_reach(rules, reached):
    side = [rifle(10, rules=["Inspiring Presence 1", *rules]), *map(rifle, (14, 17, 21, 22.5))]
    table = Skirmish(side, TARGET)
    assert table.forecast(FIRE) == {"Inspired": 1}
    table.play(FIRE, dice=MISS)
    assert table.terms(0) == {"Inspired": 1}
    assert sum("Inspired" in each.rules for each in table.table.soldiers) == reached


@pytest.mark.rule("sb.skill.deadeye-1", "sb.skill.stealth-1", "sb.skill.tough-skin")
def test_deadeye_stealth_and_tough_skin_are_each_worth_one():
    table = Skirmish(
        [rifle(10, rules=["Deadeye 1"])], [model((10, 30), rules=["Stealth 1", "Tough Skin"])]
    )
    table.play(FIRE, dice=[5, 5, 4, 4])
    assert (table.terms(0), table.terms(1), table[B].health) == (
        {"Deadeye 1": 1},
        {"Stealth 1": 1},
        6,
    )


@pytest.mark.rule("sb.skill.field-medicine", "sb.skill.field-mechanic")
@pytest.mark.parametrize(
    ("skill", "patient", "other", "dice"),
    [("Field Medicine", A2, A3, []), ("Field Mechanic", A3, A2, [3])],
)
def test_a_medic_mends_soldiers_and_a_mechanic_mechs(skill, patient, other, dice):
    side = [rifle(10, rules=[skill]), rifle(12, health=2), rifle(8, health=2, rules=["Mech"])]
    table = Skirmish(side, TARGET)
    assert table.refusal(choose("Mend", A, patient=[other]))
    assert table.play(choose("Mend", A, patient=[patient]), dice=dice)[patient].health == 5


@pytest.mark.rule("sb.skill.field-medicine")
def test_a_medic_going_down_may_give_a_relic_to_a_friend():
    table = Skirmish(
        [rifle(10, rules=["Field Medicine"], relics=["Opiate Pack"]), rifle(12, health=2)], TARGET
    )
    assert table.play(choose("Down", A), choose("Give Opiate Pack", A))[A2].health == 6


@pytest.mark.rule("sb.relic.opiate-pack", "sb.relic.life-pack")
@pytest.mark.parametrize("relic", ["Opiate Pack", "Life Pack"])
def test_a_healing_pack_works_once_on_going_down(relic):
    table = Skirmish([rifle(10, relics=[relic], health=1)], TARGET)
    table.play(choose("Down", A), choose(f"Use {relic}", A))
    assert (table[A].health, table.title) == (5, "Give an order to A2")


@pytest.mark.rule("sb.relic.icon-of-the-emperor", "sb.relic.artifact-of-old-earth")
def test_a_boost_lasts_until_the_turn_ends():
    table = Skirmish([rifle(10, relics=["Icon of the Emperor", "Artifact of Old Earth"])], TARGET)
    table.play(choose("Use Artifact of Old Earth", A))
    assert (table.stats(A).initiative, table.options(A2)) == (4, [])
    table.play(choose("Down", A), choose("Use Icon of the Emperor", A))
    assert (table.stats(A).move, table.stats(A).initiative) == (6, 5)

    table.play(choose("Down", A2))
    assert (table.table.turn, table.stats(A).initiative) == (3, 3)
    assert "Use Artifact of Old Earth" not in table.options(A)


@pytest.mark.rule("sb.relic.steroid-pack")
def test_steroids_give_an_ordinary_soldier_speed_and_a_special_action():
    table = Skirmish([rifle(10, relics=["Steroid Pack"])], TARGET)
    table.play(choose("Use Steroid Pack", A), choose("Down", A), choose("Down", A2))
    assert (table.stats(A).move, table.title) == (6, "Take a special action")


@pytest.mark.rule(
    "sb.relic.service-medal", "sb.relic.battle-forged-armor", "sb.relic.armored-bracing"
)
def test_lasting_relics_add_up():
    relics = ["Service Medal", "Battle Forged Armor", "Armored Bracing"]
    now = Skirmish([rifle(10, relics=relics)], TARGET).stats(A)
    assert (now.move, now.initiative, now.armour) == (6, 4, 4)


@pytest.mark.rule("sb.relic.kevlar-under-armor")
def test_kevlar_softens_one_hit():
    table = Skirmish(
        [model((10, 14), "Pulse Carbine")], [model((10, 30), relics=["Kevlar Under Armor"])]
    )
    table.play(
        choose("Fire: Pulse Carbine", A), choose("Use Kevlar Under Armor"), dice=[5, 5, 4, 3] * 2
    )
    assert table[B].health == 8 - 1 - 3


@pytest.mark.rule("sb.relic.accuracy-lock")
def test_an_accuracy_lock_denies_down_to_fire_but_not_to_cover_fire():
    table = Skirmish([rifle(10, relics=["Accuracy Lock"])], [model((10, 30), down=True)])
    assert table.forecast(FIRE, 1) == {}
    assert table.forecast(choose("Cover Fire: Bolt Rifle", A), 1) == {"Down": 2}


@pytest.mark.rule("sb.soldier.hover-drone", "sb.relic.shield-generator")
def test_drones_need_a_guide_and_their_shields_do_not_stack():
    drones = [
        model((x, 10), i=1, rules=["Hover Drone"], relics=["Shield Generator"]) for x in (10, 12)
    ]
    table = Skirmish([*drones, rifle(16), rifle(20)], [model((10, 13))])
    assert [table.stats(piece).initiative for piece in (A, A2)] == [1, 3]
    assert [table.stats(piece).armour for piece in (A, A3, A4, B)] == [3, 3, 2, 2]


@pytest.mark.rule("sb.warband.fire-and-movement")
def test_the_legion_casts_on_the_move_with_no_penalty():
    table = Skirmish([model((10, 10), rules=["Decay", "Fire and Movement"])], [model((10, 20))])
    assert table.play(choose("Advance", A), choose("Cast Decay", A), dice=[3, 3])[B].health == 5


@pytest.mark.rule("sb.warband.overwatch", "sb.assault-response", "sb.mechs")
def test_overwatch_joins_the_answer_to_an_assault_and_a_mech_answers_with_no_penalty():
    guard = model((10, 18), "Bolt Rifle", rules=["Overwatch"], order=None)
    mech = model((13, 18), "Bolt Rifle", rules=["Mech"], order=None)
    table = Skirmish([model((10, 10))], [guard, mech])
    table.play(choose("Assault", A), choose("Fire: Bolt Rifle", B), dice=MISS)
    assert table.terms(0)["Answering an Assault"] == -2
    assert table.forecast(choose("Fire: Bolt Rifle twice", B2)) == {"Half range": 1}


@pytest.mark.rule("sb.warband.overwatch")
def test_the_fire_order_that_overwatch_gives_may_be_a_cast():
    table = Skirmish([rifle(10, rules=["Overwatch"]), psychic("Decay", at=(12, 14))], TARGET)
    assert table.play(FIRE, cast("Decay", A2), dice=[*MISS, 3, 3])[B].health == 5
