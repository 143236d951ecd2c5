from contextlib import nullcontext
from dataclasses import replace

import pytest

from enfilade.engine.errors import Refusal
from enfilade.games.infinity.game import GAME
from enfilade.games.infinity.scenery.airfield import landing_aid
from enfilade.geometry import inches
from enfilade_protocol.narration import Roll
from tests.games.infinity.battle import move, point, shoot, skill
from tests.games.infinity.muster import Muster, spot
from tests.games.infinity.town import CANNON, EAST, WEST, Town, blast, dice
from tests.harness.sitting import Sitting, choose

ON_TOP = 77 / 25.4


@pytest.mark.rule("n3.landing-craft")
def test_those_in_a_dropship_have_total_cover_though_its_access_is_open():
    town = Town(None, "Dropship")
    walker = town.active((51, 48), EAST)
    enemy = town.reactive((70, 48), WEST)
    town.opening_dice = [15]
    assert "BS Attack: Combi Rifle" in town.options(walker)

    town.order(walker, move((48, 48), facing=EAST))
    town.declare(walker, skill("Idle"))

    assert not town.options(enemy)


@pytest.mark.rule("n3.landing-craft")
def test_a_dropship_holds_only_its_capacity():
    town = Town(None, "Dropship")
    walker = town.active((51, 48), s=5)
    town.active((47.3, 48), s=3), town.bystander()
    town.opening_dice = [1]

    assert "no room" in town.preview(walker, move((49, 48))).refusal


@pytest.mark.rule("n3.landing-craft")
def test_equipment_takes_up_none_of_its_capacity():
    town = Town(None, "Dropship")
    walker = town.active((51, 48), s=5)
    town.active((47, 47.4)), town.bystander()
    town.active((47, 48.6), s=1)
    town.troopers[-1] = town.troopers[-1].changed(role="deployable")
    town.opening_dice = [1]

    assert not town.preview(walker, move((49, 48))).refusal


@pytest.mark.rule("n3.landing-craft")
@pytest.mark.parametrize(
    ("size", "mode", "refused"), [(2, None, False), (3, None, True), (3, "hidden", True)]
)
def test_no_more_deploy_in_a_craft_than_it_holds(size, mode, refused):
    battle = Muster()
    battle.include("Dropship")
    battle.scenario = replace(battle.scenario, zone_depth=inches(27))
    battle.active((23.1, 24), s=5), battle.reactive((2, 46))
    battle.active((24.9, 24), s=size, mode=mode, skills=["TO Camouflage"] * bool(mode))
    battle.opening_dice = [1]

    with pytest.raises(Refusal, match="Dropship has no room") if refused else nullcontext():
        battle.deploy()

    assert battle.sitting.table.armies[0].deployed != refused


def test_the_suggested_deployment_keeps_out_of_a_craft():
    battle = Muster()
    battle.include("Dropship")
    battle.scenario = replace(battle.scenario, width=inches(8), depth=inches(8), points=0)
    battle.scenario = replace(battle.scenario, zone_depth=inches(7))
    squad, _ = [battle.active((0, 0)) for _ in range(16)], battle.reactive((0, 0))
    battle.opening_dice = [1]

    battle.sitting.accept_default(0)

    (craft,) = battle.sitting.table.scenery
    assert not any(craft.encloses(battle[each].body) for each in squad)


@pytest.mark.rule("n3.landing-craft")
def test_a_dropship_that_strays_into_scenery_goes_where_the_higher_roll_says():
    town = Town(None, "Dropship")
    town.active((10, 10)), town.bystander()
    town.wall((30, 40), (36, 56)), town.wall((60, 40), (66, 56))
    town.opening_dice = [16, 1, 4, 4, 3, 9]

    town.sitting.answer(1, choose("North edge"))

    assert town.item(0).places[0][1] > inches(93)


@pytest.mark.rule("n3.landing-craft", "n3.heavyweight")
@pytest.mark.parametrize(("craft", "boards"), [("Dropship", False), ("Dropcarrier", True)])
def test_a_dropcarrier_has_a_cargo_gate_and_room_for_more(craft, boards):
    town = Town(None, craft)
    walker = town.active((52, 48), s=5, skills=["Heavyweight"])
    town.active((47.2, 48), s=3), town.bystander()
    town.opening_dice = [1]

    assert (not town.preview(walker, move((49.2, 48))).refusal) == boards


@pytest.mark.rule("n3.landing-craft")
def test_a_template_does_not_reach_in_through_the_access():
    town = Town(None, "Dropship")
    burner = town.active((54, 48), WEST, weapons=["Light Flamethrower"])
    outside, aboard = town.reactive((51, 48), WEST), town.reactive((48.5, 48), WEST)
    town.opening_dice = [1]

    town.order(burner, shoot({outside: 1}, "Light Flamethrower"), dice=[20])

    assert (town.saves(outside), town.saves(aboard)) == (1, 0)


