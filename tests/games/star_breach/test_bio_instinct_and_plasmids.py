import pytest

from enfilade.games.star_breach.table import Order
from enfilade.geometry import INCH, gap
from tests.games.star_breach.seance import cast, healths, profile_of, psychic, succeed, until_turn
from tests.games.star_breach.skirmish import A2, A3, B2, B3, A, B, Skirmish, block, model, point
from tests.harness.sitting import choose

FOE = model((10, 20))
RIFLE = model((14, 10), "Bolt Rifle")
SHOOT = choose("Fire: Bolt Rifle", A2)


@pytest.mark.rule("sb.psychic.burrow")
def test_a_burrowed_friend_surfaces_within_six_inches_for_its_next_order():
    table = Skirmish([psychic("Burrow"), model((14, 10), order=Order.RUN), model((16, 10))], [FOE])
    assert table.refusal(cast("Burrow", target=[A3]))
    succeed(table, cast("Burrow"), 9)
    assert (table[A2].place, table[A2].alive, len(table.table.tokens)) == (None, True, 1)

    assert until_turn(table, 3).refusal(choose("burrow:1", at=point(21.2, 10)))
    table.play(choose("burrow:1", at=point(20.9, 10)))
    assert (table[A2].at, table.title, table.table.tokens) == (
        point(20.9, 10),
        "Give an order to A2",
        (),
    )


@pytest.mark.rule("sb.psychic.hunt")
def test_a_hunted_enemy_has_no_dodge_bonus_for_good():
    table = Skirmish([psychic("Hunt"), RIFLE], [model((10, 20), rules=["Stealth 1"], down=True)])
    assert succeed(table, cast("Hunt"), 10).forecast(SHOOT, 1) == {}
    assert until_turn(table, 4).forecast(SHOOT, 1) == {}
    assert table.refusal(cast("Hunt"))


@pytest.mark.rule("sb.psychic.adapt")
def test_adapt_makes_a_friend_immune_to_a_weapon_that_has_drawn_blood():
    foes = [model((x, 20), "Bolt Rifle", "Bolt Pistol", order=None) for x in (10, 12)]
    table = Skirmish([psychic("Adapt"), psychic("Adapt", at=(14, 10))], foes)
    assert table.refusal(cast("Adapt"))
    table.play(choose("Down", A2), draws=[3])
    table.play(choose("Fire: Bolt Rifle", B, target=[A2]), dice=[5, 5, 3, 3])
    assert table.refusal(cast("Adapt", weapon="bolt-pistol"))

    succeed(table, cast("Adapt", target=[A2], weapon="bolt-rifle"), 11, choose("Down", A3))
    assert table.refusal(choose("Fire: Bolt Rifle", B2, target=[A2]))
    assert not table.refusal(choose("Fire: Bolt Pistol", B2, target=[A2]))
    assert "already" in until_turn(table, 3).refusal(cast("Adapt", A2))


@pytest.mark.rule("sb.psychic.evolve")
def test_evolve_improves_a_friend_once_and_for_good():
    table = succeed(Skirmish([psychic("Evolve"), RIFLE], [FOE]), cast("Evolve", target=[A2]), 12)
    assert profile_of(until_turn(table, 4), A2) == (6, 4, 3)
    assert table.refusal(cast("Evolve", target=[A2]))


@pytest.mark.rule("sb.psychic.roar")
def test_roar_slows_and_silences_enemies_within_twelve_inches_for_the_turn():
    table = Skirmish(
        [psychic("Roar")], [model((10, y), "Bolt Rifle", order=None) for y in (22, 24)]
    )
    succeed(table, cast("Roar"), 13, choose("Down", A2))
    assert ["Fire: Bolt Rifle" in table.options(piece) for piece in (B, B2)] == [False, True]
    assert (table.stats(B).move, until_turn(table, 3).stats(B).move) == (3, 5)


@pytest.mark.rule("sb.psychic.screech")
def test_screech_harms_every_enemy_within_twelve_inches_seen_or_not():
    table = Skirmish(
        [psychic("Screech"), RIFLE], [FOE, model((10, 24))], scenery=[block(5, 14, 15, 15, 3)]
    )
    assert healths(succeed(table, cast("Screech"), 14), A2, B, B2) == [8, 5, 8]


