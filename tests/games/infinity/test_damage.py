import pytest

from enfilade_protocol.views import CardView
from tests.games.infinity.battle import NORTH, SOUTH, shoot, skill


@pytest.mark.rule("n3.damage", "n3.state.dead")
@pytest.mark.parametrize(
    ("saves", "null", "presence"),
    [([14, 13], False, "model"), ([18, 9], True, "model"), ([12, 9], True, "dead")],
)
def test_each_arm_roll_that_does_not_beat_the_damage_costs_a_wound(battle, saves, null, presence):
    angus = battle.active((10, 10))
    ortega = battle.reactive((10, 20))

    battle.order(angus, shoot(ortega), dice=[1, 2, 20, *saves])

    assert (battle[ortega].null, battle[ortega].presence) == (null, presence)


@pytest.mark.rule("n3.state.unconscious")
def test_the_unconscious_lie_prone_without_aro_order_or_automatic_skills(battle):
    shooter = battle.active((10, 10))
    battle.reactive((30, 40), facing=NORTH)
    victim = battle.reactive((10, 20), skills=["Mimetism"])
    battle.order(shooter, shoot(victim), dice=[12, 20, 20])

    battle.declare(shooter, shoot(victim))
    assert battle.sitting.prompt(1).questions == ()
    battle.react()
    battle.sitting.script(20, 20, 20)
    battle.declare(shooter, skill("Idle"))
    battle.end_turn()

    assert battle[victim].prone
    assert battle.needed(shooter) == 15
    assert battle.orders(1) == ["Lieutenant", "Regular"]
    assert battle.options(victim) == set()


@pytest.mark.rule("n3.ammo.ap")
def test_ap_halves_arm_rounding_up_but_not_cover(battle):
    shooter = battle.active((10, 10), weapons=["AP Rifle"])
    target = battle.reactive((10, 20), arm=5)
    battle.wall((8, 19), (12, 19.5), height=1)

    battle.order(shooter, shoot(target, "AP Rifle"), dice=[1, 20, 20, 8])

    assert battle.rolls(target)[0].goal == "8 or more"


@pytest.mark.rule("n3.ammo.shock")
@pytest.mark.parametrize(
    ("profile", "presence"), [({}, "dead"), ({"w": 2}, "model"), ({"type": "REM"}, "model")]
)
def test_shock_kills_only_the_living_with_one_wound(battle, profile, presence):
    sniper = battle.active((10, 10), weapons=["Sniper Rifle"])
    target = battle.reactive((10, 30), **profile)

    battle.order(sniper, shoot({target: 1}, "Sniper Rifle"), dice=[1, 1])

    assert battle[target].presence == presence


@pytest.mark.rule("n3.private-information")
def test_a_casualty_s_cost_and_command_become_open_only_when_it_is_dead(battle):
    shooter = battle.active((10, 10))
    victim = battle.reactive((10, 20), cost=37, name="Victim")
    battle.reactive((40, 40), facing=NORTH)

    def known():
        card = next(each for each in battle.seen_by(0, CardView) if "Victim" in each.title)
        piece = next(each for each in battle.seen_by(0) if "Victim" in each.name)
        return {stat.value for stat in card.stats} | {badge.label for badge in piece.badges}

    battle.order(shooter, shoot(victim), dice=[15, 20, 20])
    assert not {"37", "Lieutenant"} & known()
    battle.order(shooter, shoot(victim), dice=[15, 20, 20])
    assert {"37", "Lieutenant"} <= known()


@pytest.mark.rule("n3.introductory-game")
def test_the_introductory_game_has_its_own_ranges_and_removes_the_wounded(lesson):
    shooter = lesson.active((10, 10), weapons=["Training Rifle"])
    target = lesson.reactive((10, 30))

    lesson.order(shooter, shoot(target, "Training Rifle"), dice=[12, 20, 20])

    assert lesson.needed(shooter) == 12
    assert lesson[target].presence == "dead"
    assert lesson.sitting.record.result.winners == (0,)


@pytest.mark.rule("n3.introductory-game")
def test_a_survivor_of_a_shot_in_the_back_turns_round_and_the_turn_ends_itself(lesson):
    shooter = lesson.active((10, 10))
    target = lesson.reactive((10, 15), facing=NORTH)

    lesson.declare(shooter, shoot(target))
    assert lesson.sitting.deciding == [0]
    lesson.sitting.script(20, 20, 20)
    lesson.declare(shooter, skill("Idle"))

    assert lesson[target].facing == SOUTH
    assert lesson.orders(1) == ["Regular"]
