import pytest

from enfilade.games.infinity.missions.classified import AIMS, CHARTS
from enfilade.games.infinity.missions.hvt import hvts
from tests.games.infinity.battle import move, shoot, skill
from tests.games.infinity.muster import Muster
from tests.harness.sitting import choose

HACKER = {"equipment": ["Hacking Device"]}
DOCTOR, ENGINEER = {"skills": ["Doctor"]}, {"skills": ["Engineer"]}
OBSERVER = {"skills": ["Forward Observer"]}


def briefed(*objectives, **trade):
    """An agent who can cross the table in one Move. The enemy's HVT will be at (24, 31.5)."""
    battle = Muster("annihilation", (objectives, ()))
    battle.agent = battle.active((24, 11), mov=[30, 4], **trade)
    battle.reactive((2, 46), facing=90)
    return battle


@pytest.mark.rule("n3.classified-charts")
def test_each_chart_has_every_objective_twice():
    assert all(sorted(chart) == sorted([*AIMS] * 2) for chart in CHARTS.values())
    assert [(chart[0], chart[11], chart[19]) for chart in CHARTS.values()] == [
        ("Test Run", "Experimental Drug", "HVT: Retroengineering"),
        ("HVT: Espionage", "Telemetry", "Test Run"),
        ("Data Scan", "HVT: Espionage", "HVT: Inoculation"),
        ("HVT: Retroengineering", "Sabotage", "Sabotage"),
    ]


@pytest.mark.rule("n3.classified-selection", "n3.classified-charts")
def test_a_player_rolls_two_different_objectives_on_a_chart_and_keeps_one_in_secret():
    battle = Muster("supremacy", None)
    battle.active((24, 4)), battle.reactive((24, 44))
    sitting = battle.sitting
    sitting.script(1, 19, 3, secret_to=0)
    sitting.script(1, 2, secret_to=1)
    sitting.answer(0, choose("Chart Mk. 1"))
    sitting.answer(1, choose("Chart Mk. 2"))

    offered = [each.label for each in sitting.prompt(0).questions[0].options]
    sitting.answer(0, choose("Data Scan"))
    sitting.accept_default(1)

    assert offered == ["Test Run", "Data Scan"]
    assert "Data Scan" in battle.tracker(0, audience=0)
    assert "Data Scan" not in str(sitting.frames[1])


@pytest.mark.rule("n3.classified-selection")
def test_the_deck_deals_two_cards_for_each_objective_and_never_one_twice():
    battle = Muster("annihilation", None)
    battle.active((24, 4)), battle.reactive((24, 44))
    sitting, offered = battle.sitting, []
    sitting.script(1, secret_to=0)
    sitting.script(1, 2, 3, 4, secret_to=1)
    sitting.answer(0, choose("Classified Deck"))
    sitting.answer(1, choose("Chart Mk. 2"))

    for _ in range(2):
        offered += [each.label for each in sitting.prompt(0).questions[0].options]
        sitting.accept_default(0), sitting.accept_default(1)

    assert offered == list(AIMS)[:4]
    assert sitting.table.armies[0].secrets.classified == ("Data Scan", "Experimental Drug")
    assert "Deck" not in str([each.text for each in sitting.heard(1)])


@pytest.mark.rule(
    "n3.classified.espionage", "n3.classified.retroengineering", "n3.classified.inoculation"
)
@pytest.mark.parametrize(
    ("objective", "trade", "too_far", "near", "needed"),
    [
        ("HVT: Espionage", HACKER, 22, 23, 9),
        ("HVT: Retroengineering", ENGINEER, 30, 30.51, 15),
        ("HVT: Inoculation", DOCTOR, 30, 30.51, 15),
        ("HVT: Inoculation", {"skills": ["Paramedic"]}, 30, 30.51, 15),
    ],
)
def test_a_roll_on_the_enemy_s_hvt(objective, trade, too_far, near, needed):
    battle = briefed(objective, **trade).begin()
    battle.order(battle.agent, move((24, too_far)))
    assert objective not in battle.options(battle.agent)

    battle.order(battle.agent, move((24, near)), skill(objective), dice=[needed])

    assert battle.needed(battle.agent) == needed
    assert battle.points() == [2, 0]


@pytest.mark.rule("n3.classified.data-scan", "n3.classified-selection")
def test_data_scan_needs_an_enemy_model_near_a_hacker_and_counts_once():
    battle = briefed("Data Scan", **HACKER)
    battle.active((40, 4)), battle.reactive((10, 37), facing=90)
    assert "Data Scan" not in battle.begin().options(battle.agent)

    battle.order(battle.agent, move((10, 30)), skill("Data Scan"), dice=[10])
    assert battle.points() == [0, 0]
    battle.order(battle.agent, skill("Data Scan"), dice=[9])

    assert battle.points() == [2, 0]
    assert "Data Scan" not in battle.options(battle.agent)


@pytest.mark.rule("n3.classified.designation")
@pytest.mark.parametrize(
    ("trade", "means", "rolls"),
    [(OBSERVER, "Forward Observer", [[12, 13], [20, 1]]), (HACKER, "Spotlight", [[9], [9]])],
)
def test_designation_takes_two_successes(trade, means, rolls):
    battle = briefed("HVT: Designation", **trade).begin()
    designate = skill(f"HVT: Designation, by {means}")

    battle.order(battle.agent, move((27, 11), (27, 27)), designate, dice=rolls[0])
    assert battle.points() == [0, 0]
    battle.order(battle.agent, designate, dice=rolls[1])

    assert battle.points() == [2, 0]


