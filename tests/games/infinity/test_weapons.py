"""The weapons chart, and the Traits and Equipment that change a shot."""

import pytest

from enfilade.engine.errors import Refusal
from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.profiles import band_at
from enfilade.geometry import inches
from enfilade_protocol.views import CardView
from tests.games.infinity.battle import NORTH, discover, shoot, skill, strike

MODES = {mode.name: mode for weapon in armoury().values() for mode in weapon.modes}


def row(name):
    """Damage, Burst, ammunition, template, and the MOD at each 8″ up to 56″ and at 96″."""
    mode = MODES[name]
    bands = (band_at(mode.ranges, inches(reach)) for reach in (8, 16, 24, 32, 40, 48, 56, 96))
    mods = " ".join(f"{band.mod:+}" if band.mod else "0" for band in bands if band)
    template = mode.impact_template or mode.direct_template
    figures = f"{mode.damage} B{mode.burst}", "+".join(mode.ammunition), template, mods
    return ", ".join(filter(None, figures))


def assert_chart(chart):
    expected = dict(line.strip().split(": ") for line in chart.strip().splitlines())
    assert {name: row(name) for name in expected} == expected


@pytest.mark.rule("n3.weapon.small-arms")
def test_the_small_arms_chart():
    assert_chart("""
        Nanopulser: 13 B1, Nanotech, Small Teardrop
        Ojotnik: 14 B2, AP, -3 +3 +3 +3 0 0 -6 -6
        Panzerfaust: 14 B1, AP+EXP, -3 0 +3 +3 -3 -3
        Pistol: 11 B2, +3 0 -6
        Breaker Pistol: 12 B2, Breaker, +3 0 -6
        Heavy Pistol: 14 B2, Shock, +3 0 -6
        AP Heavy Pistol: 14 B2, AP, +3 0 -6
        Plasma Carbine (Blast): 13 B2, Plasma, Small Teardrop, +3 +3 -3 -3 -6
        Plasma Carbine (Hit): 14 B2, Plasma, +3 +3 -3 -3 -6
        Portable Autocannon: 15 B2, AP+EXP, -3 0 +3 +3 -3 -3
        Rifle: 13 B3, 0 +3 -3 -3 -6 -6
        AP Rifle: 13 B3, AP, 0 +3 -3 -3 -6 -6
        Breaker Rifle: 13 B3, Breaker, 0 +3 -3 -3 -6 -6
        Combi Rifle: 13 B3, +3 +3 -3 -3 -6 -6
        Breaker Combi Rifle: 13 B3, Breaker, +3 +3 -3 -3 -6 -6
        K1 Combi Rifle: 12 B3, K1, +3 +3 -3 -3 -6 -6
        Plasma Rifle (Blast): 13 B3, Plasma, Small Teardrop, +3 +3 -3 -3 -6 -6
        Plasma Rifle (Hit): 14 B3, Plasma, +3 +3 -3 -3 -6 -6
        MULTI Rifle (AP): 13 B3, AP, +3 +3 -3 -3 -6 -6
        MULTI Rifle (Shock): 13 B3, Shock, +3 +3 -3 -3 -6 -6
        MULTI Rifle (DA): 13 B1, DA, +3 +3 -3 -3 -6 -6
    """)


@pytest.mark.rule("n3.weapon.machine-guns", "n3.trait.multi")
def test_the_machine_gun_chart():
    assert_chart("""
        HMG: 15 B4, -3 0 +3 +3 -3 -3
        AP HMG: 15 B4, AP, -3 0 +3 +3 -3 -3
        MULTI HMG (AP): 15 B4, AP, -3 0 +3 +3 -3 -3
        MULTI HMG (Shock): 15 B4, Shock, -3 0 +3 +3 -3 -3
        MULTI HMG (EXP): 15 B1, EXP, -3 0 +3 +3 -3 -3
        Hyper-Rapid Magnetic Cannon (AP): 15 B5, AP, -3 0 +3 +3 0 0 0 0
        Hyper-Rapid Magnetic Cannon (Shock): 15 B5, Shock, -3 0 +3 +3 0 0 0 0
        Hyper-Rapid Magnetic Cannon (DA): 15 B1, DA, -3 0 +3 +3 0 0 0 0
    """)


@pytest.mark.rule("n3.weapon.sniper-rifles")
def test_the_sniper_rifle_chart():
    assert_chart("""
        Sniper Rifle: 15 B2, Shock, -3 0 +3 +3 +3 +3 -3 -3
        AP Sniper Rifle: 15 B2, AP, -3 0 +3 +3 +3 +3 -3 -3
        Plasma Sniper Rifle (Blast): 14 B2, Plasma, Small Teardrop, -3 0 +3 +3 +3 +3 -3 -3
        Plasma Sniper Rifle (Hit): 15 B2, Plasma, -3 0 +3 +3 +3 +3 -3 -3
        K1 Sniper Rifle: 12 B2, K1, -3 0 +3 +3 +3 +3 -3 -3
        MULTI Sniper Rifle (AP): 14 B2, AP, -3 0 +3 +3 +3 +3 -3 -3
        MULTI Sniper Rifle (DA): 15 B2, DA, -3 0 +3 +3 +3 +3 -3 -3
        Spitfire: 14 B4, 0 +3 +3 -3 -6 -6
        Tactical Bow: 0 B1, DA, +3 0 -6
    """)


