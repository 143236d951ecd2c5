import pytest

from enfilade.games.star_breach.events.soldiers import Affected
from enfilade.games.star_breach.table import Effect
from enfilade.geometry import INCH, gap
from tests.games.star_breach.skirmish import A2, A3, DECLINE, MISS, A, B, Skirmish, model, point
from tests.harness.sitting import choose

FIRE, FIRE_AGAIN = (choose("Fire: Bolt Rifle", piece) for piece in (A, A2))
GUNS = [model((10, 10), "Bolt Rifle"), model((12, 10), "Bolt Rifle")]
FAR = [model((40, 40))]


@pytest.mark.rule("sb.warband.psychic-resistance")
@pytest.mark.parametrize("rules", [[], ["Psychic"]])
def test_anyone_may_block_and_nobody_may_counter(rules):
    theirs = [model((10, 20), rules=[*rules, "Psychic Resistance"], order=None)]
    table = Skirmish([model((10, 10), rules=["Decay"])], theirs)
    table.play(choose("Cast Decay", A), dice=[4, 4])
    assert [label.split()[-1] for label in table.options()] == ["Block", "Decline"]


@pytest.mark.rule("sb.warband.divine-shielding")
def test_divine_shielding_keeps_the_best_two_of_three_dice_once_a_phase():
    table = Skirmish(GUNS, [model((10, 30))], events=[Affected(1, Effect("Divine Shielding"))])
    table.play(FIRE, choose("Roll three dice"), dice=[5, 5, 5, 1, 5])
    assert table[B].health == 8
    assert table.play(FIRE_AGAIN, dice=[5, 5, 5, 4])[B].health == 6


@pytest.mark.rule("sb.relic.blessed-helm", "sb.relic.script-of-life")
def test_the_helm_adds_movement_and_armour_and_each_script_of_life_three_health():
    relics = ["Blessed Helm", "Script of Life", "Script of Life"]
    table = Skirmish([model((10, 10), relics=relics, health=1)], FAR)
    table.play(choose("Down", A), *[choose("Use Script of Life", A)] * 2)
    assert (table[A].health, table.stats(A).move, table.stats(A).armour) == (7, 6, 3)


@pytest.mark.rule("sb.relic.banner-of-light")
def test_the_banner_lifts_friends_within_six_inches():
    ours = [model((10, 10), relics=["Banner of Light"]), model((10, 17)), model((10, 18.1))]
    table = Skirmish(ours, [model((13, 10))]).play(
        choose("Down", A), choose("Use Banner of Light", A)
    )
    assert [table.stats(each).initiative for each in (A, A2, A3, B)] == [4, 4, 3, 3]


@pytest.mark.rule("sb.relic.chain-of-hope")
@pytest.mark.parametrize(("die", "health"), [(4, 6), (5, 8)])
def test_the_chain_of_hope_turns_one_shot_on_five_or_more(die, health):
    table = Skirmish(GUNS, [model((10, 30), relics=["Chain of Hope"])])
    assert table.play(FIRE, choose("Use Chain of Hope"), dice=[5, 5, 5, 4, die])[B].health == health
    assert table.play(FIRE_AGAIN, dice=[5, 5, 5, 4])[B].health == health - 2


@pytest.mark.rule("sb.relic.script-of-vengeance")
def test_a_script_of_vengeance_rerolls_in_its_bearer_s_own_order_only():
    script = {"relics": ["Script of Vengeance"]}
    table = Skirmish([model((10, 10), "Bolt Rifle", **script)], [model((10, 30), **script)])
    assert table.play(FIRE, choose("Reroll"), dice=[1, 1, 5, 5, 5, 4])[B].health == 6


@pytest.mark.rule("sb.relic.script-of-vengeance")
def test_a_script_of_vengeance_rerolls_a_dodge_of_its_bearer_s_own_grenade():
    thrower = model((10, 10), "Frag Grenade", relics=["Script of Vengeance"])
    table = Skirmish([thrower], [model((10, 11.5))])
    throw = choose("Fire: Frag Grenade", A, aim=point(10, 10))

    table.play(throw, DECLINE, dice=[5, 5, 1, 2]).play(choose("Reroll"), dice=[6, 6, *MISS * 3])

    assert table[A].health == 8


@pytest.mark.rule("sb.relic.script-of-judgement")
def test_the_script_of_judgement_makes_an_enemy_reroll_once():
    table = Skirmish(GUNS, [model((10, 30)), model((40, 40), relics=["Script of Judgement"])])
    assert table.play(FIRE, choose("Reroll"), dice=[6, 6, 1, 2, 3, 3])[B].health == 8
    assert table.play(FIRE_AGAIN, dice=[5, 5, 5, 4])[B].health == 6


@pytest.mark.rule("sb.relic.script-of-redemption")
def test_a_script_of_redemption_takes_the_loser_out_of_the_combat():
    table = Skirmish([model((10, 10))], [model((10, 15), relics=["Script of Redemption"])])
    table.play(choose("Assault", A), choose("Step out", B), dice=[4, 4, 4, 3])
    assert gap(table[A].body, table[B].body) > 1.9 * INCH
    assert table.title.startswith("Give an order")
