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