@pytest.mark.rule("n3.classified.designation")
def test_designation_s_two_successes_are_by_the_same_means():
    battle = briefed("HVT: Designation", **OBSERVER, **HACKER).begin()

    by_eye = skill("HVT: Designation, by Forward Observer")
    battle.order(battle.agent, move((27, 11), (27, 27)), by_eye, dice=[1, 20])
    battle.order(battle.agent, skill("HVT: Designation, by Spotlight"), dice=[1])

    assert battle.points() == [0, 0]


@pytest.mark.rule("n3.classified.designation", "n3.scenario.nimbus-zone")
def test_the_nimbus_zone_hinders_a_forward_observer_s_designation():
    battle = Muster("nimbus-zone", (["HVT: Designation"], ()))
    agent = battle.active((24, 11), mov=[30, 4], cost=100, **OBSERVER)
    battle.reactive((2, 46), facing=90, cost=100)

    by_eye = skill("HVT: Designation, by Forward Observer")
    battle.begin().order(agent, move((27, 11), (27, 27)), by_eye, dice=[20])

    assert battle.needed(agent) == 12 - 3


@pytest.mark.rule("n3.hvt")
def test_not_even_an_explosion_hurts_the_hvt():
    battle = briefed(skills=["Explode"])
    enemy = battle.reactive((30, 37))

    battle.begin().order(
        battle.agent, move((24, 30)), aros={enemy: shoot(battle.agent)}, dice=[1, 1]
    )

    assert battle[battle.agent].presence == "dead"
    assert [each.wounds_lost for each in hvts(battle.sitting.table, 1)] == [0]
    assert any("blast is null" in each.text for each in battle.sitting.heard(0))


@pytest.mark.rule("n3.hvt")
def test_the_hvt_is_shown_as_neutral():
    pieces = briefed().begin().seen_by("spectator")

    assert [each.name[:3] for each in pieces if each.neutral] == ["HVT"] * 2


@pytest.mark.rule("n3.classified.experimental-drug", "n3.classified.test-run")
@pytest.mark.parametrize(
    ("objective", "trade", "patient", "treatment"),
    [
        ("Experimental Drug", DOCTOR, {}, "Doctor: Patient C"),
        ("Test Run", ENGINEER, {"structure": True}, "Engineer: Repair Patient C"),
    ],
)
def test_restoring_an_ally(objective, trade, patient, treatment):
    battle = briefed(objective, **trade)
    battle.hurt(battle.active((25, 11), name="Patient", **patient))

    battle.begin().order(battle.agent, skill(treatment), dice=[12])

    assert battle.points() == [2, 0]


@pytest.mark.rule("n3.classified.telemetry")
def test_telemetry_is_a_hit_with_forward_observer():
    battle = briefed("Telemetry", **OBSERVER)
    enemy = battle.reactive((30, 37), facing=90)

    battle.begin().order(battle.agent, shoot({enemy: 2}, "Forward Observer"), dice=[20, 2])

    assert battle.points() == [2, 0]


@pytest.mark.rule("n3.classified.extreme-prejudice")
def test_extreme_prejudice_is_a_coup_de_grace():
    battle = briefed("Extreme Prejudice")
    battle.hurt(battle.reactive((30, 37)))

    battle.begin().order(battle.agent, move((30, 30), (30, 36.01)), skill("Coup de Grâce"))

    assert battle.points() == [2, 0]


@pytest.mark.rule("n3.classified.sabotage")
def test_sabotage_is_planting_a_charge_on_the_chosen_scenery_and_detonating_it():
    battle = briefed("Sabotage", weapons=["D-Charges"])
    (
        battle.wall((10, 22), (14, 26)),
        battle.wall((10, 30), (14, 32)),
        battle.wall((30, 28), (34, 29)),
    )
    battle.sitting.accept_default(0)
    targets = battle.parameter("sabotage").alternatives
    battle.deploy(sabotage=targets[0].id)
    battle.begin()

    battle.order(battle.agent, move((32, 27.5)), skill("Plant a D-Charge on the scenery"))
    assert battle.points() == [0, 0]
    battle.order(battle.agent, skill("Sabotage: detonate"))

    assert len(targets) == 2
    assert battle.points() == [2, 0]
    assert battle[battle.agent].uses == ("D-Charges",)


@pytest.mark.rule("n3.classified.secure-hvt")
@pytest.mark.parametrize(("contested", "lines"), [(False, ["Classified: Secure HVT"]), (True, [])])
def test_secure_hvt_replaces_one_objective_unless_the_enemy_is_near_one_s_own(contested, lines):
    battle = briefed("Telemetry", "Test Run")
    rival = battle.reactive((20, 37), mov=[30, 4])
    battle.begin().order(battle.agent, move((27, 11), (27, 27)))
    battle.end_turn()
    if contested:
        battle.order(rival, move((20, 20)))

    assert [line.label for line in battle.finish().scores[0].lines] == lines