@pytest.mark.rule("n3.weapon.shotguns", "n3.weapon.flamethrowers", "n3.weapon.missile-launchers")
def test_the_chart_of_shotguns_flamethrowers_and_missiles():
    assert_chart("""
        Light Shotgun: 13 B2, Small Teardrop, +6 0 -3
        Boarding Shotgun (Blast): 14 B2, Small Teardrop, +6 0 -3
        Boarding Shotgun (AP): 14 B2, AP, +6 0 -3
        Heavy Shotgun (Blast): 15 B2, Small Teardrop, +6 0 -3
        Heavy Shotgun (AP): 15 B2, AP, +6 0 -3
        Chain Rifle: 13 B1, Large Teardrop
        Light Flamethrower: 13 B1, Fire, Small Teardrop
        Heavy Flamethrower: 14 B1, Fire, Large Teardrop
        Missile Launcher (Blast): 14 B1, EXP, Circular, -3 0 0 +3 +3 -3 -3 -3
        Missile Launcher (Antitank): 14 B1, AP+EXP, -3 0 0 +3 +3 -3 -3 -3
        Smart Missile Launcher (Guided): 14 B1, AP+DA, Circular
        Smart Missile Launcher (Auto-Aim): 14 B1, AP+DA, Circular, 0 0 0 +3 +3 0 0 0
    """)


@pytest.mark.rule("n3.weapon.grenades", "n3.weapon.flash-pulse")
def test_the_chart_of_grenades_and_non_lethal_weapons():
    assert_chart("""
        Grenades: 13 B1, Circular, +3 -3
        E/M Grenades: 13 B1, E/M, Circular, +3 -3
        Smoke Grenades: 0 B1, Smoke, Circular, +3 -3
        Nimbus Grenades: 0 B1, Nimbus, Circular, +3 -3
        Nimbus Plus Grenades: 0 B1, Nimbus Plus, Circular, +3 -3
        Light Grenade Launcher: 13 B1, Circular, 0 +3 -3 -3 -6 -6
        Light E/M Grenade Launcher: 13 B1, E/M, Circular, 0 +3 -3 -3 -6 -6
        Light Smoke Grenade Launcher: 0 B1, Smoke, Circular, 0 +3 -3 -3 -6 -6
        Light Nimbus Grenade Launcher: 13 B1, Nimbus, Circular, 0 +3 -3 -3 -6 -6
        Heavy Grenade Launcher: 14 B1, Circular, -3 0 0 0 -3 -3 -6 -6
        Flash Pulse: 13 B1, Flash, 0 0 0 -3 -3 -3 -6 -6
        Adhesive Launcher: 0 B1, Adhesive, 0 +3 -3 -3 -6 -6
    """)


def test_an_unknown_weapon_is_named(battle):
    with pytest.raises(ValueError, match="no weapon called 'Pike'"):
        battle.active((0, 0), weapons=["Pistol", "Pike (2)"])


@pytest.mark.rule("n3.trait.multi")
def test_a_multi_weapon_offers_each_mode_with_its_own_burst(battle):
    shooter = battle.active((10, 10), weapons=["MULTI Rifle"])
    target = battle.reactive((10, 20))
    modes = {f"BS Attack: MULTI Rifle ({mode})" for mode in ("AP", "Shock", "DA")}
    assert modes <= battle.options(shooter)
    with pytest.raises(Refusal, match="from 1 to 1"):
        battle.declare(shooter, shoot({target: 2}, "MULTI Rifle (DA)"))

    battle.order(shooter, shoot({target: 1}, "MULTI Rifle (DA)"), dice=[1, 20, 20])

    assert battle.saves(target) == 2


@pytest.mark.rule("n3.trait.technical", "n3.trait.throwing")
@pytest.mark.parametrize(("weapon", "needed"), [("Flash Pulse", 14 - 3), ("Grenades", 9 + 3 - 3)])
def test_technical_weapons_roll_wip_and_throwing_ones_ph_with_the_mods_of_bs(
    battle, weapon, needed
):
    shooter = battle.active((10, 10), weapons=[weapon], bs=2, wip=14, ph=9)
    target = battle.reactive((10, 17), skills=["Mimetism"])

    battle.order(shooter, shoot({target: 1}, weapon), dice=[20])

    assert battle.needed(shooter) == needed


