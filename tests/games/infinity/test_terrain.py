import pytest

from enfilade.games.infinity.game import GAME
from enfilade.geometry import in_area, inches, path_samples
from enfilade_protocol.views import ZoneView
from tests.games.infinity.battle import BASE, NORTH, dodge, move, point, shoot, skill
from tests.games.infinity.deploying import Deploying
from tests.games.infinity.town import Town
from tests.harness.sitting import Sitting, choose

DIFFICULT, VERY_DIFFICULT = "Difficult Terrain", "Very Difficult Terrain"
EDGE = 12 - BASE / 2


def lay(battle, going, kind="Jungle"):
    """Its south side is at y = 12."""
    battle.zone((0, 12), (96, 30), going, kind=kind)


def aimed_route(battle, piece, goal):
    sitting = battle.sitting
    option = sitting.pick(0, choose("Move", piece)).option
    return sitting.referee.route(0, sitting.prompt(0).id, 0, option, "path", [point(goal)])


@pytest.mark.rule("n3.difficult-terrain", "n3.very-difficult-terrain")
@pytest.mark.parametrize("going", [DIFFICULT, VERY_DIFFICULT])
def test_contact_ends_the_move_and_the_orders_moving(battle, going):
    walker = battle.active((10, 10), mov=(4, 2))
    battle.reactive((10, 40))
    lay(battle, going)
    assert "ends on contact" in battle.preview(walker, move((10, 13))).refusal
    end = aimed_route(battle, walker, (10, 14)).path[-1]
    assert end[1] == pytest.approx(inches(EDGE), abs=5)

    battle.declare(walker, skill("Move", path=[point((10, 10)), end]))
    battle.react()

    assert "new Order" in battle.barred(walker)["Move"]


@pytest.mark.rule("n3.difficult-terrain")
@pytest.mark.parametrize(("goal", "touches"), [((11, 16), False), ((11, 13.9), True)])
def test_a_route_round_it_keeps_clear_until_it_ends(battle, goal, touches):
    walker = battle.active((11, 10), mov=(20, 2))
    battle.reactive((80, 80), facing=NORTH)
    battle.zone((10, 12), (12, 14), DIFFICULT)

    route, table = aimed_route(battle, walker, goal), battle.sitting.table

    places = (*route.path[:-1], *(s.at for s in path_samples(table.terrain, route.path[:-1])))
    bodies = [battle[walker].body.moved_to(at) for at in (*places, route.path[-1])]
    assert route.arrives
    assert [in_area(each, table.zones[0].area) for each in bodies] == [False] * len(places) + [
        touches
    ]


@pytest.mark.rule("n3.difficult-terrain")
def test_a_route_with_no_way_round_ends_in_contact(battle):
    walker = battle.active((10, 10), mov=(4, 2))
    battle.reactive((80, 80), facing=NORTH)
    lay(battle, DIFFICULT)

    end = aimed_route(battle, walker, (10, 40)).path[-1]

    assert in_area(battle[walker].body.moved_to(end), battle.sitting.table.zones[0].area)


@pytest.mark.rule("n3.difficult-terrain")
def test_in_contact_both_moves_have_the_second_mov_value(battle):
    walker = battle.active((10, EDGE), mov=(4, 2))
    battle.reactive((80, 80), facing=NORTH)
    lay(battle, DIFFICULT)
    assert battle.preview(walker, move((10, EDGE + 2.1))).refusal

    battle.order(walker, move((10, EDGE + 2)), move((10, EDGE + 4)))

    assert battle[walker].at == point((10, EDGE + 4))


@pytest.mark.rule("n3.very-difficult-terrain")
def test_very_difficult_terrain_allows_a_move_and_a_shot_but_not_two_moves(battle):
    walker = battle.active((10, EDGE), mov=(4, 2))
    battle.reactive((10, 40))
    lay(battle, VERY_DIFFICULT)

    battle.declare(walker, move((10, EDGE + 2)))
    battle.react()

    assert battle.options(walker) == {"BS Attack: Combi Rifle", "Idle"}


@pytest.mark.rule("n3.difficult-terrain", "n3.very-difficult-terrain")
@pytest.mark.parametrize("going", [DIFFICULT, VERY_DIFFICULT])
@pytest.mark.parametrize(("skills", "reach"), [([], 1), (["Kinematika L1"], 2)])
def test_a_dodge_in_it_is_an_inch_shorter(battle, going, skills, reach):
    mover, dodger = battle.active((10, 5)), battle.reactive((10, 20), skills=skills)
    lay(battle, going)

    battle.declare(mover, move((10, 6)))

    assert not battle.preview(dodger, dodge((10 + reach, 20))).refusal
    assert battle.preview(dodger, dodge((10.1 + reach, 20))).refusal


@pytest.mark.rule("n3.difficult-terrain")
def test_neither_a_dodge_nor_a_jump_goes_on_into_it(battle):
    jumper, dodger = battle.active((10, 10, 2)), battle.reactive((10, 31))
    battle.wall((9, 9), (11, 11), height=2)
    lay(battle, DIFFICULT)

    battle.declare(jumper, skill("Jump", landing=point((10, 12.5))))

    assert battle[jumper].at[1] == pytest.approx(inches(EDGE), abs=5)
    assert "ends on contact" in battle.preview(dodger, dodge((10, 29.5))).refusal


