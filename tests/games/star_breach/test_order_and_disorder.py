import pytest

from enfilade.games.star_breach.events.soldiers import Killed, Wounded
from enfilade.geometry import INCH, gap
from tests.games.star_breach.seance import (
    cast,
    gifted,
    healths,
    profile_of,
    psychic,
    succeed,
    until_turn,
)
from tests.games.star_breach.skirmish import (
    A2,
    A3,
    B2,
    B3,
    A,
    B,
    Skirmish,
    block,
    model,
    move,
    point,
)
from tests.harness.sitting import choose

FOE = model((10, 20))


def hurt(x, health=1):
    return model((x, 10), health=health)


@pytest.mark.rule("sb.psychic.mend")
def test_mend_restores_four_within_twelve_inches():
    table = Skirmish([psychic("Mend"), hurt(22.5), hurt(24)], [FOE])
    assert table.refusal(cast("Mend", target=[A3]))
    assert succeed(table, cast("Mend", target=[A2]), 9)[A2].health == 5


@pytest.mark.rule("sb.psychic.push")
def test_push_moves_a_soldier_up_to_eight_inches_but_not_into_combat():
    table = succeed(
        Skirmish([psychic("Push"), model((15, 20))], [FOE]), cast("Push", target=[B]), 10
    )
    assert table.refusal(move("Push", B, (10, 20), (10, 28.5)))
    assert table.refusal(move("Push", B, (10, 20), (13.8, 20)))
    assert table.play(move("Push", B, (10, 20), (10, 28)))[B].at == point(10, 28)


@pytest.mark.rule("sb.psychic.push")
def test_a_soldier_pushed_off_a_roof_falls():
    table = Skirmish([psychic("Push")], [model((10, 20, 5))], scenery=[block(8, 19.5, 12, 22, 5)])
    succeed(table, cast("Push"), 10, choose("Push", B))
    assert (table[B].at[2], table[B].health) == (0, 3)


@pytest.mark.rule("sb.psychic.dismantle")
def test_dismantle_leaves_only_the_secondary_weapon():
    armed = model((10, 20), "Bolt Rifle", "Bolt Pistol", "Frag Grenade")
    table = succeed(Skirmish([psychic("Dismantle")], [armed]), cast("Dismantle"), 11)
    assert [weapon.name for weapon in table[B].weapons] == ["Bolt Pistol"]
    assert until_turn(table, 3).refusal(cast("Dismantle"))


@pytest.mark.rule("sb.psychic.heal")
def test_heal_restores_everything():
    assert succeed(Skirmish([psychic("Heal"), hurt(28)], [FOE]), cast("Heal"), 12)[A2].health == 8


@pytest.mark.rule("sb.psychic.halt")
def test_halt_lasts_this_turn_and_the_next():
    table = succeed(Skirmish([psychic("Halt")], [FOE]), cast("Halt"), 13)
    assert profile_of(until_turn(table, 3), B) == (1, 2, 2)
    assert profile_of(until_turn(table, 4), B) == (5, 3, 2)


@pytest.mark.rule("sb.psychic.disremember")
@pytest.mark.parametrize("lost", [["Stealth 1", "Stealth 2"], ["Stealth 2"], ["Decay"]])
def test_disremember_takes_one_skill_or_ability_once_with_what_builds_on_it(lost):
    sage = gifted(psychic("Decay", at=(10, 45)), skills=("Stealth 1", "Stealth 2"))
    table = succeed(Skirmish([psychic("Disremember")], [sage]), cast("Disremember"), 14)
    known = table.options()
    assert known == ["Stealth 1", "Stealth 2", "Decay"]
    assert set(known) - set(table.play(choose(lost[0]))[B].rules) == set(lost)
    assert until_turn(table, 3).refusal(cast("Disremember"))


@pytest.mark.rule("sb.psychic.thrive")
def test_thrive_restores_four_to_all_friends_within_twelve_inches():
    table = Skirmish([psychic("Thrive", health=6), hurt(22), hurt(24)], [hurt(5)])
    assert healths(succeed(table, cast("Thrive"), 15), A, A2, A3, B) == [8, 5, 1, 1]


@pytest.mark.rule("sb.psychic.decay")
def test_decay_ignores_armour_within_eighteen_inches():
    table = Skirmish([psychic("Decay")], [model((10, 28.5), a=9), model((10, 29.6))])
    assert table.refusal(cast("Decay", target=[B2]))
    assert succeed(table, cast("Decay"), 9)[B].health == 5


