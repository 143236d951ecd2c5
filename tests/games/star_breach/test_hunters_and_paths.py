import pytest

from enfilade.engine.errors import Refusal
from enfilade.games.star_breach.rosters import muster
from enfilade.games.star_breach.table import Phase
from tests.games.star_breach.enlistment import FIRE, RIFLEMAN
from tests.games.star_breach.seance import (
    cast,
    fielded,
    gifted,
    healths,
    profile_of,
    psychic,
    until_turn,
)
from tests.games.star_breach.skirmish import A2, A3, A4, B2, B3, MISS, A, B, Skirmish, model, point
from tests.harness.sitting import choose

FOE = model((10, 20))
DECAY = cast("Decay")


def hunter(*weapons, **more):
    return gifted(
        model((10, 10), *weapons, rules=["Prize Fighters"], role="alpha", **more), order_dice=3
    )


def roster(warband, *soldiers):
    return muster({"name": "Band", "warband": warband, "soldiers": list(soldiers)}, 120)


@pytest.mark.rule("sb.warband.hunting-party", "sb.warband.prize-fighters")
def test_hunters_are_all_paid_alphas_with_three_dice():
    varia = {"soldier": "Varia", "secondary": "Line Gun"}
    profiles = roster("hunters", varia, varia, varia).profiles
    assert {(each.cost, each.bounty, each.order_dice) for each in profiles} == {(40, 55, 3)}
    with pytest.raises(Refusal, match="160 credits"):
        roster("hunters", varia, varia, varia, varia)


@pytest.mark.rule("sb.warband.prize-fighters")
def test_a_hunter_takes_three_different_orders_and_still_acts():
    table = Skirmish([hunter("Bolt Rifle")], [FOE]).play(choose("Run", A), FIRE, dice=MISS)
    assert table.options(A) == ["Cover Fire: Bolt Rifle", "Advance", "Down"]
    table.play(choose("Down", A), choose("Down", A2))
    assert "Focus Fire: Bolt Rifle" in table.options(A)


@pytest.mark.rule("sb.warband.prize-fighters")
def test_a_hunter_with_no_order_left_open_stands_idle():
    table = Skirmish([hunter(m=0)], [FOE]).play(choose("Down", A), choose("Advance", A))
    assert table.play(choose("Stand idle", A))[A].unspent == 0


@pytest.mark.rule("sb.relic.self-destructing-gauntlet")
def test_a_gauntlet_explodes_among_friend_and_foe():
    foes = [
        model((10, 16), relics=["Self-Destructing Gauntlet"], health=1),
        model((14, 16)),
        model((10, 23.2)),
    ]
    assert healths(Skirmish([RIFLEMAN], foes).play(FIRE, dice=[6, 6, 1, 1]), A, B2, B3) == [5, 5, 8]


@pytest.mark.rule("sb.warband.light-of-the-path")
def test_the_light_of_the_path_orders_three_dice_once_a_turn():
    knight = model((10, 20), rules=["Light of the Path"], role="alpha", order=None)
    table = Skirmish(
        [RIFLEMAN, model((14, 10)), model((16, 10))], [knight, model((14, 20), order=None)]
    )
    table.play(choose("Down", A), choose("Draw three"), choose("seats-0-1-0"), draws=[1, 1, 2])
    assert table.table.hand == (0, 1, 0)
    table.play(choose("Down", A2), choose("Down", B), choose("Down", A3))
    assert table.title == "Give an order to A4"


@pytest.mark.rule("sb.warband.light-of-the-path")
def test_the_light_of_the_path_needs_the_alpha():
    table = Skirmish([RIFLEMAN], [model((10, 20), rules=["Light of the Path"], order=None)])
    assert table.play(choose("Down", A)).title == "Give an order to A2"


@pytest.mark.rule("sb.warband.the-art-of-war")
def test_the_art_of_war_gives_any_four_soldiers_an_action():
    side = [model((x, 10), rules=["The Art of War"]) for x in range(10, 20, 2)]
    table = Skirmish(side, [FOE], phase=Phase.SPECIAL)
    assert table.play(*(choose("Ambush", each) for each in (A, A2, A3, A4))).table.turn == 3


@pytest.mark.rule("sb.warband.peacetime-wartime-selector")
@pytest.mark.parametrize(
    ("time", "follower", "barred", "stats"),
    [
        ("Peacetime", "Disciple", "Trooper", (7, 7, 2)),
        ("Wartime", "Trooper", "Disciple", (7, 6, 4)),
    ],
)
def test_the_path_fields_a_peacetime_or_a_wartime_list(time, follower, barred, stats):
    knight = {"soldier": "Knight of the Path", "primary": "Power Saber", "variant": time}
    profile = roster("path", knight, {"soldier": follower}).profiles[0]
    assert profile_of(Skirmish([(point(10, 10), profile, {})], [FOE]), A) == stats
    with pytest.raises(Refusal, match=f"A {barred} serves only"):
        roster("path", knight, {"soldier": barred})


