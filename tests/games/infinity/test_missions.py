import pytest

from enfilade.engine.errors import Refusal
from enfilade.games.infinity.army import Feat
from enfilade.games.infinity.events.states import StateGained, UsesCounted
from enfilade.games.infinity.missions.objectives import Achieved
from enfilade_protocol.views import TokenView
from tests.games.infinity.battle import move, point, shoot, skill
from tests.games.infinity.muster import Muster, spot

HACKER = {"equipment": ["Hacking Device"]}
ENGINEER = {"skills": ["Engineer"]}


def mission(scenario, ours=100, theirs=100):
    """Each side has a Lieutenant in a corner, who looks away."""
    battle = Muster(scenario)
    battle.active((46, 2), facing=270, cost=ours)
    battle.reactive((2, 46), facing=90, cost=theirs)
    return battle


@pytest.mark.rule("n3.scenario.annihilation", "n3.scenario-victory")
def test_annihilation_scores_the_killed_and_the_surviving_and_counts_the_undeployed_as_killed():
    battle = mission("annihilation", ours=251, theirs=74)
    battle.reactive((10, 46), cost=75, skills=["Parachutist"])
    battle.hurt(battle.reactive((14, 46), cost=76))

    result = battle.begin().finish()

    assert [score.total for score in result.scores] == [2 + 3, 0]
    assert result.verdict == "Red wins by 5 Objective Points to 0."
    assert not any("Retreat" in each.text for each in battle.sitting.heard(0))


@pytest.mark.rule("n3.scenario-victory")
def test_victory_points_break_a_tie():
    result = mission("annihilation", ours=100, theirs=101).begin().finish()

    assert result.verdict == "Blue wins by 101 Victory Points to 100."


@pytest.mark.rule("n3.scenario.supremacy")
@pytest.mark.parametrize(("at", "points"), [((10, 10), [2, 0]), ((40, 10), [1, 1])])
def test_quadrants_are_scored_as_each_round_ends(at, points):
    battle = mission("supremacy")
    battle.active(at, skills=["Camouflage"])
    battle.reactive((40, 40), skills=["TO Camouflage"])
    battle.begin().end_turn()
    assert battle.points() == [0, 0]

    battle.end_turn()

    assert battle.points() == points


@pytest.mark.rule("n3.scenario.supremacy")
@pytest.mark.parametrize(("trade", "needed"), [(HACKER, 12), (ENGINEER, 9)])
def test_a_specialist_hacks_a_console_and_a_hacker_does_it_better(trade, needed):
    battle = mission("supremacy")
    specialist, rifleman = battle.active((12, 9), **trade), battle.active((36, 9))
    battle.begin().declare(rifleman, move((36, 10.8)))
    battle.react()
    assert "Hack Console 2" not in battle.options(rifleman)
    battle.settle()

    battle.order(specialist, move((12, 10.8)), skill("Hack Console 1"), dice=[needed])

    assert battle.needed(specialist) == needed
    assert "Console 1, hacked by Red" in [each.label for each in battle.seen_by(1, TokenView)]
    assert "Hacked Console 1" in [line.label for line in battle.finish().scores[0].lines]


@pytest.mark.rule("n3.scenario.supremacy")
@pytest.mark.parametrize(("dice", "fallen", "winner"), [([5, 5, 3, 9], False, 1), ([], True, 0)])
def test_a_console_that_both_have_hacked_goes_to_the_better_specialist(dice, fallen, winner):
    battle = mission("supremacy")
    battle.active((30, 4), **ENGINEER)
    rival = battle.reactive((10, 44), **ENGINEER)
    battle.wounds += [Achieved(seat, Feat("hacked", "Console 1")) for seat in (0, 1)]
    if fallen:
        battle.hurt(rival)
    battle.begin().sitting.script(*dice)

    labels = [[line.label for line in score.lines] for score in battle.finish().scores]

    assert ["Hacked Console 1" in each for each in labels] == [winner == 0, winner == 1]