@pytest.mark.rule("n3.landing-craft", "n3.scenery-items")
@pytest.mark.parametrize(("roll", "aboard"), [(10, False), (11, True)])
def test_those_in_a_craft_under_attack_may_dodge_out(roll, aboard):
    town = Town(None, "Dropship")
    gunner = town.active((48, 30), weapons=["Portable Autocannon"])
    passenger = town.reactive((49, 48))
    town.opening_dice = [1]

    aros = {passenger: skill("Dodge: out of Dropship")}
    town.order(gunner, blast((48, 46.6)), aros=aros, dice=[20, 20, roll])

    assert town.item(0).overlaps(town[passenger].body) == aboard


@pytest.mark.rule("n3.landing-craft")
@pytest.mark.parametrize("concealment", [{}, {"marker": "Camouflage"}, {"hidden": True}])
def test_a_craft_takes_off_with_those_aboard_and_kills_those_on_top(concealment):
    town = Town(None, "Dropship", "Take-off")
    beside, _ = town.active((48, 46)), town.bystander()
    aboard, on_top = (
        town.active((48, 48), **concealment),
        town.active((48, 48, ON_TOP), **concealment),
    )
    town.opening_dice = [1]
    for _ in range(3):
        town.end_turn()
    assert town.item(0).name == "Dropship"

    town.end_turn()

    table = town.sitting.table
    assert [town[each].presence for each in (beside, aboard, on_top)] == [
        "model",
        "evacuated",
        "dead",
    ]
    assert (table.scenery, table.zones, len(table.doors)) == ((), (), 2)
    assert table.terrain.prisms == tuple(town.prisms)


@pytest.mark.rule("n3.landing-craft", "n3.state.damaged")
def test_a_damaged_craft_shelters_nobody_and_does_not_take_off():
    town = Town(None, "Dropship", "Take-off")
    gunner = town.active((48, 30), weapons=["Portable Autocannon"])
    watcher, passenger = town.active((60, 48), WEST), town.reactive((49, 48), WEST)
    town.opening_dice = [1]
    assert "BS Attack: Combi Rifle" not in town.options(watcher)

    town.order(gunner, blast((48, 46.6)), dice=dice(3))
    assert "BS Attack: Combi Rifle" in town.options(watcher)
    for _ in range(4):
        town.end_turn()

    assert (town.item(0).condition, town[passenger].presence) == ("Damaged", "model")


@pytest.mark.rule("n3.landing-craft")
def test_a_craft_does_not_land_in_a_storm():
    settings = {"weather": "storm", "craft": "dropship"}

    sitting = Sitting(GAME, "skirmish", settings=settings, paranoid=False)

    assert not sitting.table.scenery
    assert any("no Drop Zone" in each.text for each in sitting.heard(0))


@pytest.mark.rule("n3.landing-craft", "n3.scenery-buildings")
def test_a_landing_pad_helps_a_craft_down():
    town = Town(None, "Landing Pad", "Dropcarrier")
    town.active((10, 10)), town.bystander()
    town.opening_dice = [18]

    (roll,) = (each for each in town.sitting.heard(0) if isinstance(each, Roll))

    assert [term.value for term in roll.terms] == [15, 3]
    assert town.item(-1).places[0][:2] == point((48, 48))[:2]


@pytest.mark.rule("n3.scenery-buildings", "n3.scenery-items")
@pytest.mark.parametrize(("at", "needed"), [((24, 24), 13), ((34, 24), 10)])
def test_a_landing_pad_gives_a_combat_jump_onto_it_three_more(at, needed):
    battle = Muster()
    battle.include("Landing Pad")
    battle.active((2, 2)), battle.reactive((2, 46), facing=90)
    jumper = battle.active((10, 2), skills=["Combat Jump"])
    battle.begin().sitting.script(needed)

    battle.take("Combat Jump", jumper, spots=[spot(jumper, at)])
    battle.settle()

    assert (battle.needed(jumper), battle[jumper].at) == (needed, point(at))


@pytest.mark.rule("n3.state.damaged", "n3.scenery-buildings")
def test_a_pad_with_two_damaged_girders_is_difficult_terrain_and_no_aid():
    town = Town(None, "Landing Pad")
    south, north = town.active((60, 44.5), **CANNON), town.active((60, 51.5), **CANNON)
    town.bystander()

    town.order(south, blast((51.5, 44.5)), dice=dice(3))
    assert any(landing_aid(town.sitting.table, point((48, 48))))
    town.order(north, blast((51.5, 51.5)), dice=dice(3))

    assert not any(landing_aid(town.sitting.table, point((48, 48))))
    assert [zone.rules for zone in town.sitting.table.zones] == [("Difficult Terrain",)]


@pytest.mark.rule("n3.scenery-items", "n3.motorcycle")
@pytest.mark.parametrize(("x", "flies"), [(48, True), (53, False)])
def test_a_motorcycle_jumps_upwards_only_after_riding_over_a_ramp(x, flies):
    town = Town(None, "Ramps")
    rider = town.active((x, 48), skills=["Motorcycle"], s=4, mov=(8, 6))
    town.bystander()
    town.wall((44, 57), (56, 62), height=3)
    town.order(rider, move((x, 55)))
    jump = skill("Jump", landing=point((x, 58.5, 3)))

    assert town.preview(rider, jump).refusal == (
        None if flies else "A Motorcycle cannot Jump upwards."
    )
    if flies:
        town.order(rider, jump)
        assert town[rider].at[2] == inches(3)
