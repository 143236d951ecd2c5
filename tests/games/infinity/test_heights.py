import pytest

from enfilade.geometry import (
    NO_OBSTACLES,
    Cylinder,
    bearing,
    generate_table,
    inches,
    point_at_bearing,
)
from enfilade.geometry.heights import brinks, ledge
from tests.games.infinity.battle import NORTH, SOUTH, move, point, shoot, skill

LEAN = "Lean Out: Combi Rifle"
EDGE = 13.5


def jump(to):
    return skill("Jump", landing=point(to))


def building(battle, height, parapet=0):
    """Its south face is at y = 13."""
    battle.wall((6, 13), (14, 20), height)
    if parapet:
        battle.wall((6, 13), (14, 13.2), parapet, base=height)


@pytest.fixture
def far_off(battle):
    return battle.reactive((80, 80), facing=NORTH)


@pytest.mark.rule("n3.jump", "n3.move")
def test_an_obstacle_taller_than_the_trooper_needs_a_jump(battle, far_off):
    angus = battle.active((10, 10))
    battle.wall((5, 11), (15, 11.3), height=2)
    assert battle.preview(angus, move((10, 12.5))).refusal

    battle.order(angus, jump((10, 12.5)))

    assert (battle[angus].at, battle.saves(angus)) == (point((10, 12.5)), 0)


@pytest.mark.rule("n3.jump", "n3.falling")
@pytest.mark.parametrize(
    ("dice", "fate"), [([10], (0, "model")), ([9, 10], (1, "model")), ([9, 9], (0, "dead"))]
)
def test_jumping_off_six_inches_is_damage_ten_rolled_until_passed(battle, far_off, dice, fate):
    angus = battle.active((10, EDGE, 6))
    building(battle, 6)
    assert "Damage 10" in battle.preview(angus, jump((10, 12.4))).notes[0]

    battle.order(angus, jump((10, 12.4)), dice=dice)

    assert (battle[angus].wounds_lost, battle[angus].presence) == fate
    assert battle[angus].at[2] == 0


@pytest.mark.rule("n3.jump", "n3.falling")
@pytest.mark.parametrize(("landing", "dice", "level"), [(9.5, [], 5), (7, [5, 20], 0)])
def test_a_roof_four_inches_off_is_reached_and_a_further_one_means_a_fall_of_two_sections(
    battle, far_off, landing, dice, level
):
    angus = battle.active((10, EDGE, 5))
    building(battle, 5)
    battle.wall((6, 2), (14, landing + 0.5), 5)

    battle.order(angus, jump((10, landing, 5)), dice=dice)

    assert battle[angus].at == point((10, 9.5, level))
    assert len(battle.rolls(angus, "Damage 20")) == len(dice)


@pytest.mark.rule("n3.jump")
def test_a_jumper_has_no_cover_and_cannot_go_through_a_ceiling(battle):
    angus, guard = battle.active((10, 10)), battle.reactive((10, 22))
    indoors = battle.active((30, 10))
    battle.wall((5, 10.5), (15, 11), height=1)
    battle.wall((5, 7), (15, 7.5), height=2)
    battle.wall((26, 6), (34, 14), height=0.2, base=2)
    battle.wall((26, 6), (26.2, 14), height=2)
    assert "overhead" in battle.preview(indoors, jump((30, 11, 2.2))).refusal

    battle.order(angus, jump((11, 10)), aros={guard: shoot(angus)}, dice=[20])

    assert battle.needed(guard) == 15


@pytest.mark.rule("n3.climb")
def test_a_climb_needs_a_wall_in_contact_and_ends_at_the_top(battle, far_off):
    angus, other = battle.active((10, 12.5)), battle.active((12, 11))
    building(battle, 3, parapet=0.7)
    assert "Climb: up" not in battle.options(other)

    battle.order(angus, skill("Climb: up"))
    assert battle[angus].at[2] == inches(3)
    assert battle[angus].at[1] < inches(13.8)

    battle.order(angus, skill("Climb: down"))
    assert battle[angus].at[2] == 0


@pytest.mark.rule("n3.climb")
def test_part_way_up_a_trooper_can_only_climb_and_has_no_aro(battle):
    angus, enemy = battle.active((10, 12.5), facing=SOUTH), battle.reactive((10, 2), facing=NORTH)
    building(battle, 6)
    battle.order(angus, skill("Climb: up"))
    assert battle[angus].at == point((10, 12.5, 4))
    assert battle.options(angus) == {"Climb: up", "Climb: down"}
    battle.end_turn()

    battle.declare(enemy, skill("Idle"))
    assert battle.options(angus) == set()
    battle.react()
    battle.declare(enemy, skill("Idle"))
    battle.end_turn()
    battle.order(angus, skill("Climb: up"))

    assert (battle[angus].at[2], battle[angus].states) == (inches(6), ())


