import pytest

from enfilade_protocol.views import PreferenceView
from tests.games.infinity.battle import NORTH, Battle, move, shoot, skill
from tests.harness.twins import assert_alike, assert_same_story

SNIPER = {"weapons": ["Pistol", "Sniper Rifle"]}


def instruct(battle, piece, leaning, waiting="never"):
    battle.sitting.prefer(1, f"standing-order:{piece}", leaning)
    battle.sitting.set_waiting(1, waiting)


def declared(battle):
    return [each.text for each in battle.sitting.heard("spectator") if "reacts with" in each.text]


@pytest.mark.parametrize(
    ("leaning", "facing", "marker", "aro"),
    [
        ("hold", 270, "", None),
        ("dodge", 270, "", "Dodge"),
        ("dodge", NORTH, "", "Change Facing"),
        ("discover", 270, "Camouflage", "Discover"),
        ("discover", 270, "", None),
        ("best-shot", 270, "", "BS Attack (Combi Rifle)"),
        ("best-shot", 270, "Camouflage", "Delay"),
    ],
)
def test_it_acts_in_the_commit_of_the_enemys_declaration(battle, leaning, facing, marker, aro):
    mover, watcher = battle.active((10, 10), marker=marker), battle.reactive((10, 18), facing)
    instruct(battle, watcher, leaning)

    battle.declare(mover, move((10, 11)))

    assert battle.sitting.deciding == [0]
    assert [aro in text for text in declared(battle)] == ([True] if aro else [])


def test_the_best_shot_waits_for_a_marker_and_takes_the_best_weapon(battle):
    sneak = battle.active((10, 10), marker="Camouflage")
    sniper = battle.reactive((10, 32), **SNIPER)
    instruct(battle, sniper, "best-shot")

    battle.order(sneak, move((10, 11)), shoot(sniper), dice=[20] * 4)

    assert "Sniper Rifle" in declared(battle)[-1]


@pytest.mark.parametrize(("leaning", "shoots"), [("odds-40", True), ("odds-55", False)])
def test_a_hidden_sniper_shoots_only_above_its_odds(battle, leaning, shoots):
    """BS 15 and Damage 15 against ARM 1 wound 54% of the time."""
    mover, sniper = battle.active((10, 10)), battle.reactive((10, 40), hidden=True, **SNIPER)
    instruct(battle, sniper, leaning, "when_possible")

    battle.order(mover, move((10, 11)), dice=[20] * shoots)

    assert battle[sniper].presence == ("model" if shoots else "hidden")


def test_in_an_open_window_it_is_the_default_and_may_be_overruled(battle):
    mover, watcher = battle.active((10, 10)), battle.reactive((10, 18))
    instruct(battle, watcher, "dodge", "always")

    battle.declare(mover, move((10, 11)))

    assert battle.sitting.prompt(1).questions[0].default.startswith("dodge")
    battle.react({watcher: skill("No ARO")})
    assert not declared(battle)


def test_only_its_player_sees_it(battle):
    battle.active((10, 10))
    sniper = battle.reactive((10, 40), hidden=True)
    instruct(battle, sniper, "odds-70")

    assert [(p.piece, p.value) for p in battle.seen_by(1, PreferenceView)] == [(sniper, "odds-70")]
    assert sniper not in [each.piece for each in battle.seen_by(0, PreferenceView)]
    assert not battle.seen_by("spectator", PreferenceView)


@pytest.mark.parametrize("waiting", ["always", "when_possible", "never"])
@pytest.mark.parametrize("twist", [("hold",), ("discover",), ("best-shot", False)])
def test_twins_that_differ_in_orders_that_do_not_fire_look_alike(waiting, twist):
    def play(leaning, hidden=True):
        battle = Battle()
        mover = battle.active((10, 10))
        battle.active((20, 10))
        piece = battle.reactive((60, 80), facing=NORTH)
        if hidden:
            piece = battle.reactive((10, 40), hidden=True, **SNIPER)
        instruct(battle, piece, leaning, waiting)
        battle.order(mover, move((10, 12)), move((10, 14)))
        battle.order(mover, move((12, 14)))
        return battle.sitting

    twins = play("odds-70"), play(*twist)

    assert_alike(*twins, keeper=1)
    assert_same_story(*twins, keeper=1)
