import pytest

from enfilade.games.star_breach.table import Phase
from enfilade.geometry import INCH, gap
from tests.games.star_breach.skirmish import B2, B3, A, B, Skirmish, block, model, point
from tests.harness.sitting import choose

ASSAULT, FIGHT_ON = choose("Assault", A), choose("Fight on", A)
WON_BY_ONE = [4, 4, 4, 3]


def apart(table):
    return round(gap(table[A].body, table[B].body) / INCH, 1)


@pytest.mark.rule("sb.close-combat")
def test_the_rulebook_s_combat_adds_the_weapon_to_the_margin():
    table = Skirmish([model((10, 10), "Power Gauntlet", i=2)], [model((10, 18), a=3)])
    table.play(ASSAULT, choose("Push back", A), dice=[5, 5, 3, 3])
    assert (table[B].health, apart(table)) == (3, 2)
    assert table[B].at[1] > point(10, 19.9)[1]


@pytest.mark.rule("sb.close-combat")
def test_the_loser_fights_the_next_round_at_minus_two_and_the_third_is_the_last():
    table = Skirmish([model((10, 10))], [model((10, 18), a=9)])
    table.play(ASSAULT, FIGHT_ON, FIGHT_ON, dice=WON_BY_ONE * 3)

    assert [table.terms(roll) for roll in (1, 3, 5)] == [{}, *[{"Lost the last round": -2}] * 2]
    assert table.options() == ["Push back", "Step out"]
    assert apart(table.play(choose("Step out", A))) == 2


@pytest.mark.rule("sb.close-combat")
@pytest.mark.parametrize("scenery", [[], [block(5, 18.51, 15, 19, 3)]])
def test_a_tie_leaves_a_two_inch_gap_even_against_a_wall(scenery):
    table = Skirmish([model((10, 10))], [model((10, 18))], scenery=scenery)
    assert apart(table.play(ASSAULT, dice=[3, 3, 3, 3])) == 2


@pytest.mark.rule("sb.area-weapons", "sb.close-combat")
def test_a_fighter_chooses_among_real_alternatives_and_never_an_area_weapon():
    fighter = model((10, 10), "Flamethrower", "Bolt Rifle", "Bolt Pistol")
    assert Skirmish([fighter], [model((10, 18))]).play(ASSAULT).options() == [
        "Bolt Pistol",
        "Bolt Rifle",
    ]


@pytest.mark.rule("sb.assault-response")
def test_an_unordered_target_may_fire_at_the_assailant_where_it_starts():
    table = Skirmish([model((10, 10), health=4)], [model((10, 20), "Bolt Pistol", order=None)])
    table.play(ASSAULT, choose("Fire: Bolt Pistol", B), dice=[6, 6, 1, 1])
    assert table.terms(0) == {"Answering an Assault": -2}
    assert (table[A].alive, table[B].unspent) == (False, 0)


@pytest.mark.rule("sb.high-ground")
@pytest.mark.parametrize(("height", "allowed"), [(2, True), (3, False)])
def test_a_target_three_inches_up_cannot_be_assaulted(height, allowed):
    target, tower = model((10, 13.2, height)), block(8, 12, 12, 16, height)
    table = Skirmish([model((10, 8))], [target], scenery=[tower])
    assert ("Assault" in table.options(A)) == allowed


@pytest.mark.rule("sb.action.assault")
def test_the_assault_action_is_not_doubled_and_only_an_actor_may_answer_it():
    alpha = model((10, 10), role="alpha")
    targets = [
        model((10, 15.5), "Bolt Pistol"),
        model((15.5, 10), "Bolt Pistol", role="specialist"),
    ]

    def start():
        return Skirmish([alpha], [*targets, model((10, 2))], phase=Phase.SPECIAL)

    assert start().refusal(choose("Assault", A, target=[B3]))
    assert start().play(choose("Assault", A, target=[B2])).title == "Fire at an assailant"
    assert "won" in start().play(choose("Assault", A, target=[B]), dice=[6, 4, 4, 4]).title


@pytest.mark.rule("sb.warband.death-before-dishonor", "sb.skill.fighting-instinct-1")
def test_the_coven_shrug_off_a_lost_round_and_are_honoured_for_a_kill():
    coven = model((10, 18), rules=["Death Before Dishonor", "Fighting Instinct 1"], a=9)
    table = Skirmish([model((10, 10), h=4)], [coven])
    table.play(ASSAULT, FIGHT_ON, dice=[6, 6, 1, 1, 1, 1, 6, 6])
    assert table.terms(3) == {"Fighting Instinct 1": 1}
    assert table.stats(B).initiative == 4
