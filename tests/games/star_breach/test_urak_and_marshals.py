import pytest

from tests.games.star_breach.enlistment import (
    ASSAULT,
    FIRE,
    RIFLEMAN,
    TARGET,
    bearing,
    enlisted,
    use,
)
from tests.games.star_breach.seance import cast, profile_of, psychic
from tests.games.star_breach.skirmish import A2, MISS, A, Skirmish, block, model
from tests.harness.sitting import choose


@pytest.mark.rule("sb.warband.armed-to-the-teeth")
def test_from_initiative_three_one_more_shot_follows_with_any_weapon():
    arms = "Bolt Rifle", "Bolt Pistol"
    muscle, grunt = (
        model((x, 10), *arms, i=i, rules=["Armed to the Teeth"]) for x, i in [(10, 3), (12, 2)]
    )
    table = Skirmish([muscle, grunt], [model((10, 20))])

    table.play(FIRE, choose("Fire: Bolt Pistol", A), choose("Fire: Bolt Rifle", A2), dice=MISS * 3)

    assert table.title == "Give an order to A3"


@pytest.mark.rule("sb.warband.brawlers")
def test_brawlers_have_two_more_in_close_combat():
    grunt = enlisted((10, 10), "urak", "Grunt", primary="Bolt Rifle")
    assert Skirmish([grunt], [model((10, 14))]).forecast(ASSAULT) == {"Brawlers": 2}


@pytest.mark.rule(
    "sb.relic.extra-metal-plating", "sb.relic.stolen-legionary-armor", "sb.relic.war-paint"
)
@pytest.mark.parametrize(
    ("relic", "profile"),
    [
        ("Extra Metal Plating", (5, 3, 3)),
        ("Stolen Legionary Armor", (5, 3, 3)),
        ("War Paint", (6, 4, 0)),
    ],
)
def test_plating_and_paint_last_the_battle(relic, profile):
    assert profile_of(Skirmish([bearing(relic)], TARGET), A) == profile


@pytest.mark.rule("sb.relic.illicit-steroid-pack")
def test_illicit_steroids_give_two_inches():
    table = Skirmish([bearing("Illicit Steroid Pack")], TARGET)
    assert profile_of(table.play(use("Illicit Steroid Pack", A)), A) == (7, 3, 2)


@pytest.mark.rule("sb.relic.illicit-opiate-pack", "sb.relic.shrooms", "sb.relic.vigor")
@pytest.mark.parametrize(
    ("relic", "health", "profile"),
    [("Illicit Opiate Pack", 6, (5, 3, 2)), ("'Shrooms", 6, (5, 5, 2)), ("Vigor", 4, (7, 4, 2))],
)
def test_drugs_are_taken_on_going_down(relic, health, profile):
    table = Skirmish([bearing(relic, health=4)], TARGET).play(choose("Down", A), use(relic, A))
    assert (table[A].health, profile_of(table, A)) == (health, profile)


@pytest.mark.rule("sb.warband.i-am-the-law")
def test_the_law_has_one_die_a_turn_drawn_again():
    officers = [enlisted((x, 10), "marshals", "Officer") for x in (10, 12)]
    table = Skirmish(officers, [model((10, 30), order=None)])

    table.play(choose("Down", A), draws=[3])
    assert table.prompt(0).questions[0].label == "Blue’s die has been drawn"
    table.play(choose("Draw again"), choose("Down", A2), draws=[1, 2])

    assert (table.deciding, table.title) == ([1], "Give an order to B1")


@pytest.mark.rule("sb.warband.infamous-reputation")
@pytest.mark.parametrize(
    ("at", "scenery", "terms"),
    [
        ((28, 10), [], {"Infamous Reputation": -2}),
        ((30, 10), [], {}),
        ((28, 10), [block(20, 5, 21, 15, 4)], {}),
    ],
)
def test_the_marshal_s_gaze_shields_the_whole_warband(at, scenery, terms):
    marshals = [
        enlisted((10, 14), "marshals", "Officer"),
        enlisted(at, "marshals", "Marshal", primary="Bolt Rifle"),
    ]
    table = Skirmish([RIFLEMAN], marshals, scenery=scenery)
    assert table.forecast(FIRE) == {"Half range": 1} | terms
    assert table.forecast(ASSAULT) == terms


@pytest.mark.rule("sb.relic.plasma-riot-shield")
def test_a_riot_shield_helps_to_dodge_and_to_fight():
    table = Skirmish([RIFLEMAN], [model((10, 14), relics=["Plasma Riot Shield"])])
    assert table.forecast(FIRE, 1) == table.forecast(ASSAULT, 1) == {"Plasma Riot Shield": 1}


@pytest.mark.rule("sb.warband.armed-to-the-teeth")
def test_a_hacked_mech_gives_its_hacker_no_second_attack():
    painta = enlisted((10, 25), "urak", "Blood Painta", primary="Ion Cannon")
    table = Skirmish([psychic("Hack")], [painta, model((20, 25))])
    table.play(cast("Hack"), dice=[3, 3])
    table.script(*MISS)
    table.accept_default(0)
    assert table.title == "Give an order to A2"
