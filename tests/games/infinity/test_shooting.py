import pytest

from enfilade.engine.errors import Refusal
from tests.games.infinity.battle import BASE, NORTH, SOUTH, move, point, shoot, skill

MISSES = [20, 20, 20]


@pytest.mark.rule("n3.weapon-ranges", "n3.distances")
@pytest.mark.parametrize(("gap", "needed"), [(8, 15), (16, 15), (16.1, 9), (32, 9), (32.1, 6)])
def test_range_is_measured_between_base_edges(battle, gap, needed):
    shooter = battle.active((10, 10))
    target = battle.reactive((10, 10 + BASE + gap))

    battle.order(shooter, shoot(target), dice=MISSES)

    assert battle.needed(shooter) == needed


@pytest.mark.rule("n3.weapon-ranges")
def test_a_shot_beyond_maximum_range_fails_without_a_roll(battle):
    shooter = battle.active((10, 10))
    target = battle.reactive((10, 60))

    battle.order(shooter, shoot(target), dice=[])

    assert "out of range" in battle.sitting.heard(1)[-1].text


def test_the_log_tells_a_target_from_its_namesake(battle):
    shooter, target = battle.active((10, 10)), battle.reactive((10, 20))

    battle.order(shooter, shoot(target), dice=MISSES)

    (strike,) = (each for each in battle.sitting.heard("spectator") if each.kind == "strike")
    name, player = battle[shooter].name, battle.sitting.referee.state.record.names[1]
    assert strike.text == f"{name} attacks {player}’s {name}."


@pytest.mark.rule("n3.cover")
def test_touching_scenery_gives_minus_three_to_hit_and_plus_three_arm(battle):
    shooter = battle.active((10, 10))
    target = battle.reactive((10, 20))
    battle.wall((8, 19), (12, 19.5), height=1)

    battle.order(shooter, shoot(target), dice=[11, 13, 20, 10])

    assert battle.needed(shooter) == 12
    assert (battle.saves(target), battle[target].wounds_lost) == (1, 0)


@pytest.mark.rule("n3.cover")
@pytest.mark.parametrize(("near", "height"), [(18, 1), (19, 0.3)])
def test_scenery_that_is_not_touched_or_is_too_low_gives_no_cover(battle, near, height):
    shooter = battle.active((10, 10))
    target = battle.reactive((10, 20))
    battle.wall((8, near), (12, near + 0.5), height)

    battle.order(shooter, shoot(target), dice=MISSES)

    assert battle.needed(shooter) == 15


@pytest.mark.rule("n3.line-of-fire")
def test_line_of_fire_needs_the_front_arc_unless_the_trooper_moves(battle):
    shooter = battle.active((10, 10), facing=SOUTH)
    battle.reactive((10, 20))
    assert battle.barred(shooter) == {"BS Attack": "No enemy is in Line of Fire."}

    battle.declare(shooter, move((10, 9)))
    battle.react()

    assert "BS Attack: Combi Rifle" in battle.options(shooter)


@pytest.mark.rule("n3.line-of-fire")
@pytest.mark.parametrize(("marker", "sees"), [("", False), ("Camouflage", True)])
def test_models_block_line_of_fire_and_markers_do_not(battle, marker, sees):
    shooter = battle.active((10, 10))
    battle.active((10, 15), s=6, marker=marker)
    battle.reactive((10, 20))

    assert ("BS Attack: Combi Rifle" in battle.options(shooter)) == sees


@pytest.mark.rule("n3.bs-attack")
def test_each_side_shoots_at_the_moment_of_the_move_that_suits_it(battle):
    runner = battle.active((10, 10))
    target = battle.reactive((10, 25))

    battle.order(runner, move((10, 6)), shoot(target), aros={target: shoot(runner)}, dice=[20] * 4)

    assert (battle.needed(runner), battle.needed(target)) == (15, 15)


@pytest.mark.rule("n3.bs-attack")
def test_the_shooter_may_pick_another_point_of_its_route(battle):
    runner = battle.active((10, 10))
    target = battle.reactive((10, 25))

    battle.order(runner, move((10, 6)), shoot(target, **{"from": point((10, 6))}), dice=MISSES)

    assert battle.needed(runner) == 9


@pytest.mark.rule("n3.bs-attack")
def test_a_split_burst_must_come_from_one_point(battle):
    runner = battle.active((8, 10))
    left, right = battle.reactive((8, 20)), battle.reactive((12, 20))
    battle.wall((9, 10.6), (11, 22))
    battle.declare(runner, move((12, 10)))
    battle.react()

    with pytest.raises(Refusal, match="one point"):
        battle.declare(runner, shoot({left: 2, right: 1}))


@pytest.mark.rule("n3.bs-attack", "n3.aro")
def test_an_aro_has_burst_one(battle):
    runner = battle.active((10, 10))
    guard = battle.reactive((10, 20))
    battle.declare(runner, skill("Idle"))

    with pytest.raises(Refusal, match="from 1 to 1"):
        battle.react({guard: shoot({runner: 2})})


@pytest.mark.rule("n3.mimetism")
def test_the_preview_names_each_mod_and_equals_the_ruling(battle):
    shooter = battle.active((10, 10))
    target = battle.reactive((10, 20), skills=["Mimetism"], facing=NORTH)
    battle.wall((8, 19), (12, 19.5), height=1)
    (forecast,) = battle.preview(shooter, shoot(target)).forecasts

    battle.order(shooter, shoot(target), dice=MISSES)

    assert [term.label for term in forecast.terms] == [
        "BS",
        "Range 9″",
        "Partial Cover",
        "Mimetism",
    ]
    assert forecast.terms == battle.rolls(shooter)[0].terms
    assert battle.needed(shooter) == 9