@pytest.mark.rule("sb.psychic.wither")
def test_wither_harms_friend_and_foe_round_a_point_in_sight():
    foes = [FOE, model((12.6, 20)), model((20, 10))]
    table = Skirmish([psychic("Wither"), model((7.8, 20))], foes, scenery=[block(15, 5, 16, 13, 3)])
    assert "cannot see" in table.refusal(cast("Wither", aim=point(20, 10)))
    assert healths(succeed(table, cast("Wither", aim=point(10, 20)), 10), A2, B, B2) == [5, 5, 8]


@pytest.mark.rule("sb.psychic.scar")
def test_scar_trades_movement_for_armour_once():
    table = until_turn(succeed(Skirmish([psychic("Scar")], [FOE]), cast("Scar", target=[A]), 11), 4)
    assert (profile_of(table, A), bool(table.refusal(cast("Scar", target=[A])))) == (
        (4, 3, 4),
        True,
    )


@pytest.mark.rule("sb.psychic.choke")
def test_choke_slows_and_wounds_one_victim_for_two_turns():
    table = succeed(Skirmish([psychic("Choke")], [FOE, model((14, 20))]), cast("Choke"), 12)
    assert (profile_of(until_turn(table, 3), B), table[B].health) == ((2, 2, 2), 6)
    assert "already choking" in table.refusal(cast("Choke", target=[B2]))
    assert (profile_of(until_turn(table, 4), B), table[B].health) == ((5, 3, 2), 4)


@pytest.mark.rule("sb.psychic.blast")
def test_blast_throws_everyone_back_and_only_scenery_hurts():
    foes = [model((10, 13)), model((5, 10)), model((10, 2))]
    table = Skirmish([psychic("Blast"), model((13, 10))], foes, scenery=[block(5, 16, 15, 17, 1)])
    succeed(table, cast("Blast"), 13)
    assert (table[A2].at, table[B3].at) == (point(19, 10), point(10, 2))
    assert (table[B].at[1] // INCH, table[B2].at[0] // INCH) == (15, 0)
    assert healths(table, A, A2, B, B2) == [8, 8, 3, 8]


@pytest.mark.rule("sb.psychic.blast")
def test_blast_throws_a_soldier_off_a_roof():
    table = Skirmish(
        [psychic("Blast", at=(10, 10, 4))], [model((10, 13, 4))], scenery=[block(8, 8, 12, 14, 4)]
    )
    assert (succeed(table, cast("Blast"), 13)[B].at, table[B].health) == (point(10, 19), 4)


@pytest.mark.rule("sb.psychic.leech")
def test_leech_moves_four_health_from_an_enemy_to_a_friend():
    table = Skirmish([psychic("Leech"), hurt(40)], [model((10, 34))])
    assert healths(succeed(table, cast("Leech"), 14), A2, B) == [5, 4]


@pytest.mark.rule("sb.psychic.possess")
def test_a_possessed_enemy_spends_its_own_die_to_shoot_its_friend():
    foes = [model((10, 20), "Bolt Rifle", order=None), model((30, 20))]
    table = Skirmish([psychic("Possess")], foes)
    assert table.refusal(cast("Possess", target=[B2]))
    succeed(table, cast("Possess"), 15)
    assert table.deciding == [0]

    table.play(choose("Fire: Bolt Rifle", B, target=[B2]), dice=[4, 4, 3, 3])
    assert (table[B2].health, table[B].seat, table.table.dice_in_bag(1)) == (5, 1, 0)


@pytest.mark.rule("sb.psychic.possess")
def test_a_possessed_enemy_does_not_end_beside_its_real_enemies():
    table = Skirmish([psychic("Possess")], [model((10, 16), order=None), model((30, 20))])
    succeed(table, cast("Possess"), 15, move("Run", B, (10, 16), (10, 11.1)))
    assert INCH - 5 <= gap(table[A].body, table[B].body) < 2 * INCH


def test_a_possessed_soldier_mourns_only_its_own_alpha():
    foes = [model((10, 20), rules=["Worthy Sacrifice"], order=None), model((30, 20), role="alpha")]
    slain = Wounded(B2, 8, 0, 0, ""), Killed(B2)
    table = Skirmish([psychic("Possess")], [*foes, model((40, 20))], events=slain)
    assert succeed(table, cast("Possess"), 15).stats(B).initiative == 5