@pytest.mark.rule("n3.climb", "n3.falling")
def test_a_climber_that_is_shot_unconscious_falls(battle):
    angus, guard = battle.active((10, 12.5)), battle.reactive((10, 2), facing=NORTH)
    building(battle, 6)

    battle.order(angus, skill("Climb: up"), aros={guard: shoot(angus)}, dice=[1, 1, 20])

    assert battle[angus].at == point((10, 12.5))
    assert battle.rolls(angus, "Damage 10")


@pytest.mark.rule("n3.lean-out")
@pytest.mark.parametrize(
    ("parapet", "prone", "needed"), [(0, False, 15), (0.7, False, 12), (0, True, 12)]
)
def test_leaning_out_trades_shots_with_an_enemy_at_the_foot_of_the_wall(
    battle, parapet, prone, needed
):
    at = (10, EDGE + 0.2 * bool(parapet), 6)
    ortega, angus = battle.active(at, prone=prone), battle.reactive((10, 12.5), facing=NORTH)
    building(battle, 6, parapet)

    lean = skill(LEAN, targets={angus: 3})
    battle.order(ortega, lean, aros={angus: shoot(ortega)}, dice=[20] * 4)

    assert "Face to Face" in battle.rolls(ortega)[0].text
    assert (battle.needed(angus), battle[ortega].at) == (needed, point(at))


@pytest.mark.rule("n3.lean-out")
@pytest.mark.parametrize(("y", "parapet"), [(16, 0), (13.7, 1)])
def test_there_is_no_leaning_out_away_from_the_edge_or_over_a_high_parapet(battle, y, parapet):
    ortega = battle.active((10, y, 6))
    battle.reactive((10, 12.5), facing=NORTH)
    building(battle, 6, parapet)

    assert LEAN not in battle.options(ortega)


@pytest.mark.rule("n3.state.prone")
def test_a_prone_trooper_crawls_at_half_mov_and_stands_up_for_free(battle, far_off):
    angus = battle.active((10, 10.5))
    building(battle, 3)

    def crawl(to):
        return skill("Move: Prone", path=[battle[angus].at, point(to)])

    assert "2″" in battle.preview(angus, crawl((12.1, 10.5))).refusal
    battle.order(angus, crawl((10, 12.5)))
    assert battle[angus].body.height == 30
    assert not {"Jump", "Climb: up"} & battle.options(angus)

    battle.order(angus, move((14, 12.5)))
    assert not battle[angus].prone


@pytest.mark.rule("n3.state.prone")
def test_a_prone_trooper_has_cover_from_below(battle):
    shooter, target = battle.active((10, 2)), battle.reactive((10, EDGE, 2), prone=True)
    building(battle, 2)

    battle.order(shooter, shoot(target), dice=[20] * 3)

    assert battle.needed(shooter) == 12


@pytest.mark.rule("n3.state.prone", "n3.order-structure")
def test_shooting_and_then_going_prone_still_draws_fire_at_full_height(battle):
    angus, guard = battle.active((10, 10)), battle.reactive((10, 22))
    remote = battle.active((30, 10), type="REM")
    battle.wall((5, 10.5), (15, 11), height=1)
    assert "Move: Prone" not in battle.options(remote)

    aros = {guard: shoot(angus)}
    battle.order(angus, shoot(guard), skill("Move: Prone"), aros=aros, dice=[20] * 4)

    assert (battle.needed(angus), battle.needed(guard), battle[angus].prone) == (15, 12, True)
    assert "BS Attack" in battle.barred(angus)


@pytest.mark.parametrize("seed", [1, 2])
def test_every_generated_building_can_be_climbed_and_climbed_down(seed):
    terrain = generate_table(inches(48), inches(48), seed)
    roofs = [prism for prism in terrain.prisms if prism.kind == "roof"]
    assert roofs
    for roof in roofs:
        (ax, ay), (bx, by) = roof.polygon[:2]
        along = bearing((ax, ay, 0), (bx, by, 0))
        beside = point_at_bearing(point_at_bearing((ax, ay, 0), along, 200), along - 90, 127)
        climber = Cylinder(beside, 125, 400)

        top = ledge(terrain, climber, NO_OBSTACLES)

        assert top[2] == roof.top
        assert any(edge.parapet for edge in brinks(terrain, climber.moved_to(top)))
