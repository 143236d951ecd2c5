"""Suppressive Fire and Total Reaction: the two ways to react with more than one die."""

import pytest

from enfilade.engine.errors import Refusal
from tests.games.infinity.battle import BASE, NORTH, dodge, move, shoot, skill
from tests.games.infinity.campaign import Campaign

SUPPRESSING = ("Suppressive Fire",)
SF_HMG = "HMG in SF Mode"


def suppressor(battle, at=(10, 22), **profile):
    return battle.reactive(at, **{"weapons": ["HMG", "Pistol"], "states": SUPPRESSING} | profile)


@pytest.mark.rule("n3.suppressive-fire")
def test_an_hmg_in_suppressive_fire_reacts_with_three_dice_and_gives_minus_three(battle):
    angus, enemy = battle.active((10, 10), weapons=["HMG"]), battle.reactive((10, 22))
    battle.order(angus, skill("Suppressive Fire"))
    battle.end_turn()

    aros = {angus: shoot({enemy: 3}, SF_HMG)}
    battle.order(enemy, move((10, 21)), shoot({angus: 3}), aros=aros, dice=[20] * 6)

    assert (len(battle.rolls(angus)[0].dice), battle.needed(angus)) == (3, 12)
    assert (battle.needed(enemy), battle[angus].states) == (12, SUPPRESSING)


@pytest.mark.rule("n3.suppressive-fire")
@pytest.mark.parametrize(("y", "goal"), [(30, "3 × 9 or less"), (36, "the target is out of range")])
def test_the_sf_mode_has_its_own_ranges(battle, y, goal):
    runner, angus = battle.active((10, 10)), suppressor(battle, (10, y))
    battle.declare(runner, skill("Idle"))

    assert "BS Attack: HMG" not in battle.options(angus)
    assert battle.preview(angus, shoot({runner: 3}, SF_HMG)).forecasts[0].goal == goal


@pytest.mark.rule("n3.suppressive-fire")
def test_only_a_weapon_with_the_trait_may_suppress(battle):
    sniper = battle.active((10, 10), weapons=["Sniper Rifle"])
    battle.reactive((10, 40))

    assert "Suppressive Fire" not in battle.options(sniper)


@pytest.mark.rule("n3.suppressive-fire")
@pytest.mark.parametrize("aro", [lambda _: dodge(), lambda enemy: shoot(enemy, "Pistol")])
def test_any_other_aro_ends_it_and_gives_no_mod(battle, aro):
    shooter, angus = battle.active((10, 10)), suppressor(battle)

    battle.order(shooter, shoot(angus), aros={angus: aro(shooter)}, dice=[20] * 4)

    assert (battle[angus].states, battle.needed(shooter)) == ((), 15)


@pytest.mark.rule("n3.suppressive-fire")
@pytest.mark.parametrize("cause", ["order", "engaged", "blinded", "unconscious", "leaderless"])
def test_what_else_ends_suppressive_fire(battle, cause):
    enemy = battle.active((10, 18), weapons=["Combi Rifle", "Flash Pulse"])
    angus, lieutenant = suppressor(battle), battle.reactive((20, 22), leads=True)

    if cause == "order":
        battle.end_turn()
        assert battle[angus].states == SUPPRESSING
        battle.order(angus, skill("Idle"))
    elif cause == "engaged":
        battle.order(enemy, move((10, 22 - BASE)))
    elif cause == "blinded":
        battle.order(enemy, shoot({angus: 1}, "Flash Pulse"), dice=[1, 1])
    else:
        battle.order(
            enemy, shoot({angus if cause == "unconscious" else lieutenant: 1}), dice=[1, 1]
        )
        battle.end_turn()

    assert "Suppressive Fire" not in battle[angus].states


@pytest.mark.rule("n3.suppressive-fire", "n3.zero-visibility")
def test_returning_suppressive_fire_through_smoke_is_three_dice_at_minus_six(battle):
    intruder, angus = battle.active((10, 10), skills=["Multispectral Visor L2"]), suppressor(battle)
    battle.zone((5, 15), (15, 17), "Zero Visibility Zone")

    aros = {angus: shoot({intruder: 3}, SF_HMG)}
    battle.order(intruder, shoot(angus), aros=aros, dice=[20] * 6)

    assert (len(battle.rolls(angus)[0].dice), battle.needed(angus)) == (3, 6)


@pytest.mark.rule("n3.total-reaction")
def test_total_reaction_answers_three_dice_with_four(battle):
    angus = battle.active((10, 10))
    battle.active((60, 60), facing=NORTH)
    remote = battle.reactive(
        (10, 30), type="REM", bs=11, weapons=["HMG"], skills=["Total Reaction"]
    )

    aros = {remote: shoot({angus: 4}, "HMG")}
    battle.order(angus, shoot(remote), aros=aros, dice=[3, 17, 8, 2, 14, 13, 20, 20])

    assert (battle.needed(angus), battle.needed(remote)) == (9, 14)
    assert (battle[angus].wounds_lost, battle.saves(angus)) == (1, 1)


@pytest.mark.rule("n3.suppressive-fire", "n3.coordinated-orders")
def test_against_a_coordinated_order_it_meets_one_enemy_and_only_that_one_takes_the_mod():
    battle = Campaign()
    battle.tokens(0, 1)
    team, angus = [battle.active((x, 10)) for x in (7, 10, 13)], suppressor(battle)
    battle.take("Coordinated Order: Group 1, Regular", spearhead=team[:1], others=team[1:])
    for piece in team:
        battle.declare(piece, move())
    with pytest.raises(Refusal, match="one target"):
        battle.react({angus: shoot({team[0]: 2, team[1]: 1}, SF_HMG)})
    battle.react({angus: shoot({team[1]: 3}, SF_HMG)})
    for piece in team:
        battle.declare(piece, skill("BS Attack: Combi Rifle"))

    battle.sitting.script(*[20] * 7)
    battle.react()

    assert [battle.needed(piece) for piece in team] == [15, 12, 15]
