import pytest

from enfilade.games.infinity.profiles import Mode, Profile
from enfilade.games.infinity.sequence.saves import Hit, saves_against
from enfilade.games.infinity.trooper import Trooper
from tests.games.infinity.battle import dodge, shoot, strike

HIT, CRITICAL = 1, 20
"""For a shooter whose final Attribute is at least 20."""


def fire(battle, weapon, dice, *, cover=False, **profile):
    """One shot at 7″ that cannot miss, and the target afterwards."""
    shooter = battle.active((10, 10), weapons=[weapon.split(" (")[0]], bs=26, ph=26, wip=20)
    target = battle.reactive((10, 17), **profile)
    if cover:
        battle.wall((8, 16), (12, 16.5), height=1)
    battle.order(shooter, shoot({target: 1}, weapon), dice=dice)
    return battle[target]


def goals(battle, target):
    """Each die that the target rolled, as its Attribute and the face that it needed."""
    rolls = battle.rolls(target.id)
    return [(roll.terms[0].label, int(roll.goal.split()[0])) for roll in rolls for _ in roll.dice]


def forced(*ammunition, critical=False, **profile):
    victim = Trooper("", 0, 0, Profile("", **profile))
    saves = saves_against(Hit(victim, Mode("", ammunition=ammunition), 14, critical=critical))
    return [(save.on, save.armour.value, save.bypassed) for save in saves]


@pytest.mark.rule("n3.ammo.da", "n3.ammo.exp")
@pytest.mark.parametrize(
    ("weapon", "dice", "lost"),
    [
        ("MULTI Rifle (DA)", [HIT, 1, 20], 1),
        ("MULTI Rifle (DA)", [CRITICAL, 1], 2),
        ("MULTI HMG (EXP)", [HIT, 1, 1, 1], 3),
        ("MULTI HMG (EXP)", [CRITICAL, 20, 1], 2),
    ],
)
def test_da_forces_two_rolls_and_exp_three_and_a_critical_skips_only_one(
    battle, weapon, dice, lost
):
    assert fire(battle, weapon, dice, w=4).wounds_lost == lost


@pytest.mark.rule("n3.ammo.dt")
def test_dt_forces_two_bts_rolls():
    assert forced("DT", arm=1, bts=6) == [("BTS", 6, False)] * 2
    assert forced("DT", bts=6, critical=True) == [("BTS", 6, True), ("BTS", 6, False)]


@pytest.mark.rule("n3.ammo.combined")
def test_ammunition_combines_on_one_attribute_and_not_across_two():
    assert forced("AP", "DA", arm=5) == forced("DA", "AP", arm=5) == [("ARM", 3, False)] * 2
    assert forced("AP", "E/M", arm=5, bts=9) == [("ARM", 3, False), ("BTS", 5, False)]


@pytest.mark.rule("n3.ammo.combined", "n3.weapon.missile-launchers")
def test_an_antitank_missile_forces_three_rolls_on_half_arm(battle):
    target = fire(battle, "Missile Launcher (Antitank)", [HIT, 20, 20, 20], arm=8)

    assert goals(battle, target) == [("Halved ARM", 11)] * 3


@pytest.mark.rule("n3.ammo.breaker")
@pytest.mark.parametrize(("bts", "halved"), [(0, 0), (3, 2), (6, 3), (9, 5)])
def test_breaker_halves_bts_but_not_cover(battle, bts, halved):
    target = fire(battle, "Breaker Rifle", [HIT, 1], cover=True, bts=bts, arm=9)

    assert goals(battle, target) == [("Halved BTS", 14 - 3 - halved)]
    assert target.wounds_lost == 1


@pytest.mark.rule("n3.ammo.nanotech", "n3.damage")
@pytest.mark.parametrize(("face", "lost"), [(8, 0), (7, 1)])
def test_a_nanopulser_is_resisted_with_bts(battle, face, lost):
    healer = battle.active((10, 10), weapons=["Nanopulser"])
    bolt = battle.reactive((10, 15), bts=6)

    battle.order(healer, shoot({bolt: 1}, "Nanopulser"), aros={bolt: dodge()}, dice=[20, face])

    assert battle[bolt].wounds_lost == lost


@pytest.mark.rule("n3.ammo.k1")
def test_k1_ignores_arm_but_not_cover(battle):
    target = fire(battle, "K1 Combi Rifle", [HIT, 9], cover=True, arm=8, w=3)

    assert goals(battle, target) == [("Ignored ARM", 10)]
    assert target.wounds_lost == 1


