import pytest

from enfilade.geometry import inches
from tests.games.infinity.battle import BASE, NORTH, SOUTH, dodge, move, point, shoot, skill

BIKER = {"equipment": ["Motorcycle"], "mov": (8, 6), "s": 4}
BIKE_AND_RIDER = (55 + 25) / 2 / 25.4


def jump(name, to):
    return skill(name, landing=point(to))


@pytest.mark.rule("n3.kinematika")
@pytest.mark.parametrize(("level", "reach"), [(1, 3), (2, 4)])
def test_kinematika_lengthens_a_dodge(battle, level, reach):
    mover = battle.active((10, 10))
    dodger = battle.reactive((10, 30), skills=[f"Kinematika L{level}"])
    battle.declare(mover, move((10, 11)))
    assert battle.preview(dodger, dodge((10.1 + reach, 30))).refusal

    battle.react({dodger: dodge((10 + reach, 30))})
    battle.sitting.script(1)
    battle.declare(mover, skill("Idle"))

    assert battle[dodger].at == point((10 + reach, 30))


@pytest.mark.rule("n3.kinematika")
@pytest.mark.parametrize("skills", [[], ["Kinematika L1"]])
def test_kinematika_lengthens_an_engage(battle, skills):
    mover = battle.active((10, 10))
    watcher = battle.reactive((10, 13.9 + BASE), skills=skills)

    battle.declare(mover, move((10, 11)))

    assert ("Engage" in battle.options(watcher)) == bool(skills)


@pytest.mark.rule("n3.climbing-plus")
def test_two_inches_to_the_wall_four_up_it_and_a_shot_without_cover(battle):
    zond = battle.active((10, 11 - BASE / 2), skills=["Climbing Plus"], mov=(6, 4))
    enemy = battle.reactive((10, 30, 5))
    battle.wall((6, 13), (14, 32), height=5)
    climb = skill("Climbing Plus: to a wall and up")

    battle.order(zond, climb, shoot(enemy), aros={enemy: shoot(zond)}, dice=[20] * 4)

    assert battle[zond].at[2] == pytest.approx(inches(4), abs=10)
    assert "Partial Cover" not in [term.label for term in battle.rolls(enemy)[0].terms]
    assert "Move" not in battle.options(zond)
    battle.end_turn()
    battle.declare(enemy, skill("Idle"))
    assert "BS Attack: Combi Rifle" in battle.options(zond)


@pytest.mark.rule("n3.climbing-plus")
@pytest.mark.parametrize("skills", [[], ["Climbing Plus"]])
def test_a_move_may_go_up_a_wall_and_on_across_the_roof(battle, skills):
    climber = battle.active((10, 12), skills=skills, mov=(6, 4))
    battle.reactive((80, 80), facing=NORTH)
    battle.wall((6, 13), (14, 20), height=3)
    route = move((10, 13 - BASE / 2), (10, 13 - BASE / 2, 3), (10, 14.5, 3))

    assert bool(battle.preview(climber, route).refusal) != bool(skills)


def on_a_wall(battle, x=10, **more):
    climber = battle.active(
        (x, 13 - BASE / 2, 2), skills=["Climbing Plus"], states=("Climbing",), **more
    )
    battle.wall((6, 13), (14, 20), height=4)
    return climber, battle.reactive((80, 80), facing=NORTH)


def sideways(to, rise=0):
    return skill("Climbing Plus: sideways", along=point(to), rise=rise)


@pytest.mark.rule("n3.climbing-plus")
@pytest.mark.parametrize(
    ("x", "to", "rise"),
    [(10, (7, 12.5, 3), 1), (10, (13.5, 12.5, 1), -1), (13, (14.5, 14.5, 2), 0)],
)
def test_it_moves_along_a_wall_and_round_a_corner(battle, x, to, rise):
    climber, _ = on_a_wall(battle, x)

    battle.order(climber, sideways(to, rise))

    assert battle[climber].at == pytest.approx(point(to), abs=30)
    assert battle[climber].states == ("Climbing",)


