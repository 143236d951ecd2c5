import math

import pytest

from enfilade.geometry import touching
from tests.games.infinity.battle import BASE, NORTH, dodge, move, shoot, skill, strike

CONTACT = (10, 14 - BASE)


@pytest.mark.rule("n3.close-combat")
def test_a_charge_is_a_face_to_face_cc_roll_with_damage_from_ph(battle):
    charger = battle.active((10, 10), cc=15, ph=12)
    guard = battle.reactive((10, 14))

    battle.order(
        charger, move(CONTACT), strike(guard), aros={guard: strike(charger)}, dice=[9, 14, 11]
    )

    assert battle.rolls(guard, "Damage 11")[0].outcome == "unharmed"
    assert battle.saves(charger) == 0


@pytest.mark.rule("n3.close-combat")
def test_an_engaged_ally_that_does_nothing_adds_a_die(battle):
    fighter = battle.active(CONTACT, weapons=[])
    battle.active((10 + BASE, 14))
    enemy = battle.reactive((10, 14))

    battle.order(fighter, strike(enemy, "Bare-Handed"), dice=[20, 1, 20])

    assert battle.rolls(enemy, "Damage 8")


@pytest.mark.rule("n3.state.engaged")
def test_the_engaged_only_fight_or_dodge_and_see_nothing_else(battle):
    fighter = battle.active(CONTACT)
    passer_by = battle.active((14, 10))
    enemy = battle.reactive((10, 14))
    assert battle.options(fighter) == {"CC Attack: Knife", "Dodge", "Idle"}

    battle.declare(passer_by, move((14, 11)))

    assert battle.options(enemy) == set()


@pytest.mark.rule("n3.state.engaged", "n3.dodge")
@pytest.mark.parametrize(("die", "stuck"), [(5, False), (15, True)])
def test_a_successful_dodge_breaks_off(battle, die, stuck):
    fighter = battle.active(CONTACT)
    enemy = battle.reactive((10, 14))

    battle.order(fighter, dodge(), dice=[die])

    assert touching(battle[fighter].body, battle[enemy].body) == stuck


@pytest.mark.rule("n3.surprise-attack", "n3.camouflage")
@pytest.mark.parametrize(("aro", "needed"), [(strike, 7), (shoot, 6), (lambda _: dodge(), 4)])
def test_contact_reveals_a_marker_whose_surprise_attack_gives_minus_six(battle, aro, needed):
    sas = battle.active((10, 10), marker="Camouflage")
    fusilier = battle.reactive((10, 14))
    battle.declare(sas, move(CONTACT))
    assert battle[sas].presence == "model"
    assert "Delay" not in battle.options(fusilier)

    battle.react({fusilier: aro(sas)})
    battle.declare(sas, strike(fusilier))
    battle.sitting.script(20, 20)
    battle.react()

    assert battle.needed(fusilier) == needed


@pytest.mark.rule("n3.stealth", "n3.surprise-attack")
def test_a_stealthy_charge_from_behind_is_answered_late_and_surprises_once(battle):
    ninja = battle.active((10, 10), marker="TO Camouflage")
    orc = battle.reactive((10, 14), facing=NORTH, w=2)
    battle.declare(ninja, move(CONTACT))
    assert battle.options(orc) == set()
    battle.react()
    battle.declare(ninja, strike(orc))
    assert battle.options(orc) == {"CC Attack: Knife", "Dodge", "Reset", "No ARO"}
    battle.sitting.script(20, 20)
    battle.react({orc: strike(ninja)})
    assert battle.needed(orc) == 7

    battle.order(ninja, skill("Idle"), strike(orc), aros={orc: strike(ninja)}, dice=[20, 20])

    assert battle.needed(orc) == 13


@pytest.mark.rule("n3.close-combat")
def test_a_fifth_trooper_finds_no_room_at_a_small_base(battle):
    fifth, enemy = battle.active((10, 10)), battle.reactive((10, 14))
    for turn in (72, 144, 216, 288):
        angle = math.radians(turn - 90)
        battle.active((10 + BASE * math.cos(angle), 14 + BASE * math.sin(angle)))

    assert battle.preview(fifth, move(CONTACT)).refusal
    assert battle.preview(fifth, move((10, 12.8))).refusal is None
    assert battle[enemy].able


@pytest.mark.rule("n3.weapon.cc-weapons")
@pytest.mark.parametrize(
    ("weapon", "rolls"),
    [
        ("CC Weapon", [("ARM Roll against Damage 14", 1)]),
        ("AP CC Weapon", [("Halved ARM Roll against Damage 14", 1)]),
        ("DA CC Weapon", [("ARM Roll against Damage 14", 2)]),
        ("EXP CC Weapon", [("ARM Roll against Damage 14", 3)]),
        ("Shock CC Weapon", [("ARM Roll against Damage 14", 1)]),
        ("Monofilament CC Weapon", [("Roll against Damage 12", 1)]),
        ("E/M CC Weapon", [("BTS Roll against Damage 14", 1), ("ARM Roll against Damage 14", 1)]),
    ],
)
def test_a_cc_weapon_hits_with_ph_and_its_own_ammunition(battle, weapon, rolls):
    fighter, enemy = battle.active(CONTACT, ph=14, weapons=[weapon]), battle.reactive((10, 14))

    battle.order(fighter, strike(enemy, weapon), dice=[1, *[20] * sum(n for _, n in rolls)])

    assert [(text, len(battle.rolls(enemy, text)[0].dice)) for text, _ in rolls] == rolls


@pytest.mark.rule("n3.weapon.electric-pulse")
@pytest.mark.parametrize(
    ("second", "dice", "stunned"),
    [(strike, [6, 20], False), (strike, [13], True), (strike, [14], False), (None, [10], True)],
)
def test_an_electric_pulse_stuns_whoever_fails_by_its_mod(battle, second, dice, stunned):
    fighter, remote = battle.active((10, 10)), battle.reactive((10, 14), weapons=["Electric Pulse"])
    aros = {remote: strike(fighter, "Electric Pulse")}

    battle.order(
        fighter, move(CONTACT), second(remote) if second else dodge(), aros=aros, dice=dice
    )
    assert "Normal Roll" in battle.rolls(fighter)[0].text
    battle.end_turn()
    assert ("Immobilized-2" in battle[fighter].states) == stunned
    battle.end_turn()

    assert battle[fighter].states == ()


@pytest.mark.rule("n3.camouflage", "n3.surprise-shot")
def test_a_marker_that_charges_may_shoot_instead_and_a_won_dodge_gets_away(battle):
    sas, near = battle.active((10, 10), marker="Camouflage"), battle.reactive((10, 14))
    others = [battle.reactive((x, 20)) for x in (4, 16)]
    aros = {near: dodge((10, 16)), **dict.fromkeys(others, shoot(sas))}
    burst = shoot(dict.fromkeys([near, *others], 1))

    battle.order(sas, move(CONTACT), burst, aros=aros, dice=[5, *[20] * 5])

    assert [battle.needed(each) for each in (near, *others)] == [7, 9, 9]
    assert not touching(battle[sas].body, battle[near].body)


@pytest.mark.rule("n3.camouflage", "n3.dodge")
def test_a_charger_that_dodges_stays_in_contact(battle):
    sas, fusilier = battle.active((10, 10), marker="Camouflage"), battle.reactive((10, 14))

    battle.order(sas, move(CONTACT), dodge(), aros={fusilier: shoot(sas)}, dice=[3, 9])

    assert touching(battle[sas].body, battle[fusilier].body)