@pytest.mark.rule("n3.ammo.monofilament")
@pytest.mark.parametrize(
    ("dice", "presence"), [([1, 13], "model"), ([1, 12], "dead"), ([13], "dead")]
)
def test_monofilament_ignores_arm_and_kills_whatever_it_wounds(battle, dice, presence):
    fighter = battle.active((10, 10), weapons=["Monofilament CC Weapon"], ph=18)
    tag = battle.reactive((10, 10.99), type="TAG", arm=8, w=3)

    battle.order(fighter, strike(tag, "Monofilament CC Weapon"), dice=dice)

    assert battle[tag].presence == presence


@pytest.mark.rule("n3.ammo.plasma")
@pytest.mark.parametrize(
    ("dice", "rolled"), [([HIT, 1, 1], [("ARM", 14), ("BTS", 9)]), ([CRITICAL, 1], [("BTS", 9)])]
)
def test_plasma_forces_an_arm_roll_and_a_bts_roll(battle, dice, rolled):
    target = fire(battle, "Plasma Rifle (Hit)", dice, bts=6, w=3)

    assert (goals(battle, target), target.wounds_lost) == (rolled, 2)


@pytest.mark.rule("n3.ammo.adhesive")
@pytest.mark.parametrize(
    ("dice", "stuck"), [([HIT, 7], False), ([HIT, 8], True), ([CRITICAL], True)]
)
def test_adhesive_immobilizes_whoever_fails_ph_minus_six(battle, dice, stuck):
    target = fire(battle, "Adhesive Launcher", dice, cover=True, ph=13)

    assert (target.states, target.wounds_lost) == (("Immobilized-2",) * stuck, 0)


@pytest.mark.rule("n3.ammo.flash", "n3.weapon.flash-pulse")
@pytest.mark.parametrize(
    ("dice", "blinded"), [([HIT, 11], False), ([HIT, 10], True), ([CRITICAL], True)]
)
def test_flash_blinds_whoever_fails_a_bts_roll(battle, dice, blinded):
    target = fire(battle, "Flash Pulse", dice, bts=3)

    assert (target.states, target.wounds_lost) == (("Blinded",) * blinded, 0)


@pytest.mark.rule("n3.ammo.em")
def test_an_em_grenade_isolates_and_stops_heavy_infantry(battle):
    thrower = battle.active((10, 10), weapons=["E/M Grenades"])
    angus = battle.reactive((10, 17))
    spencer = battle.reactive((10, 19))
    bernhardt = battle.reactive((12, 17.5), type="HI", bts=9)
    battle.wall((9, 16), (11, 16.5), height=1)

    battle.order(thrower, shoot({angus: 1}, "E/M Grenades"), dice=[1, 13, 14, 8])

    assert battle[angus].states == ("Isolated",)
    assert battle[spencer].states == ()
    assert battle[bernhardt].states == ("Isolated", "Immobilized-2")
    assert not any(battle[each].wounds_lost for each in (angus, spencer, bernhardt))


@pytest.mark.rule("n3.ammo.em")
def test_em_disables_comms_equipment(battle):
    target = fire(battle, "E/M Grenades", [CRITICAL], equipment=["Repeater"])

    assert target.states == ("Isolated", "Disabled")


@pytest.mark.rule("n3.ammo.em")
def test_an_em_cc_weapon_wounds_too_and_its_critical_goes_to_the_em(battle):
    fighter = battle.active((10, 10), weapons=["E/M CC Weapon"], ph=12)
    target = battle.reactive((10, 10.99), w=2)

    battle.order(fighter, strike(target, "E/M CC Weapon"), dice=[13, 11])

    assert goals(battle, battle[target]) == [("ARM", 12)]
    assert (battle[target].states, battle[target].wounds_lost) == (("Isolated",), 1)


@pytest.mark.rule("n3.ammo.fire", "n3.weapon.flamethrowers")
@pytest.mark.parametrize(
    ("dice", "lost", "presence"),
    [([13], 0, "model"), ([1, 1, 13], 2, "model"), ([1] * 3, 0, "dead")],
)
def test_fire_burns_until_a_roll_passes_or_the_target_dies(battle, dice, lost, presence):
    burner = battle.active((10, 10), weapons=["Light Flamethrower"])
    target = battle.reactive((10, 15), w=2)

    battle.order(burner, shoot({target: 1}, "Light Flamethrower"), dice=dice)

    assert (battle[target].wounds_lost, battle[target].presence) == (lost, presence)


@pytest.mark.rule("n3.ammo.fire")
@pytest.mark.parametrize(("skills", "states"), [(["Camouflage"], ("Burnt",)), ([], ())])
def test_fire_burns_what_is_sensitive_to_it_even_if_the_roll_passes(battle, skills, states):
    burner = battle.active((10, 10), weapons=["Light Flamethrower"])
    target = battle.reactive((10, 15), skills=skills)

    battle.order(burner, shoot({target: 1}, "Light Flamethrower"), dice=[20])

    assert battle[target].states == states
