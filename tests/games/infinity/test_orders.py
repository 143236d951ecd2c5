import pytest

from enfilade.engine.errors import Refusal
from enfilade.geometry import touching
from enfilade_protocol.views import MarksView
from tests.games.infinity.battle import NORTH, SOUTH, dodge, move, point, shoot, skill
from tests.harness.sitting import choose


@pytest.mark.rule("n3.move")
def test_the_second_move_uses_the_second_mov_value(battle):
    runner = battle.active((10, 10), mov=(4, 2))
    battle.reactive((60, 60), facing=NORTH)
    with pytest.raises(Refusal, match="longer than the 4″"):
        battle.declare(runner, move((10, 14.2)))
    battle.declare(runner, move((10, 14)))
    battle.react()
    with pytest.raises(Refusal, match="longer than the 2″"):
        battle.declare(runner, move((10, 17)))

    battle.declare(runner, move((10, 16), facing=0))

    assert (battle[runner].at, battle[runner].facing) == (point((10, 16)), 0)


@pytest.mark.rule("n3.move")
def test_a_trooper_that_peeks_and_is_shot_falls_where_its_move_ends(battle):
    angus = battle.active((10, 10))
    ortega = battle.reactive((12, 22))
    battle.wall((6, 10.5), (11.2, 11))

    battle.order(
        angus,
        move((11.2, 10), (10, 10)),
        shoot(ortega),
        aros={ortega: shoot(angus)},
        dice=[5, 20, 20, 20, 1],
    )

    assert battle.needed(ortega) == 12
    assert (battle[angus].null, battle[angus].at) == (True, point((10, 10)))


@pytest.mark.rule("n3.move")
def test_a_move_crosses_allies_and_low_walls_but_cannot_brush_past_an_enemy(battle):
    runner = battle.active((10, 10))
    battle.active((10, 11.2))
    battle.reactive((12, 10.98))
    battle.wall((9, 12.2), (11, 12.5), height=1)

    assert battle.preview(runner, move((10, 14))).refusal is None
    assert battle.preview(runner, move((14, 10))).refusal


def test_a_route_aimed_at_an_enemy_ends_in_base_contact(battle):
    runner = battle.active((10, 10))
    enemy = battle.reactive((10, 14))
    option, prompt = f"move:{runner}", battle.sitting.prompt(0).id

    route = battle.sitting.referee.route(0, prompt, 0, option, "path", [battle[enemy].at])
    battle.sitting.answer(0, choose("Move", runner, path=route.path))

    assert touching(battle[runner].body, battle[enemy].body)


@pytest.mark.rule("n3.order-structure", "n3.idle")
def test_only_a_short_movement_skill_may_follow_a_short_skill(battle):
    shooter = battle.active((10, 10))
    target = battle.reactive((10, 20))

    battle.declare(shooter, shoot(target))
    battle.react({target: shoot(shooter)})

    assert battle.options(shooter) == {"Move", "Move: Prone", "Idle"}


@pytest.mark.rule("n3.order-sequence", "n3.aro")
def test_the_second_window_is_only_for_those_who_had_no_aro_in_the_first(battle):
    runner = battle.active((10, 10))
    early, late = battle.reactive((4, 24)), battle.reactive((17, 24))
    battle.wall((11, 12), (15, 22))

    battle.declare(runner, move((12, 10)))
    assert (bool(battle.options(early)), bool(battle.options(late))) == (True, False)
    battle.react()
    battle.declare(runner, move((16, 10)))

    assert (bool(battle.options(early)), bool(battle.options(late))) == (False, True)


@pytest.mark.rule("n3.aro")
def test_an_aro_may_target_only_the_activated_trooper(battle):
    runner, bystander = battle.active((10, 10)), battle.active((14, 10))
    guard = battle.reactive((10, 20))
    battle.declare(runner, skill("Idle"))

    with pytest.raises(Refusal, match="not one of those offered"):
        battle.react({guard: shoot(bystander)})


@pytest.mark.parametrize("reactors", [1, 5])
@pytest.mark.parametrize("accept", [True, False])
def test_accepting_or_declining_closes_the_window(battle, reactors, accept):
    runner = battle.active((10, 10))
    guards = [battle.reactive((4 + 3 * n, 20)) for n in range(reactors)]
    aros = {guard: shoot(runner) for guard in guards} if accept else {}

    battle.order(runner, move((10, 11)), aros=aros, dice=[20] * len(aros))

    assert battle.sitting.prompt(0).title == "Spend an Order"


def test_declarations_are_drawn_until_they_are_resolved(battle):
    runner = battle.active((10, 10))
    guard = battle.reactive((10, 20))
    battle.declare(runner, move((10, 12)))
    battle.react({guard: shoot(runner)})
    assert [mark.style for mark in battle.seen_by(1, MarksView)[0].marks] == ["path", "fire"]

    battle.sitting.script(20)
    battle.declare(runner, skill("Idle"))

    assert battle.seen_by(1, MarksView)[0].marks == ()


@pytest.mark.rule("n3.zone-of-control")
@pytest.mark.parametrize(
    ("y", "options"), [(11.1, {"Change Facing", "Reset", "No ARO"}), (10.9, set())]
)
def test_an_unseen_enemy_within_eight_inches_allows_no_attack(battle, y, options):
    runner = battle.active((10, 8))
    guard = battle.reactive((10, 20), facing=NORTH)

    battle.declare(runner, move((10, y)))

    assert battle.options(guard) == options


@pytest.mark.rule("n3.change-facing")
def test_change_facing_dodges_at_ph_minus_three_and_turns_the_trooper(battle):
    runner = battle.active((10, 12))
    guard = battle.reactive((10, 20), facing=NORTH)

    aros = {guard: skill("Change Facing")}
    battle.order(runner, move((10, 14)), shoot(guard), aros=aros, dice=[6, 5, 20, 20])

    assert (battle.needed(guard), battle.saves(guard), battle[guard].facing) == (7, 0, SOUTH)


@pytest.mark.rule("n3.change-facing", "n3.stealth", "n3.surprise-shot")
def test_a_tag_changing_facing_against_a_surprise_shot_rolls_ph_minus_twelve(battle):
    spektr = battle.active((10, 12), marker="TO Camouflage")
    raicho = battle.reactive((10, 20), facing=NORTH, type="TAG", ph=17)
    battle.declare(spektr, move((10, 14)))
    assert battle.options(raicho) == set()
    battle.react()
    battle.declare(spektr, shoot(raicho))

    battle.sitting.script(20, 20, 20, 20)
    battle.react({raicho: skill("Change Facing")})

    assert battle.needed(raicho) == 5


@pytest.mark.rule("n3.dodge")
def test_one_dodge_is_compared_with_every_attack(battle):
    runner = battle.active((10, 10))
    guards = [battle.reactive((5 + 3 * n, 20), bs=11) for n in range(4)]

    aros = {guard: shoot(runner) for guard in guards}
    battle.order(runner, move((10, 11)), dodge(), aros=aros, dice=[3, 5, 17, 12, 9, 20])

    assert battle.saves(runner) == 1


@pytest.mark.rule("n3.dodge")
@pytest.mark.parametrize(("dice", "ends"), [([8], (12, 20)), ([4, 20], (10, 20))])
def test_a_dodge_in_aro_moves_two_inches_only_if_it_wins(battle, dice, ends):
    shooter = battle.active((10, 10))
    target = battle.reactive((10, 20))

    battle.order(shooter, shoot(target), aros={target: dodge((12, 20))}, dice=[6, 20, 20, *dice])

    assert battle[target].at == point(ends)