@pytest.mark.rule("n3.scenario.supremacy", "n3.scenario.armory", "n3.scenario.nimbus-zone")
@pytest.mark.parametrize("scenario", ["supremacy", "armory", "nimbus-zone"])
def test_a_turn_that_begins_in_retreat_is_the_last(scenario):
    battle = mission(scenario, ours=75).begin()

    battle.end_turn()

    assert battle.sitting.record.result


def at_the_gate():
    battle = mission("armory")
    battle.specialist = battle.active((24, 11.5), mov=[8, 8], **ENGINEER)
    battle.active((40, 4)), battle.active((42, 4))
    return battle


@pytest.mark.rule("n3.scenario.armory")
def test_a_specialist_opens_the_armory_loots_it_and_dominates_it():
    battle = at_the_gate().begin()
    specialist = battle.specialist
    with pytest.raises(Refusal):
        battle.declare(specialist, move((24, 19), (24, 19.5), (24, 19.9)))

    battle.order(specialist, move((24, 19.48)), skill("Open the Gates"), dice=[12])
    battle.order(specialist, move((24, 22), (22.3, 21.5)), skill("Loot Panoply 1"), dice=[12, 1, 9])
    assert "Loot Panoply 1" not in battle.options(specialist)

    assert [score.total for score in battle.finish().scores] == [3 + 3 + 2, 0]


@pytest.mark.rule("n3.scenario.armory")
def test_a_route_is_found_through_a_narrow_gate():
    battle = at_the_gate().begin()
    battle.order(battle.specialist, move((24, 19.48)), skill("Open the Gates"), dice=[12])
    prompt, option = battle.sitting.prompt(0), f"move:{battle.specialist}"

    assert battle.sitting.referee.route(0, prompt.id, 0, option, "path", [point((22, 23))]).arrives


@pytest.mark.rule("n3.scenario.nimbus-zone")
def test_data_packs_come_from_the_second_round_and_one_from_each_console():
    battle = mission("nimbus-zone")
    hacker = battle.active((24, 11.5), mov=[12, 4], **HACKER)
    battle.begin().order(hacker, move((24, 22.8)))
    assert "Download from Console 2" not in battle.options(hacker)
    battle.next_round()

    battle.order(hacker, skill("Download from Console 2"), dice=[12])

    assert battle.points() == [2, 0]
    assert "Download from Console 2" not in battle.options(hacker)
    assert [line.points for line in battle.finish().scores[0].lines] == [2, 1]


@pytest.mark.rule("n3.scenario.nimbus-zone")
def test_the_haze_hinders_shots_until_the_last_antenna_is_disconnected():
    battle = mission("nimbus-zone")
    engineer = battle.active((12, 11.5), mov=[8, 4], **ENGINEER)
    enemy = battle.reactive((12, 40), facing=90)
    battle.wounds += [Achieved(0, Feat("disconnected", f"Antenna {n}")) for n in (2, 3, 4)]
    battle.begin().order(engineer, shoot({enemy: 2}), dice=[20])
    assert "Low Visibility Zone" in [term.label for term in battle.rolls(engineer)[0].terms]

    battle.order(engineer, move((12, 18.8)), skill("Disconnect Antenna 1"), dice=[12])

    assert not battle.sitting.table.zones
    assert [line.points for line in battle.finish().scores[0].lines] == [2]


