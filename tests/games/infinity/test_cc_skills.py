from dataclasses import replace

import pytest

from tests.games.infinity.battle import BASE, NORTH, dodge, point, skill, strike

ASSAULT = "Assault: Knife"


@pytest.mark.rule("n3.assault")
def test_an_assault_covers_both_mov_values_and_strikes_at_minus_three(battle):
    charger = battle.active((10, 10), skills=["Assault"])
    target = battle.reactive((10, 17.5 + BASE))

    battle.order(charger, skill(ASSAULT), aros={target: strike(charger)}, dice=[9, 8, 1])

    assert (battle.needed(charger), battle.needed(target)) == (10, 13)
    assert battle[target].null


@pytest.mark.rule("n3.assault")
@pytest.mark.parametrize(("y", "facing"), [(18.5 + BASE, NORTH), (15, 270)])
def test_an_assault_needs_a_target_in_reach_and_in_sight(battle, y, facing):
    charger = battle.active((10, 10), facing, skills=["Assault"])
    battle.reactive((10, y))

    assert ASSAULT not in battle.options(charger)


@pytest.mark.rule("n3.assault")
def test_unmeasured_an_assault_that_falls_short_is_only_a_move(battle):
    battle.scenario = replace(battle.scenario, measuring=False)
    charger = battle.active((10, 10), skills=["Assault"])
    battle.reactive((10, 22))

    battle.order(charger, skill(ASSAULT))

    assert battle[charger].at[1] == pytest.approx(point((10, 18))[1], abs=10)
    assert not battle.rolls(charger)


@pytest.mark.rule("n3.berserk")
def test_a_berserk_attack_makes_both_rolls_normal_and_both_are_hit(battle):
    highlander = battle.active((10, 10), skills=["Berserk"])
    nisse = battle.reactive((10, 10 + BASE))

    battle.order(highlander, strike(nisse), aros={nisse: strike(highlander)}, dice=[18, 2, 20, 20])

    assert battle.needed(highlander) == 13 + 6
    assert (battle.saves(highlander), battle.saves(nisse)) == (1, 1)


@pytest.mark.rule("n3.berserk")
def test_a_dodge_does_not_stop_a_berserk_attack(battle):
    highlander = battle.active((10, 10), skills=["Berserk"])
    nisse = battle.reactive((10, 10 + BASE))

    battle.order(highlander, strike(nisse), aros={nisse: dodge()}, dice=[2, 9, 20])

    assert battle.saves(nisse) == 1


@pytest.mark.rule("n3.cc-skills-combine", "n3.berserk")
@pytest.mark.parametrize(
    ("name", "y", "values", "needed"),
    [
        ("CC Attack: Knife", 10, {}, 13 + 6 + 3),
        ("CC Attack: Knife", 10, {"berserk": "restraint"}, 13 + 3),
        (ASSAULT, 15, {}, 13 - 3 + 3),
    ],
)
def test_martial_arts_combines_with_either_mode_of_berserk(battle, name, y, values, needed):
    fighter = battle.active((10, 10), skills=["Berserk", "Martial Arts L3"])
    battle.reactive((10, y + BASE))

    (forecast,) = battle.preview(fighter, skill(name, **values)).forecasts

    assert sum(term.value for term in forecast.terms) == needed


@pytest.mark.rule("n3.dual-wield")
def test_ap_and_exp_together_force_three_rolls_on_half_arm(battle):
    blades = ["AP CC Weapon", "EXP CC Weapon"]
    miyamoto = battle.active((10, 10), skills=["Dual Wield"], weapons=blades)
    guard = battle.reactive((10, 10 + BASE), arm=5, w=2)
    both = strike(guard, " + ".join(blades))

    battle.order(miyamoto, both, aros={guard: strike(miyamoto)}, dice=[12, 3, 20, 20, 20])

    assert battle.saves(guard) == 3
    assert [term.value for term in battle.rolls(guard, "ARM Roll")[0].terms] == [3]