@pytest.mark.rule("n3.trait.disposable", "n3.state.unloaded")
def test_a_disposable_weapon_is_spent_even_by_a_miss_or_a_shot_out_of_range(battle):
    shooter = battle.active((10, 10), weapons=["Panzerfaust", "Pistol"])
    battle.active((40, 10))
    near, far = battle.reactive((10, 30)), battle.reactive((20, 70))

    battle.order(shooter, shoot({near: 1}, "Panzerfaust"), dice=[20])
    assert battle[shooter].states == ()
    battle.order(shooter, shoot({far: 1}, "Panzerfaust"))

    assert battle[shooter].states == ("Unloaded",)
    assert {each for each in battle.options(shooter) if "BS" in each} == {"BS Attack: Pistol"}
    notes = [n for c in battle.seen_by(1, CardView) for s in c.sections for n in s.notes]
    assert "0 left" in next(note.detail for note in notes if note.label == "Panzerfaust")


@pytest.mark.rule("n3.twin-weapons")
def test_twin_weapons_add_a_die_in_the_active_turn_only(battle):
    shooter = battle.active((10, 10), weapons=["Rifle", "Rifle"])
    target = battle.reactive((10, 20), weapons=["Rifle (2)"])
    battle.declare(shooter, shoot({target: 4}, "Rifle"))

    with pytest.raises(Refusal, match="from 1 to 1"):
        battle.react({target: shoot({shooter: 2}, "Rifle")})


@pytest.mark.rule("n3.twin-weapons")
def test_unlike_weapons_are_not_twins(battle):
    shooter = battle.active((10, 10), weapons=["Rifle", "Combi Rifle"])
    target = battle.reactive((10, 20))

    with pytest.raises(Refusal, match="from 1 to 3"):
        battle.declare(shooter, shoot({target: 4}))


@pytest.mark.rule("n3.twin-weapons", "n3.trait.disposable")
def test_two_panzerfausts_are_emptied_by_two_double_shots(battle):
    shooter = battle.active((10, 10), weapons=["Panzerfaust (2)"])
    target = battle.reactive((10, 30))

    for states in [(), ("Unloaded",)]:
        battle.order(shooter, shoot({target: 2}, "Panzerfaust"), dice=[20, 20])
        assert battle[shooter].states == states


@pytest.mark.rule("n3.x-visor")
@pytest.mark.parametrize(("y", "needed"), [(20, 15), (30, 12), (50, 9)])
def test_an_x_visor_eases_bad_ranges_by_one_step(battle, y, needed):
    shooter = battle.active((10, 10), equipment=["X Visor"])
    target = battle.reactive((10, y))

    battle.order(shooter, shoot({target: 1}), dice=[20])

    assert battle.needed(shooter) == needed


@pytest.mark.rule("n3.x-visor")
def test_an_x_visor_helps_discover_too(battle):
    seeker = battle.active((10, 10), equipment=["X Visor"])
    marker = battle.reactive((10, 50), marker="Camouflage")

    battle.order(seeker, discover(marker), dice=[20])

    assert battle.needed(seeker) == 12 - 3


def melee(battle, allies=1):
    angus = battle.active((10, 10))
    ortega = battle.reactive((10, 20))
    places = [(10.99, 20), (9.01, 20)][:allies]
    return angus, ortega, *(battle.active(at) for at in places)


@pytest.mark.rule("n3.shooting-into-cc", "n3.failure-category")
@pytest.mark.parametrize(
    ("face", "saves"), [(8, (1, 0)), (10, (0, 1)), (12, (0, 1)), (15, (0, 1)), (16, (0, 0))]
)
def test_a_shot_into_close_combat_that_misses_by_its_mod_hits_the_ally(battle, face, saves):
    angus, ortega, bipandra = melee(battle)

    battle.order(angus, shoot({ortega: 1}), dice=[face] + [20] * sum(saves))

    assert battle.needed(angus) == 9
    assert (battle.saves(ortega), battle.saves(bipandra)) == saves


@pytest.mark.rule("n3.shooting-into-cc")
def test_an_aro_into_close_combat_may_hit_the_ally_too(battle):
    ortega = battle.active((10, 20), facing=NORTH)
    bipandra = battle.reactive((10, 20.99))
    angus = battle.reactive((20, 20), facing=180)

    battle.order(ortega, strike(bipandra), aros={angus: shoot(ortega)}, dice=[20, 12, 20])

    assert (battle.needed(angus), battle.saves(bipandra)) == (9, 1)


@pytest.mark.rule("n3.shooting-into-cc")
def test_each_ally_costs_six_and_the_shooter_chooses_who_is_hit(battle):
    angus, ortega, first, second = melee(battle, allies=2)
    battle.declare(angus, shoot({ortega: 1}))
    battle.react()
    battle.sitting.script(15, 20)
    battle.declare(angus, skill("Idle"))

    battle.declare(second, skill(battle[second].name))

    assert (battle.needed(angus), battle.saves(first), battle.saves(second)) == (3, 0, 1)
