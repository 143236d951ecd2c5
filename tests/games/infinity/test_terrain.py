import pytest

from enfilade.games.infinity.game import GAME
from enfilade.geometry import inches
from enfilade_protocol.views import ZoneView
from tests.games.infinity.battle import BASE, NORTH, dodge, move, point, skill
from tests.games.infinity.deploying import Deploying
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