@pytest.mark.rule("sb.psychic.frenzy")
def test_frenzy_quickens_the_whole_warband_for_the_turn():
    table = succeed(Skirmish([psychic("Frenzy")], [FOE]), cast("Frenzy"), 15)
    assert (profile_of(table, A2), profile_of(table, B)) == ((7, 4, 2), (5, 3, 2))
    assert profile_of(until_turn(table, 3), A2) == (5, 3, 2)


@pytest.mark.rule("sb.psychic.hack")
def test_a_hacked_mech_fires_one_weapon_at_its_friend_for_free():
    foes = [model((10, 30), "Bolt Rifle", rules=["Mech"], order=None), model((30, 30))]
    table = Skirmish([psychic("Hack")], foes, scenery=[block(5, 14, 15, 15, 3)])
    succeed(table, cast("Hack"), 9)
    assert table.options() == ["Fire: Bolt Rifle at B2"]
    table.play(choose("3-Fire: Bolt Rifle", B), dice=[4, 4, 3, 3])
    assert (table[B2].health, table[B].seat, table[B].unspent, table[B].effects) == (5, 1, 1, ())


@pytest.mark.rule("sb.psychic.hack")
def test_a_hacked_mech_with_no_gun_loses_three_health():
    table = Skirmish([psychic("Hack")], [model((10, 30), "Electrified Knife", rules=["Mech"]), FOE])
    assert table.refusal(cast("Hack", target=[B2]))
    assert succeed(table, cast("Hack"), 9)[B].health == 5


@pytest.mark.rule("sb.psychic.bullseye")
def test_bullseye_takes_two_from_dodges_for_the_turn():
    table = succeed(Skirmish([psychic("Bullseye"), RIFLE], [FOE]), cast("Bullseye"), 10)
    assert (table.forecast(SHOOT, 1), until_turn(table, 3).forecast(SHOOT, 1)) == (
        {"Bullseye": -2},
        {},
    )


@pytest.mark.rule("sb.psychic.freeze")
def test_freeze_lasts_only_the_phase():
    table = succeed(Skirmish([psychic("Freeze", role="alpha")], [FOE]), cast("Freeze"), 11)
    assert profile_of(table, B) == (1, 1, 2)
    assert (profile_of(table.play(choose("Down", A2)), B), table.table.turn) == ((5, 3, 2), 2)


@pytest.mark.rule("sb.psychic.enrage")
def test_enrage_quickens_a_friendly_mech_for_the_turn():
    table = Skirmish([psychic("Enrage"), model((14, 10), rules=["Mech"])], [FOE])
    assert table.refusal(cast("Enrage", target=[A]))
    assert profile_of(succeed(table, cast("Enrage"), 12), A2) == (7, 5, 2)
    assert profile_of(until_turn(table, 3), A2) == (5, 3, 2)


@pytest.mark.rule("sb.psychic.incinerate")
def test_incinerate_needs_no_sight():
    table = Skirmish(
        [psychic("Incinerate")],
        [FOE, model((12, 20)), model((10, 31))],
        scenery=[block(5, 14, 15, 15, 3)],
    )
    assert table.refusal(cast("Incinerate", aim=point(10, 29)))
    assert healths(succeed(table, cast("Incinerate"), 13), B, B2, B3) == [5, 5, 8]


@pytest.mark.rule("sb.psychic.collide")
def test_collide_clumps_everyone_near_a_point_but_keeps_the_sides_apart():
    table = Skirmish(
        [psychic("Collide"), model((10, 26))], [model((7, 30)), model((14, 30)), model((10, 35))]
    )
    succeed(table, cast("Collide", aim=point(10, 30)), 14)
    assert (healths(table, A2, B, B2, B3), table[B].at) == ([5, 5, 5, 8], point(10, 30))
    assert [round(gap(table[B].body, table[each].body) / INCH) for each in (B2, A2)] == [0, 1]


@pytest.mark.rule("sb.psychic.electro-bolt")
def test_an_electro_bolt_leaps_to_the_nearest_of_either_side_and_weakens():
    foes = [model((10, y)) for y in (14, 26, 31, 36, 41)]
    table = succeed(
        Skirmish([psychic("Electro-Bolt"), model((10, 20))], foes), cast("Electro-Bolt"), 15
    )
    assert healths(table, A, B, A2, B2, B3, "s1.3", "s1.4") == [8, 3, 4, 5, 6, 7, 8]
