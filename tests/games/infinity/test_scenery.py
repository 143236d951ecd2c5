import pytest

from enfilade.games.infinity.game import GAME
from enfilade.geometry import horizontal_distance, inches
from enfilade.geometry.scenery import ROOF_LEVEL
from enfilade_protocol.views import TokenView
from tests.games.infinity.battle import BASE, NORTH, move, point, skill
from tests.games.infinity.town import CANNON, EAST, WEST, Town, blast, dice
from tests.harness.sitting import Sitting

EAST_WALL, ROOF = 1, 6


@pytest.mark.rule("n3.scenery-items")
def test_only_anti_materiel_can_attack_a_wall_which_rolls_on_its_own_arm():
    town = Town("Residence")
    gunner, rifleman = town.active((30, 20), **CANNON), town.active((30, 24), WEST)
    town.bystander()
    assert not any("scenery" in label for label in town.options(rifleman))

    town.order(gunner, blast(), dice=[5, 20, 11, 12, 12])

    assert town.item(EAST_WALL).condition == "STR 2"
    assert "Residence 1, Inner Wall 2 (ARM 8, STR 2)" in [
        t.label for t in town.seen_by(1, TokenView)
    ]


@pytest.mark.rule("n3.scenery-items")
@pytest.mark.parametrize(("blueprint", "burns"), [("Biobungalow", True), ("Residence", False)])
def test_fire_harms_only_a_fire_vulnerable_wall(blueprint, burns):
    town = Town(blueprint)
    burner = town.active((26, 20), WEST, weapons=["Light Flamethrower"])
    town.bystander()

    assert ("Attack scenery: Light Flamethrower" in town.options(burner)) == burns
    if burns:
        town.order(burner, blast(weapon="Light Flamethrower"), dice=[1, 1, 20])
        assert town.item(EAST_WALL).condition == "Damaged"


@pytest.mark.rule("n3.scenery-items")
def test_an_attack_on_scenery_may_not_affect_a_trooper():
    town = Town("Residence")
    gunner = town.active((40, 20), WEST, weapons=["Missile Launcher"])
    town.reactive((23.6, 22), facing=WEST)
    name = next(label for label in town.options(gunner) if "scenery" in label and "Blast" in label)

    assert "any trooper" in town.preview(gunner, skill(name, at=point((23, 21)))).refusal


@pytest.mark.rule("n3.state.damaged", "n3.scenery-buildings")
def test_two_damaged_walls_make_difficult_terrain_until_an_engineer_mends_one():
    town = Town("Residence")
    east, west = town.active((30, 20), **CANNON), town.active((10, 20), **CANNON | {"facing": EAST})
    engineer = town.active((23 + BASE / 2, 22), skills=["Engineer"])
    town.bystander()

    town.order(east, blast(), dice=dice(3))
    assert (town.item(EAST_WALL).condition, town.sitting.table.zones) == ("Damaged", ())
    town.order(west, blast((17, 20)), dice=dice(3))
    assert [zone.rules for zone in town.sitting.table.zones] == [("Difficult Terrain",)]
    town.order(engineer, skill("Repair Residence 1, Inner Wall 2"), dice=[12])

    assert (town.item(EAST_WALL).condition, town.sitting.table.zones) == ("STR 1", ())


@pytest.mark.rule("n3.state.destroyed", "n3.scenery-buildings")
def test_two_destroyed_walls_make_very_difficult_terrain_and_saturation():
    town = Town("Biobungalow")
    east, west = town.active((30, 20), **CANNON), town.active((10, 20), **CANNON | {"facing": EAST})
    town.bystander()

    town.order(east, blast(), dice=dice(3))
    town.order(west, blast((17, 20)), dice=dice(3))

    (zone,) = town.sitting.table.zones
    assert zone.rules == ("Very Difficult Terrain", "Saturation Zone")


@pytest.mark.rule("n3.state.destroyed")
def test_a_breach_is_a_narrow_gate_that_gives_no_line_of_fire():
    town = Town("Biobungalow")
    gunner, big = town.active((26, 20), **CANNON), town.active((26, 23), s=5)
    town.reactive((18.5, 20), facing=EAST)
    through = "Pass through: Biobungalow 1, Biowall 2"

    town.order(gunner, blast(), dice=dice(3))
    assert "BS Attack" in town.barred(gunner)
    assert through not in town.options(big)
    town.order(gunner, skill(through))

    assert town[gunner].at[:2] == pytest.approx(point((23 - 0.2 - BASE / 2, 20))[:2], abs=6)


@pytest.mark.rule("n3.state.destroyed", "n3.scenery-items")
def test_a_hackable_door_needs_an_engineer_or_d_charges():
    town = Town("Multitower")
    sapper = town.active((20, 17.5 - BASE / 2), skills=["Engineer"], weapons=["D-Charges"])
    town.active((50, 10)), town.active((55, 10)), town.bystander()
    assert not any("Activate" in label for label in town.options(sapper))

    town.order(sapper, skill("Override: close door 1"), dice=[12])
    assert not town.sitting.table.doors[0].open
    town.order(sapper, blast((20, 17.5), "D-Charges"))
    town.order(sapper, skill("Blow up: Multitower 1, Security Gate 1"), dice=[1, 1, 1])

    assert town.sitting.table.doors[0].open
    assert not any("door" in label for label in town.options(sapper))


