import pytest

from tests.games.infinity.battle import NORTH, SOUTH, discover, move, skill

SENSOR = {"skills": ["Sensor"]}
SPOTTER = {"skills": ["Sensor", "Forward Observer", "Sat-Lock"]}
REGAIN = "Regain marker state"


@pytest.mark.rule("n3.sensor")
@pytest.mark.parametrize(("die", "found"), [(18, True), (19, False)])
def test_one_roll_reveals_all_that_hides_in_the_zone_of_control(battle, die, found):
    user = battle.active((10, 10), **SENSOR)
    near = battle.reactive((10, 16), marker="Camouflage"), battle.reactive((14, 16), hidden=True)
    far = battle.reactive((10, 22), marker="Camouflage")
    impostor = battle.reactive((6, 16), marker="Impersonation-1", skills=["Impersonation Plus"])
    battle.wall((0, 13), (20, 14))

    battle.order(user, skill("Sensor"), dice=[die])

    assert [battle[each].presence == "model" for each in near] == [found, found]
    assert battle[far].concealed
    assert battle[impostor].concealed


@pytest.mark.rule("n3.sensor")
def test_sensor_discovers_camouflage_at_plus_six(battle):
    user, marker = battle.active((10, 10), **SENSOR), battle.reactive((10, 30), marker="Camouflage")

    battle.order(user, discover(marker), dice=[20])

    assert battle.needed(user) == 12 - 3 + 6


@pytest.mark.rule("n3.sensor")
@pytest.mark.parametrize(("y", "may"), [(18, False), (20, True)])
def test_nobody_regains_camouflage_near_a_sensor(battle, y, may):
    sneak = battle.active((10, 10), skills=["Camouflage"])
    battle.reactive((10, y), facing=NORTH, **SENSOR)

    assert (REGAIN in battle.options(sneak)) == may


@pytest.mark.rule("n3.triangulated-fire")
@pytest.mark.parametrize(("y", "dice"), [(50, [20] * 3), (60, [])])
def test_triangulated_fire_is_at_minus_three_as_far_as_the_weapon_reaches(battle, y, dice):
    user = battle.active((10, 10), **SENSOR)
    target = battle.reactive((10, y), skills=["TO Camouflage"])

    battle.order(user, skill("Triangulated Fire: Combi Rifle", targets={target: 3}), dice=dice)

    assert [sum(term.value for term in roll.terms) for roll in battle.rolls(user)] == [9] * (y < 60)


@pytest.mark.rule("n3.sat-lock")
@pytest.mark.parametrize(("die", "locked"), [(5, True), (7, False)])
def test_sat_lock_targets_and_reveals_an_unseen_marker(battle, die, locked):
    user = battle.active((10, 10), **SPOTTER)
    marker = battle.reactive((10, 16), marker="TO Camouflage")
    battle.wall((0, 13), (20, 14))

    battle.order(user, skill("Sat-Lock"), dice=[die])

    assert ("Targeted" in battle[marker].states, battle[marker].concealed) == (locked, not locked)


@pytest.mark.rule("n3.sat-lock", "n3.reset")
def test_a_reset_beats_a_sat_lock_and_may_then_take_cover(battle):
    battle.include("Guts")
    user, target = battle.active((10, 10), **SPOTTER), battle.reactive((10, 16))
    battle.declare(user, skill("Sat-Lock"))
    battle.sitting.script(5, 11)
    battle.react({target: skill("Reset")})

    battle.declare(target, skill("Take cover"))

    assert (battle[target].states, battle[target].prone) == ((), True)


@pytest.mark.rule("n3.sniffer", "n3.sat-lock")
def test_a_sniffer_lends_its_zone_of_control_to_sensor_and_sat_lock(battle):
    user = battle.active((60, 10), **SPOTTER)
    scout = battle.active((10, 10), equipment=["Sniffer"])
    marker = battle.reactive((10, 18), marker="Camouflage")
    assert "Sat-Lock" not in battle.options(user)

    battle.order(scout, skill("Place a Sniffer"))
    assert "Sat-Lock" in battle.options(user)
    battle.order(user, skill("Sensor"), dice=[1])

    assert not battle[marker].concealed


@pytest.mark.rule("n3.sniffer")
@pytest.mark.parametrize("skills", [[], ["Sensor"]])
def test_three_sniffers_keep_enemies_in_the_open_while_a_sensor_listens(battle, skills):
    scout = battle.active((10, 10), SOUTH, equipment=["Sniffer"])
    battle.active((60, 10), SOUTH, skills=skills)
    battle.active((70, 10), SOUTH)
    sneak = battle.reactive((10, 16), skills=["Camouflage"])
    battle.wall((0, 13), (20, 14))

    for x in (10, 12, 14):
        battle.order(scout, move((x, 10)), skill("Place a Sniffer"))
    assert "Place a Sniffer" not in battle.options(scout)
    battle.end_turn()

    assert (REGAIN in battle.options(sneak)) != bool(skills)
