import pytest

from enfilade.engine.errors import Refusal
from enfilade.games.infinity.events.states import StateGained, UsesCounted
from tests.games.infinity.battle import BASE, dodge, move, point, skill, strike
from tests.games.infinity.campaign import Campaign


def pack(places=((10, 10), (12, 10), (14, 10)), **profile):
    battle = Campaign()
    battle.handler = battle.active((30, 10), equipment=["Antipode Control Device"])
    battle.hounds = [battle.active(at, skills=["Antipode"], **profile) for at in places]
    battle.bystander()
    return battle


def run(battle, *places):
    """One Order, in which each member Moves to its place."""
    battle.take("Assault Pack", battle.hounds[0])
    for hound, at in zip(battle.hounds, places, strict=True):
        battle.take("Move", hound, path=[battle[hound].at, point(at)])
    battle.settle()


@pytest.mark.rule("n3.antipode")
def test_a_pack_gives_one_order_and_spends_one_to_act_together():
    battle = pack()
    assert battle.orders() == ["Lieutenant", "Regular", "Regular"]
    assert battle.options(battle.hounds[1]) == {"Assault Pack"}

    run(battle, (10, 13), (12, 13), (14, 13))

    assert battle.orders() == ["Lieutenant", "Regular"]
    assert {battle[each].at[1] for each in battle.hounds} == {point((0, 13))[1]}


@pytest.mark.rule("n3.antipode")
def test_a_straggler_is_immobilized_until_the_pack_comes_back():
    battle = pack([(10, 10), (12, 10), (20, 10)])

    run(battle, (8, 10), (10, 10), (22, 10))
    assert battle[battle.hounds[2]].states == ("Immobilized-2",)

    battle.take("Assault Pack", battle.hounds[0])
    for hound, at in zip(battle.hounds, [(8, 11), (14, 10)], strict=False):
        battle.take("Move", hound, path=[battle[hound].at, point(at)])
    battle.settle()
    assert battle[battle.hounds[2]].states == ()


@pytest.mark.rule("n3.antipode")
def test_the_spearhead_strikes_for_all_with_a_die_and_a_point_of_damage_from_each():
    battle = pack([(12 - BASE, 10), (12 + BASE, 10), (12, 10 - BASE)])
    prey = battle.reactive((12, 10))
    battle.sitting.script(5, 20, 20, 20)

    battle.take("Assault Pack", battle.hounds[0])
    battle.take("CC Attack: Knife", battle.hounds[0])
    battle.settle()

    assert len(battle.rolls(battle.hounds[0])[0].dice) == 3
    assert f"Damage {10 - 1 + 2}" in battle.rolls(prey, "ARM Roll")[0].text


@pytest.mark.rule("n3.antipode")
def test_all_who_react_must_declare_the_same():
    battle = Campaign()
    walker = battle.active((12, 4))
    one, other, _ = (battle.reactive((x, 10), skills=["Antipode"]) for x in (10, 12, 14))
    battle.declare(walker, move((12, 5)))

    with pytest.raises(Refusal, match="the same ARO"):
        battle.react({one: dodge(), other: skill("BS Attack: Combi Rifle")})
    battle.react({one: dodge(), other: dodge()})


@pytest.mark.rule("n3.antipode", "n3.antipode-control-device")
@pytest.mark.parametrize("loss", ["member", "controller", "device"])
@pytest.mark.parametrize("face", [9, 10])
def test_a_pack_that_has_lost_something_flees_unless_it_passes_wip_minus_three(loss, face):
    battle = Campaign()
    battle.active((60, 60))
    handler = battle.reactive((30, 10), equipment=["Antipode Control Device"])
    hounds = [battle.reactive((3, y), skills=["Antipode"]) for y in (20, 22, 24)]
    if loss == "device":
        battle.wounds.append(StateGained(handler, "Disabled"))
    else:
        battle.hurt(handler if loss == "controller" else hounds[2])
    battle.sitting.script(face)
    battle.end_turn()

    assert ("Fleeing" in battle[hounds[0]].states) == (face == 10)
    if face == 10:
        battle.take("Assault Pack", hounds[0])
        assert battle.options(hounds[0]) == {"Move"}
        battle.take("Move", hounds[0])
        battle.settle()
        assert battle[hounds[1]].presence == "evacuated"


@pytest.mark.rule("n3.antipode", "n3.frenzy")
def test_frenzy_spreads_through_the_pack():
    battle = pack(fury="Frenzy")
    battle.wounds.append(UsesCounted(battle.hounds[2], "Frenzy", 1))

    assert all("Impetuous" in battle[each].states for each in battle.hounds)
    assert battle.orders().count("Impetuous") == 1


@pytest.mark.rule("n3.antipode")
def test_another_member_strikes_if_the_spearhead_is_not_in_contact():
    battle = pack([(12, 7), (12 - BASE, 10), (12 + BASE, 10)])
    battle.reactive((12, 10))
    battle.sitting.script(20, 20)

    battle.take("Assault Pack", battle.hounds[0])
    battle.take("CC Attack: Knife", battle.hounds[1])
    battle.settle()

    assert [len(roll.dice) for each in battle.hounds for roll in battle.rolls(each)] == [2]


@pytest.mark.rule("n3.antipode")
def test_in_aro_too_only_one_strikes_with_the_help_of_the_rest():
    battle = Campaign()
    prey = battle.active((12, 10))
    places = (12 - BASE, 10), (12 + BASE, 10), (12, 14)
    one, other, _ = (battle.reactive(at, skills=["Antipode"]) for at in places)
    battle.sitting.script(5, 20, 20)
    battle.declare(prey, skill("Idle"))

    with pytest.raises(Refusal, match="Only one Antipode"):
        battle.react({one: strike(prey), other: strike(prey)})
    battle.react({one: strike(prey)})
    battle.settle()

    assert len(battle.rolls(one)[0].dice) == 2
    assert f"Damage {10 - 1 + 1}" in battle.rolls(prey, "ARM Roll")[0].text


@pytest.mark.rule("n3.antipode")
@pytest.mark.parametrize(("face", "presence"), [(9, "marker"), (10, "model")])
def test_a_camouflaged_pack_rolls_in_secret_and_is_revealed_if_it_flees(face, presence):
    battle = Campaign()
    battle.active((60, 60))
    kit = {"skills": ["Antipode", "Camouflage"], "marker": "Camouflage"}
    hounds = [battle.reactive((3, y), **kit) for y in (20, 22, 24)]
    battle.sitting.script(face, secret_to=1)

    battle.end_turn()

    assert {battle[each].presence for each in hounds} == {presence}
    assert not battle.rolls(hounds[0])