@pytest.mark.rule("sb.relic.ancient-familiar")
@pytest.mark.parametrize(
    ("x", "role", "offered"),
    [(13.9, "soldier", True), (14.2, "soldier", False), (12, "specialist", False)],
)
def test_a_familiar_lets_nearby_soldiers_reroll(x, role, offered):
    side = [model((10, 10), health=1, role=role), model((x, 10), relics=["Ancient Familiar"])]
    table = Skirmish(side, [FOE]).play(choose("Mend", A), dice=[1])
    assert (table.title == "Ancient Familiar") == offered
    assert not offered or table.play(choose("Reroll"), dice=[5])[A].health == 6


@pytest.mark.rule("sb.relic.ancient-familiar")
def test_the_familiars_of_two_allies_give_one_reroll_between_them():
    own, allied = ([model((x, 10), relics=["Ancient Familiar"], health=1)] for x in (10, 12))
    table = Skirmish(own, [FOE], allied, [model((40, 40))], scenario="battle-2v2")
    table.play(choose("Mend", A), choose("Reroll"), dice=[1, 2])
    assert (table[A].health, table.title) == (3, "Give an order to A2")


@pytest.mark.rule("sb.relic.stone-of-alignment")
def test_a_stone_of_alignment_rerolls_one_failed_cast():
    table = Skirmish([psychic("Decay", relics=["Stone of Alignment"])], [FOE])
    assert healths(
        table.play(DECAY, choose("Use Stone of Alignment"), dice=[1, 1, 6, 6]), A, B
    ) == [8, 5]
    assert until_turn(table, 3).play(DECAY, dice=[1, 1])[A].health == 7


@pytest.mark.rule("sb.relic.twig-of-healing")
def test_a_twig_of_healing_mends_friend_and_foe_once():
    side = [model((10, 10), relics=["Twig of Healing"], health=1), model((17.2, 10), health=1)]
    table = Skirmish(side, [model((10, 16), health=1)]).play(choose("Mend: Twig of Healing", A))
    assert healths(table, A, A2, B) == [5, 1, 5]
    assert "Mend: Twig of Healing" not in until_turn(table, 3).options(A)


@pytest.mark.rule("sb.relic.concealing-cloak")
def test_a_concealing_cloak_makes_down_worth_three():
    table = Skirmish([RIFLEMAN], [model((10, 20), relics=["Concealing Cloak"], down=True)])
    assert table.forecast(FIRE, 1) == {"Down": 3}


@pytest.mark.rule("sb.warband.shadow-of-the-path")
def test_the_shadow_of_the_path_plays_three_dice_last_in_its_own_order():
    foes = [model((x, 20), rules=["Shadow of the Path"]) for x in (10, 14)]
    table = Skirmish([RIFLEMAN], foes).play(choose("Down", A), choose("Down", A2), draws=[1, 2, 2])
    assert (table.table.turn, table.table.aside[0].dice) == (3, (0, 1, 1))
    table.play(choose("Down", A))
    assert table.deciding == [1]
    assert table.play(choose("seats-1-0-1")).table.hand == (1, 0, 1)


@pytest.mark.rule("sb.warband.disturbing-lack-of-faith")
def test_a_lack_of_faith_counters_once_with_no_roll():
    foes = [psychic(at=(x, 20), rules=["Disturbing Lack of Faith"], order=None) for x in (10, 12)]
    table = Skirmish([psychic("Decay"), psychic("Decay", at=(12, 10))], foes)
    table.play(DECAY, choose("Counter", B), choose("Use Disturbing Lack of Faith"), dice=[6, 6])
    table.play(cast("Decay", A2, target=[B]), choose("Counter", B2), dice=[6, 6, 1, 1])
    assert healths(table, A, A2, B, B2) == [4, 8, 5, 4]


@pytest.mark.rule("sb.relic.stone-of-suffering")
def test_a_stone_of_suffering_buys_a_failed_cast_for_four_health():
    table = Skirmish([psychic("Decay", relics=["Stone of Suffering"])], [FOE])
    assert healths(table.play(DECAY, choose("Use Stone of Suffering"), dice=[1, 1]), A, B) == [4, 5]


@pytest.mark.rule("sb.relic.shard-of-fear")
def test_a_shard_of_fear_stops_enemies_within_twelve_inches_from_mending():
    table = Skirmish(
        [model((10, y), health=4) for y in (10, 6)], [model((10, 20), relics=["Shard of Fear"])]
    )
    assert ["Mend" in table.options(each) for each in (A, A2)] == [False, True]


@pytest.mark.rule("sb.relic.auto-targeting-system")
def test_the_dark_paths_targeting_system_adds_damage_to_every_shot():
    (relic,) = fielded(
        "dark-path", soldier="Dark Assault Trooper", primary="Dual Blaster Pistols"
    ).relics
    table = Skirmish([model((10, 10), "Bolt Rifle", relics=[relic])], [model((10, 30))])
    assert table.play(FIRE, dice=[4, 4, 3, 3])[B].health == 4
