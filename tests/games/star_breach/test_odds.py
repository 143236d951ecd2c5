"""A preview's odds, against sums done by hand and against the rules themselves."""

from itertools import product

import pytest

from tests.games.star_breach.enlistment import ASSAULT, FIRE, RIFLEMAN, bearing
from tests.games.star_breach.seance import cast, psychic
from tests.games.star_breach.skirmish import A2, A, B, Skirmish, model, point
from tests.harness.sitting import choose

CARBINE = choose("Fire: Pulse Carbine", A)


def by_at_least(margin):
    """The chance that 2D6 beats 2D6 by so much."""
    throws = product(range(1, 7), repeat=4)
    return sum(a + b - c - d >= margin for a, b, c, d in throws) / 6**4


def odds(table, choice, *, wanted=True):
    return {
        each.label: each.chance for each in table.preview(0, choice).odds if each.wanted == wanted
    }


def test_a_shot_hits_wounds_and_kills_by_growing_margins():
    table = Skirmish([RIFLEMAN], [model((10, 30), a=5, health=4)])
    margins = {"B1 is hit": 1, "B1 is wounded": 3, "B1 is eliminated": 6}
    assert odds(table, FIRE) == pytest.approx(
        {fate: by_at_least(by) for fate, by in margins.items()}
    )


def test_the_rolls_of_both_a_mech_s_weapons_add_up():
    table = Skirmish([model((10, 10), "Lightning Cannon", rules=["Mech"])], [model((10, 30))])
    hit = by_at_least(1)
    at_most_one = (1 - hit) ** 4 + 4 * hit * (1 - hit) ** 3
    chances = odds(table, choose("Fire: Lightning Cannon twice", A))
    assert chances["B1 is eliminated"] == pytest.approx(1 - at_most_one)


def test_harm_to_a_friend_in_the_area_is_not_wanted():
    table = Skirmish([RIFLEMAN, model((12, 29))], [model((10, 30))])
    volley = choose("Cover Fire: Bolt Rifle", A, aim=point(10, 29))
    assert table.preview(0, volley).touched == tuple(table.handle(0, [A2, B]))
    feared = odds(table, volley, wanted=False)
    assert feared["A2 is hit and forced Down"] == pytest.approx(by_at_least(3))


@pytest.mark.parametrize("rule", ["Ancient Decay", "Unnatural Armor", "Armoured Shell"])
def test_the_odds_of_a_kill_follow_what_the_first_roll_really_leaves(rule):
    def start():
        return Skirmish([bearing(weapon="Pulse Carbine")], [model((10, 25), rules=[rule], h=5)])

    def second_roll_kills(first_margin):
        high = 2 + first_margin
        dice = [high // 2, high - high // 2, 1, 1, 1, 1, 6, 6]
        table = start().play(CARBINE, dice=dice[: 4 if lethal(5, 2) <= first_margin else 8])
        return by_at_least(lethal(table[B].health, table.stats(B).armour)) if table[B].alive else 1

    def lethal(health, armour):
        return (2 * health - 1 if rule == "Armoured Shell" else health) + armour - 2

    kill = (1 - by_at_least(1)) * by_at_least(lethal(5, 2)) + by_at_least(lethal(5, 2))
    for margin in range(1, lethal(5, 2)):
        kill += (by_at_least(margin) - by_at_least(margin + 1)) * second_roll_kills(margin)
    assert odds(start(), CARBINE)["B1 is eliminated"] == pytest.approx(kill)


@pytest.mark.parametrize(
    ("saves", "share"),
    [
        ({"rules": ["Second Chance"]}, 1 / 2),
        ({"relics": ["Stolen Sunstone"]}, 2 / 3),
        ({"rules": ["Second Chance"], "relics": ["Stolen Sunstone"]}, 1 / 3),
        ({"relics": ["Opal Sunstone"]}, 1),
    ],
)
def test_saving_rolls_count_unless_they_are_a_player_s_choice(saves, share):
    table = Skirmish([RIFLEMAN], [model((10, 30), kind="Looper", health=1, **saves)])
    assert odds(table, FIRE)["B1 is eliminated"] == pytest.approx(by_at_least(1) * share)


def test_a_toll_is_certain():
    table = Skirmish([bearing("Sub-Gamma Gun Cell", weapon="Beam Rifle")], [model((10, 30), h=1)])
    assert odds(table, choose("Fire: Beam Rifle", A)) == {"B1 is wounded": 1, "B1 is eliminated": 1}


def test_an_assault_shows_what_its_first_round_may_do_to_each():
    table = Skirmish([model((10, 10), "Power Gauntlet", health=5)], [model((10, 14))])
    assert odds(table, ASSAULT) == pytest.approx(
        {
            "A1 wins the first round": by_at_least(0),
            "B1 is wounded": by_at_least(0),
            "B1 is eliminated": by_at_least(5),
        }
    )
    assert odds(table, ASSAULT, wanted=False) == pytest.approx(
        {"A1 is wounded": by_at_least(4), "A1 is eliminated": by_at_least(8)}
    )


def test_a_cast_shows_its_chance_its_wounds_and_the_price_of_failure():
    table = Skirmish([psychic("Decay", "Wither", health=1)], [model((10, 20), health=3)])
    for ability, chance in ("Decay", 26 / 36), ("Wither", 21 / 36):
        fates = f"{ability} is cast", "B1 is wounded", "B1 is eliminated"
        assert odds(table, cast(ability)) == pytest.approx(dict.fromkeys(fates, chance))
        assert odds(table, cast(ability), wanted=False)["A1 is eliminated"] == pytest.approx(
            1 - chance
        )


def test_luck_sets_each_side_s_wounds_against_the_average():
    table = Skirmish([RIFLEMAN, model((10, 26))], [model((10, 30), a=3, health=2), model((40, 40))])
    table.play(FIRE, choose("Assault", A2), dice=[1, 1, 6, 6, 1, 1, 6, 6])
    shot, blow = by_at_least(2) + by_at_least(3), by_at_least(2) + by_at_least(3)
    ours, theirs = (each.luck for each in table.table.warbands)
    assert (ours.wounds, ours.expected) == (0, pytest.approx(1000 * (shot + blow), abs=1))
    assert theirs.wounds == 6


def test_the_result_tells_each_side_its_luck():
    table = Skirmish([RIFLEMAN], [model((10, 30), health=1)]).play(FIRE, dice=[6, 6, 1, 1])
    assert [score.notes for score in table.record.result.scores] == [
        ("Wounds done: 1, where average dice do 0.4.",),
        (),
    ]