@pytest.mark.rule("n3.terrain-skill", "n3.terrain-types")
@pytest.mark.parametrize(("kind", "hindered"), [("Jungle", False), ("Desert", True)])
def test_a_terrain_skill_frees_it_in_that_type_alone(battle, kind, hindered):
    walker = battle.active((10, 10), mov=(4, 2), skills=["Jungle Terrain"])
    battle.reactive((80, 80), facing=NORTH)
    lay(battle, VERY_DIFFICULT, kind)

    assert bool(battle.preview(walker, move((10, 14))).refusal) == hindered


@pytest.mark.rule("n3.multiterrain")
@pytest.mark.parametrize(
    ("name", "kinds", "values"),
    [
        ("Multiterrain", ["Desert"], {}),
        ("Multiterrain", ["Jungle", "Desert"], {"terrain-0": "desert"}),
        ("Multiterrain: Aquatic, Desert or Jungle", ["Mountain", "Desert"], {}),
    ],
)
def test_multiterrain_picks_one_type_as_it_deploys(name, kinds, values):
    battle = Deploying()
    ranger = battle.active((0, 0), skills=[name])
    battle.reactive((0, 0))
    for kind in kinds:
        lay(battle, DIFFICULT, kind)

    battle.sitting.answer(0, choose("Deploy", **values))

    assert battle[ranger].profile.skills == (name, "Desert Terrain")


@pytest.mark.rule("n3.terrain-types", "n3.saturation")
def test_dense_jungle_lies_in_opposite_pairs_with_all_its_rules():
    sitting = Sitting(GAME, "standard", settings={"terrain": "dense-jungle"}, paranoid=False)

    zones, terrain = sitting.table.zones, sitting.table.terrain

    assert {(zone.type, zone.rules) for zone in zones} == {
        ("Jungle", (VERY_DIFFICULT, "Poor Visibility Zone", "High Saturation Zone"))
    }
    middles = [[sum(axis) / 8 for axis in zip(*zone.area.polygon, strict=True)] for zone in zones]
    for (x, y), opposite in zip(middles[::2], middles[1::2], strict=True):
        assert opposite == pytest.approx([terrain.width - x, terrain.depth - y], abs=2)
    assert len(sitting.views["spectator"].every(ZoneView)) == len(zones)
    assert sum("Dense jungle" in each.text for each in sitting.heard(0)) == 1


@pytest.mark.rule("n3.terrain-types")
@pytest.mark.parametrize(("zone", "needed"), [(None, 12), ("Low", 9), ("Poor", None)])
def test_a_storm_makes_visibility_one_level_worse(zone, needed):
    town = Town(None, "Storm")
    shooter, target = town.active((5, 11)), town.reactive((5, 25), facing=NORTH)
    if zone:
        town.zone((3, 16), (7, 18), f"{zone} Visibility Zone")

    if needed:
        town.order(shooter, shoot({target: 3}), dice=[20] * 3)
        assert town.needed(shooter) == needed
    else:
        assert "BS Attack" in town.barred(shooter)


@pytest.mark.rule("n3.terrain-types")
def test_a_storm_thickens_a_cloud_once():
    town = Town(None, "Storm")
    thrower, other = town.active((5, 11), weapons=["Nimbus Grenades"]), town.active((30, 5))
    town.bystander()
    throw = next(
        label for label in town.options(thrower) if "Nimbus" in label and "Spec" not in label
    )

    town.order(thrower, skill(throw, aim=point((5, 16))), dice=[1])
    town.order(other, move((30, 6)))

    assert town.sitting.table.zones[-1].rules[0] == "Poor Visibility Zone"


@pytest.mark.rule("n3.terrain-types", "n3.white-noise-zone")
@pytest.mark.parametrize(
    ("room", "burst", "needed", "dazzles"),
    [("Engine", 2, 12, False), ("Generator", 2, 15, True), ("Energy Core", 3, 12, True)],
)
def test_a_room_s_rules_hold_inside_a_building_and_not_on_its_roof(room, burst, needed, dazzles):
    town = Town(None, f"Special Terrain: {room} Room")
    shooter, target = town.active((20, 10)), town.reactive((20, 20), facing=NORTH)
    visor = town.active((20.3, 12, 0), equipment=["Multispectral Visor L2"], prone=True)
    above = town.reactive((22, 20, 3), facing=NORTH)
    aimed = town.preview(visor, shoot({target: 3})).refusal

    town.order(shooter, shoot({target: 3}), dice=[20] * burst)

    assert (town.needed(shooter), bool(aimed)) == (needed, dazzles)
    assert not in_area(town[above].body, town.sitting.table.zones[0].area)


@pytest.mark.rule("n3.terrain-types", "n3.difficult-terrain")
@pytest.mark.parametrize(("skills", "hindered"), [([], True), (["Zero-G Terrain"], False)])
def test_a_room_in_zero_g_is_difficult_too(skills, hindered):
    town = Town(None, "Special Terrain: Zero-G Engine Room")
    drifter, _ = town.active((18.2, 20), mov=(4, 2), skills=skills), town.bystander()

    assert bool(town.preview(drifter, move((21.5, 20))).refusal) == hindered