@pytest.mark.rule("n3.hvt")
def test_each_side_deploys_a_neutral_hvt_in_the_open_between_the_zones():
    battle = mission("annihilation")
    gunner = battle.active((10, 11), weapons=["Combi Rifle", "Chain Rifle"])
    battle.wall((30, 20), (34, 24), height=1)
    (civilian,) = (each.piece for each in battle.parameter("spots").default)
    for at, reason in ((10, 16.3), "inside"), ((32, 22, 1), "on or inside scenery"):
        with pytest.raises(Refusal, match=reason):
            battle.take("Place", spots=[spot(civilian, at)])
    battle.take("Place", spots=[spot(civilian, (10, 16.5))])
    battle.begin()

    civilians = [each for each in battle.sitting.table.standing if each.role == "neutral"]
    (question,) = battle.sitting.prompt(0).questions
    assert len(civilians) == 2
    assert battle.orders() == ["Lieutenant", "Regular", "Regular"]
    assert f"'{battle.sitting.handle(0, civilians[1].id)}'" not in str(question.options)
    assert "BS Attack: Combi Rifle" in battle.options(gunner)


@pytest.mark.rule("n3.hvt")
def test_a_template_that_would_catch_an_hvt_is_null():
    battle = mission("annihilation")
    gunner = battle.active((24, 11), mov=[18, 4], weapons=["Chain Rifle"])
    enemy = battle.reactive((24, 36.5), facing=90)

    chain_rifle = skill("BS Attack: Chain Rifle")
    battle.begin().order(gunner, move((25.5, 16.5), (24, 28.5)), chain_rifle)

    assert not battle.saves(enemy)


CANNON = {"weapons": ["Portable Autocannon"]}
WRECKING = [5, 20, 1, 1, 1]
"""One hit of two shots, and three failed ARM Rolls."""


def shell(at):
    return skill("Attack scenery: Portable Autocannon", at=point(at))


@pytest.mark.rule("n3.scenario.supremacy")
def test_a_console_can_be_destroyed_from_the_second_round_and_is_then_of_no_use():
    battle = mission("supremacy")
    gunner, hacker = battle.active((12, 4), **CANNON), battle.active((15, 11), **HACKER)
    assert not any("scenery" in label for label in battle.begin().options(gunner))
    battle.next_round()

    battle.order(gunner, shell((12, 12)), dice=WRECKING[:4])
    battle.order(hacker, move((12.5, 11.5)))

    assert "Console 1, Destroyed" in [each.label for each in battle.seen_by(1, TokenView)]
    assert "Hack Console 1" not in battle.options(hacker)


@pytest.mark.rule("n3.scenario.nimbus-zone")
def test_destroying_the_last_antenna_clears_the_haze_too():
    battle = mission("nimbus-zone")
    gunner = battle.active((12, 4), **CANNON)
    battle.wounds += [Achieved(1, Feat("disconnected", f"Antenna {n}")) for n in (2, 3, 4)]
    battle.begin().next_round()

    battle.order(gunner, shell((12, 20)), dice=WRECKING)

    assert not battle.sitting.table.zones


@pytest.mark.rule("n3.scenario.armory")
def test_a_gate_of_the_armory_can_be_shot_open():
    battle = mission("armory")
    gunner = battle.active((24, 8), **CANNON)

    battle.begin().order(gunner, shell((24, 20)), dice=WRECKING)

    assert [door.open for door in battle.sitting.table.doors] == [True, False, False, False]


@pytest.mark.rule("n3.scenario.armory")
def test_a_panoply_gives_back_what_an_unloaded_trooper_has_used_up():
    battle = mission("armory")
    kit = {"skills": ["Engineer", "FastPanda"], "equipment": ["Sniffer", "Deployable Repeater"]}
    looter = battle.active((24, 11.5), mov=[8, 8], weapons=["Panzerfaust"], **kit)
    spent = {"Panzerfaust": 2, "Sniffer": 3, "Deployable Repeater": 3, "FastPanda": 1}
    battle.wounds += [UsesCounted(looter, *each) for each in spent.items()]
    battle.wounds.append(StateGained(looter, "Unloaded"))
    battle.begin().order(looter, move((24, 19.48)), skill("Open the Gates"), dice=[12])

    battle.order(looter, move((24, 22), (22.3, 21.5)), skill("Reload at Panoply 1"))

    assert (battle[looter].uses, battle[looter].states) == ((), ())