@pytest.mark.rule("n3.scenery-items", "n3.heavyweight")
@pytest.mark.parametrize(
    ("profile", "passes"), [({}, True), ({"s": 5}, False), ({"skills": ["Heavyweight"]}, False)]
)
def test_a_narrow_gate_stops_the_big_and_the_heavy(profile, passes):
    town = Town("Residence")
    walker = town.active((20, 16), **profile)
    town.bystander()

    refusal = town.preview(walker, move((20, 19.5))).refusal

    assert refusal == (None if passes else "This move cannot enter a Narrow Gate.")
    assert not any("Pass through" in label for label in town.options(walker))


@pytest.mark.rule("n3.heavyweight")
def test_a_heavyweight_stops_on_the_far_side_of_a_wide_gate():
    town = Town("Engine Room")
    walker = town.active((20, 16), skills=["Heavyweight"])
    town.bystander()
    assert "Wide Gate" in town.preview(walker, move((20, 19.5))).refusal

    town.order(walker, skill("Pass through: door 1"))

    assert town[walker].at[1] == pytest.approx(inches(17.7 + BASE / 2), abs=6)


@pytest.mark.rule("n3.scenery-buildings", "n3.state.destroyed")
@pytest.mark.parametrize(("level", "other"), [(0, 3), (3, 0)])
def test_a_roof_has_the_walls_profile_and_its_breach_leads_to_the_other_level(level, other):
    town = Town("Biobungalow")
    gunner = town.active((21.5, 20, level), **CANNON)
    town.bystander()

    town.order(
        gunner, skill("Attack a roof: Portable Autocannon", at=point((21, 20))), dice=dice(3)
    )
    assert (town.item(ROOF).profile.name, town.item(ROOF).condition) == ("Biowall", "Destroyed")
    town.order(gunner, skill("Pass through: Biobungalow 1, Roof"))

    assert town[gunner].at == point((21, 20, other))
    assert not town.sitting.table.zones


@pytest.mark.rule("n3.scenery-buildings")
def test_a_roof_is_attacked_only_by_one_that_sees_or_touches_it():
    town = Town("Residence")
    below, sapper = town.active((30, 20), **CANNON), town.active((20, 20, 3), weapons=["D-Charges"])
    town.bystander()

    assert "Attack a roof: Portable Autocannon" not in town.options(below)
    town.order(sapper, skill("Attack a roof: D-Charges"))

    assert town.item(ROOF).charges


UP, DOWN = skill("Activate: Elevator 1 to level 2"), skill("Activate: Elevator 1 to level 1")


@pytest.mark.rule("n3.lifts")
def test_a_lift_carries_a_mine_up_and_puts_out_whoever_is_in_it_there():
    town = Town(None, "Lifts")
    spektr = town.active((20, 19), weapons=["Anti-Personnel Mines"])
    ortega = town.active((22.1, 20))
    angus = town.reactive((20, 20, 3))
    town.order(spektr, skill("Lay a mine: Anti-Personnel Mines"), move((20, 16)))

    town.order(ortega, move((21.2, 20)), UP)

    (mine,) = [each for each in town.sitting.table.standing if each.role == "deployable"]
    assert (mine.at[2], town[angus].at[2], town[ortega].at[2]) == (ROOF_LEVEL, ROOF_LEVEL, 0)
    assert horizontal_distance(town[angus].at, point((20, 20))) == pytest.approx(325, abs=5)
    assert not town.rolls(angus)


@pytest.mark.rule("n3.lifts")
@pytest.mark.parametrize(
    ("size", "contested", "level"), [(2, False, 3), (2, True, 0), (5, False, 0)]
)
def test_a_lift_moves_unless_it_is_contested_or_overloaded(size, contested, level):
    town = Town(None, "Lifts")
    rider, enemy = town.active((20, 20), s=size), town.reactive((21.2, 20, 3))

    town.order(rider, UP, aros={enemy: DOWN} if contested else {})

    assert town[rider].at[2] == inches(level)


@pytest.mark.rule("n3.lifts")
def test_a_lift_can_be_called_to_one_s_own_level():
    town = Town(None, "Lifts")
    caller, enemy = town.active((21.2, 20)), town.reactive((20, 20, 3))

    town.order(caller, DOWN)

    assert town[enemy].at == point((20, 20))


@pytest.mark.rule("n3.lifts", "n3.scenery-items")
def test_an_occupied_lift_can_be_attacked_and_its_rider_dodges_out():
    town = Town(None, "Lifts")
    gunner = town.active((20, 8), weapons=["Portable Autocannon"])
    rider = town.reactive((20, 20), facing=NORTH)

    aros = {rider: skill("Dodge: out of Elevator 1")}
    town.order(gunner, blast((20, 20)), aros=aros, dice=[5, 20, 10, 1, 1])

    assert town.item(0).destroyed
    assert horizontal_distance(town[rider].at, point((20, 20))) == pytest.approx(325, abs=5)
    assert not town[rider].wounds_lost


@pytest.mark.rule("n3.scenery-buildings")
def test_each_building_of_a_generated_table_has_four_walls_two_gates_and_a_lift():
    table = Sitting(GAME, "standard", settings={"scenery": "profiles"}, paranoid=False).table

    buildings = len({prism.building for prism in table.terrain.prisms} - {None})

    assert sum(item.building is not None for item in table.scenery) == 4 * buildings
    assert sum(item.door is not None for item in table.scenery) == 2 * buildings
    assert sum(len(item.places) == 2 for item in table.scenery) == buildings > 0


def test_bots_can_open_a_match_among_terrain_and_scenery():
    settings = {"scenery": "airfield", "craft": "dropcarrier", "terrain": "jungle"}
    sitting = Sitting(GAME, "standard", settings=settings, paranoid=False)

    for _ in range(50):
        sitting.let_bot_answer()

    assert sitting.table.phase == "orders"
    assert sitting.restored().state == sitting.referee.state