@pytest.mark.rule("n3.climbing-plus")
def test_going_sideways_needs_mov_and_a_wall_all_the_way(battle):
    climber, _ = on_a_wall(battle)

    assert "can move 4" in battle.preview(climber, sideways((6, 12.5), 1)).refusal
    assert "no clear wall" in battle.preview(climber, sideways((9, 12.5), 3)).refusal


@pytest.mark.rule("n3.climbing-plus")
def test_what_is_left_at_the_top_of_a_wall_is_walked(battle):
    climber, _ = on_a_wall(battle, mov=(6, 4))
    prompt = battle.sitting.prompt(0)
    (option,) = [o for q in prompt.questions for o in q.options if o.label.endswith("up and on")]

    battle.order(
        climber, skill(option.label, path=[option.parameters[0].start, point((10, 16, 4))])
    )

    assert (battle[climber].at, battle[climber].states) == (point((10, 16, 4)), ())


@pytest.mark.rule("n3.climbing-plus")
def test_on_a_wall_it_turns_like_anyone_else(battle):
    prowler = battle.active((10, 8))
    battle.wall((6, 13), (14, 20), height=4)
    kit = {"skills": ["Climbing Plus"], "states": ("Climbing",)}
    climber = battle.reactive((10, 13 - BASE / 2, 2), facing=NORTH, **kit)

    battle.order(prowler, move((10, 9)), aros={climber: skill("Change Facing")}, dice=[1])

    assert (battle[climber].facing, battle[climber].states) == (SOUTH, ("Climbing",))


@pytest.mark.rule("n3.climbing-plus", "n3.motorcycle")
def test_climbing_plus_is_no_use_on_a_motorcycle(battle):
    biker = battle.active((10, 11.9), skills=["Climbing Plus"], **BIKER)
    battle.reactive((80, 80), facing=NORTH)
    battle.wall((6, 13), (14, 20), height=2)

    assert not [label for label in battle.options(biker) if "Climb" in label]


@pytest.mark.rule("n3.super-jump")
def test_it_may_jump_to_see_over_a_distant_wall(battle):
    jumper = battle.active((10, 10), skills=["Super-Jump"])
    enemy = battle.reactive((10, 30))
    battle.wall((5, 17), (15, 17.3), height=2)
    assert "BS Attack" in battle.barred(jumper)

    battle.order(jumper, skill("Super-Jump: straight up"), shoot(enemy), dice=[20] * 3)

    assert battle.rolls(jumper)


@pytest.mark.rule("n3.super-jump")
def test_a_super_jump_clears_a_wall_and_shoots_in_one_order(battle):
    jumper = battle.active((10, 10), skills=["Super-Jump"], mov=(6, 4))
    enemy = battle.reactive((10, 24))
    battle.wall((5, 11), (15, 11.3), height=3.5)

    battle.order(jumper, jump("Super-Jump", (10, 12.5)), shoot(enemy), dice=[20] * 3)

    assert (battle[jumper].at, battle.saves(jumper)) == (point((10, 12.5)), 0)


@pytest.mark.rule("n3.super-jump")
def test_jumping_to_look_over_a_wall_gives_no_cover(battle):
    jumper = battle.active((10, 10.4), skills=["Super-Jump"])
    enemy = battle.reactive((10, 24))
    battle.wall((5, 11), (15, 11.3), height=3)
    hop = skill("Super-Jump: straight up", height=3)

    battle.order(jumper, hop, shoot(enemy), aros={enemy: shoot(jumper)}, dice=[20] * 4)

    assert (battle[jumper].at, battle.needed(enemy)) == (point((10, 10.4)), 15)


@pytest.mark.rule("n3.super-jump")
@pytest.mark.parametrize("name", ["Super-Jump", "Jump"])
@pytest.mark.parametrize(("height", "dice"), [(10, [20]), (8, [])])
def test_only_the_drop_beyond_both_mov_values_hurts(battle, name, height, dice):
    jumper = battle.active((10, 13.5, height), skills=["Super-Jump"])
    battle.reactive((80, 80), facing=NORTH)
    battle.wall((6, 13), (14, 20), height)

    battle.order(jumper, jump(name, (10, 12.4)), dice=dice)

    assert battle[jumper].at[2] == 0
    assert len(battle.rolls(jumper, "Damage 10")) == len(dice)


@pytest.mark.rule("n3.super-jump")
@pytest.mark.parametrize(("name", "level"), [("Jump", 6), ("Super-Jump", 0)])
def test_an_entire_order_jumps_both_mov_values(battle, name, level):
    jumper = battle.active((10, 12, 6), skills=["Super-Jump"])
    battle.reactive((80, 80), facing=NORTH)
    battle.wall((6, 8), (14, 12.6), height=6)
    battle.wall((6, 18.5), (14, 24), height=6)

    battle.order(jumper, jump(name, (10, 19.5, 6)))

    assert battle[jumper].at[2] == inches(level)


@pytest.mark.rule("n3.motorcycle")
def test_a_rider_dodges_badly_has_no_cover_and_stays_upright(battle):
    shooter = battle.active((10, 10))
    biker = battle.reactive((10, 21.5), **BIKER)
    battle.wall((5, 20), (15, 20.3), height=0.9)

    battle.order(shooter, shoot(biker), aros={biker: dodge()}, dice=[14, 20, 20, 20, 1])

    assert (battle.needed(shooter), battle.needed(biker)) == (15, 7)
    assert battle[biker].null
    assert not battle[biker].prone


@pytest.mark.rule("n3.motorcycle")
def test_a_rider_neither_climbs_creeps_nor_jumps_up(battle):
    biker = battle.active((10, 11.9), **BIKER)
    battle.reactive((80, 80), facing=NORTH)
    battle.wall((6, 13), (14, 20), height=2)

    assert not {"Move: Prone", "Climb: up", "Cautious Movement"} & battle.options(biker)
    assert "upwards" in battle.preview(biker, jump("Jump", (10, 15, 2))).refusal


@pytest.mark.rule("n3.motorcycle")
def test_dismounting_leaves_a_marker_that_can_be_mounted_again(battle):
    biker = battle.active((10, 10), **BIKER)
    battle.active((30, 10))
    battle.reactive((80, 80), facing=NORTH)

    def dismount(y):
        return skill("Move: dismounting", path=[point((10, 10)), point((10, y))])

    assert not battle.preview(biker, dismount(13.9 + BIKE_AND_RIDER)).refusal
    assert battle.preview(biker, dismount(14.1 + BIKE_AND_RIDER)).refusal
    assert battle.preview(biker, dismount(11)).refusal
    battle.order(biker, skill("Move: dismounting"))
    assert (battle[biker].profile.mov, battle[biker].profile.s) == ((4, 4), 2)
    assert "Move: Prone" in battle.options(biker)
    (bike,) = [each for each in battle.sitting.table.standing if each.role == "deployable"]
    assert (bike.at, bike.profile.s, bike.profile.w) == (point((10, 10)), 4, 1)

    battle.order(biker, skill("Move: mounting", path=[point((10, 10)), point((10, 18))]))

    assert (battle[biker].profile.s, battle[biker].at) == (4, point((10, 18)))
    assert not battle[bike.id].on_table


@pytest.mark.rule("n3.climb")
def test_a_climb_may_stop_short(battle):
    climber = battle.active((10, 13 - BASE / 2))
    battle.reactive((80, 80), facing=NORTH)
    battle.wall((6, 13), (14, 20), height=6)

    battle.order(climber, skill("Climb: up", distance=2))

    assert (battle[climber].at[2], battle[climber].states) == (inches(2), ("Climbing",))


@pytest.mark.rule("n3.lean-out")
def test_at_a_corner_it_may_lean_over_either_edge(battle):
    sniper = battle.active((6.5, 13.5, 6))
    battle.reactive((7, 12.4), facing=NORTH)
    battle.reactive((5.4, 14.5))
    battle.wall((6, 13), (14, 20), height=6)

    assert len([label for label in battle.options(sniper) if label.startswith("Lean Out")]) == 2
