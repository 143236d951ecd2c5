import pytest

from tests.games.infinity.battle import BASE, NORTH, dodge, move, shoot, skill
from tests.games.infinity.campaign import Campaign
from tests.games.infinity.infowar import (
    ASSAULT,
    DEFENSIVE,
    HEAVY,
    PLUS,
    RESET,
    STANDARD,
    TAG,
    hack,
    hacker_and,
    needed,
)

CLAW_1 = {"Blackout", "Gotcha!", "Overlord", "Spotlight"}
CLAW_3 = CLAW_1 | {"Oblivion", "Basilisk", "Carbonite", "Total Control"}


@pytest.fixture
def battle():
    return Campaign()


def attacks(battle, piece):
    return {each[6:] for each in battle.options(piece) if each.startswith("Hack: ")}


@pytest.mark.rule("n3.hacker", "n3.hacking-devices")
@pytest.mark.parametrize(
    ("device", "programs"),
    [
        (STANDARD, CLAW_1 | {"Brain Blast"}),
        ("EI Hacking Device", CLAW_1 | {"Brain Blast", "Sucker Punch"}),
        (PLUS, CLAW_1 | {"Oblivion", "Brain Blast", "Sucker Punch"}),
        (ASSAULT, CLAW_3),
        ("EI Assault Hacking Device", CLAW_3 | {"Stop!"}),
        (DEFENSIVE, set()),
    ],
)
def test_each_device_has_its_own_attacks(battle, device, programs):
    hacker, _ = hacker_and(battle, device, **TAG, equipment=[STANDARD])

    assert attacks(battle, hacker) == programs


@pytest.mark.rule("n3.hacking-devices")
@pytest.mark.parametrize("state", ["Disabled", "Isolated"])
def test_a_device_is_comms_equipment(battle, state):
    hacker = battle.active((10, 10), equipment=[STANDARD], states=(state,))
    battle.reactive((10, 16), **HEAVY)

    assert not attacks(battle, hacker)
    assert "Fairy Dust" not in battle.options(hacker)


@pytest.mark.rule("n3.non-hackable")
@pytest.mark.parametrize(
    "target", [{}, {"type": "HI", "skills": ["Non-Hackable"]}, TAG | {"skills": ["Non-Hackable"]}]
)
def test_only_spotlight_reaches_a_trooper_that_is_not_hackable(battle, target):
    hacker, _ = hacker_and(battle, ASSAULT, **target)

    assert attacks(battle, hacker) == {"Spotlight"}


@pytest.mark.rule("n3.hacking-area")
@pytest.mark.parametrize(
    ("y", "marker", "reached"), [(18.9, "", 1), (19.1, "", 0), (16, "Camouflage", 0)]
)
def test_a_hacker_reaches_models_in_its_zone_of_control_through_walls(battle, y, marker, reached):
    hacker, _ = hacker_and(battle, STANDARD, (10, y), **HEAVY, marker=marker)
    battle.wall((5, 12), (15, 13))

    assert bool(attacks(battle, hacker)) == reached


@pytest.mark.rule("n3.hacking-attacks", "n3.program.basilisk", "n3.hacking-area")
def test_the_books_basilisk_is_split_and_one_target_proves_too_far(battle):
    battle.agree(points=0, measuring="strict")
    morgana = battle.active((10, 10), equipment=[ASSAULT], wip=15)
    battle.active((20, 30), equipment=["Repeater"])
    knight, orc = battle.reactive((26, 30), **HEAVY), battle.reactive((10, 30), **HEAVY)

    battle.order(
        morgana,
        hack("Basilisk", {knight: 2, orc: 1}),
        aros={knight: RESET, orc: shoot(morgana)},
        dice=[6, 11, 8, 20, 10],
    )

    assert not battle.rolls(orc, "Face to Face")
    assert [len(roll.dice) for roll in battle.rolls(knight, "BTS Roll")] == [1]
    assert (battle[knight].states, battle[orc].states) == (("Immobilized-1",), ())


@pytest.mark.rule("n3.hacking-attacks", "n3.program.spotlight")
def test_the_books_spotlight_beats_a_reset_and_needs_no_bts_roll(battle):
    morgana, jedak = hacker_and(battle, STANDARD)

    battle.order(morgana, hack("Spotlight", jedak), aros={jedak: RESET}, dice=[10, 9])

    assert (needed(battle, morgana), battle[jedak].states) == (11, ("Targeted",))
    battle.end_turn()
    assert not battle[jedak].states


@pytest.mark.rule("n3.hacking-attacks")
@pytest.mark.parametrize(("aro", "dice", "hacked"), [(RESET, [], False), (dodge(), [1], True)])
def test_a_reset_evades_a_hack_and_a_dodge_does_not(battle, aro, dice, hacked):
    hacker, target = hacker_and(battle, STANDARD, **HEAVY)

    battle.order(hacker, hack("Gotcha!", target), aros={target: aro}, dice=[5, 9, *dice])

    assert bool(battle[target].states) == hacked


def hold(battle, device, name, burst, saves):
    """Hits once with the whole Burst, and gives the turns for which the target is Immobilized."""
    hacker, target = hacker_and(battle, device, **HEAVY)
    battle.order(hacker, hack(name, {target: burst}), dice=[1, *[20] * (burst - 1), *saves])
    turns = 0
    while "Immobilized-1" in battle[target].states and turns < 3:
        battle.end_turn()
        turns += 1
    return turns


@pytest.mark.rule("n3.program.gotcha")
@pytest.mark.parametrize(("save", "turns"), [(10, 2), (11, 0)])
def test_gotcha_immobilizes_for_two_turns(battle, save, turns):
    assert hold(battle, STANDARD, "Gotcha!", 2, [save]) == turns


@pytest.mark.rule("n3.program.basilisk")
def test_basilisk_has_three_dice(battle):
    assert hold(battle, ASSAULT, "Basilisk", 3, [10]) == 2


@pytest.mark.rule("n3.program.carbonite")
def test_carbonite_has_3_and_forces_two_rolls_but_ends_with_the_turn(battle):
    assert hold(battle, ASSAULT, "Carbonite", 2, [11, 10]) == 1
    assert needed(battle, battle.troopers[0].id) == 17


@pytest.mark.rule("n3.program.stop")
@pytest.mark.parametrize(("save", "turns"), [(14, 2), (15, 0)])
def test_stop_halves_bts(battle, save, turns):
    assert hold(battle, "EI Assault Hacking Device", "Stop!", 2, [save]) == turns


@pytest.mark.rule("n3.program.oblivion")
def test_a_critical_with_oblivion_isolates_without_a_roll(battle):
    hacker, target = hacker_and(battle, ASSAULT, **HEAVY)

    battle.order(hacker, hack("Oblivion", target), dice=[14])

    assert (battle[target].states, battle[target].wounds_lost) == (("Isolated",), 0)


@pytest.mark.rule("n3.program.blackout")
@pytest.mark.parametrize(("save", "states"), [(15, ("Disabled",)), (16, ())])
def test_blackout_disables_comms_equipment_on_anyone(battle, save, states):
    hacker, target = hacker_and(battle, STANDARD, equipment=["Repeater"])

    battle.order(hacker, hack("Blackout", target), dice=[1, save])

    assert battle[target].states == states


@pytest.mark.rule("n3.program.brain-blast")
def test_brain_blast_wounds_a_hacker_for_each_failed_roll(battle):
    hacker, rival = hacker_and(battle, STANDARD, equipment=[ASSAULT], w=3, arm=9)

    odds = battle.preview(hacker, hack("Brain Blast", {rival: 2})).odds
    battle.order(hacker, hack("Brain Blast", {rival: 2}), dice=[1, 2, 14, 14])

    assert battle[rival].wounds_lost == 2
    assert odds[0].chance == pytest.approx(1 - (1 - (13 * 0.7 + 1) / 20) ** 2)


@pytest.mark.rule("n3.program.sucker-punch")
def test_sucker_punch_hinders_its_target_and_forces_two_rolls(battle):
    hacker, rival = hacker_and(battle, PLUS, equipment=[ASSAULT], w=2)

    battle.order(hacker, hack("Sucker Punch", rival), aros={rival: RESET}, dice=[1, 10, 16, 17])

    assert (needed(battle, rival), battle[rival].wounds_lost) == (9, 1)


@pytest.mark.rule("n3.program.expel", "n3.program.overlord")
def test_expel_puts_the_pilot_out_of_a_tag_which_then_cannot_be_possessed(battle):
    pilot = {"name": "Pilot", "cc": 13, "bs": 11, "ph": 10, "wip": 13, "arm": 0}
    hacker, tag = hacker_and(battle, ASSAULT, **TAG, skills=["Manned"], alternate=pilot)

    battle.order(hacker, hack("Expel", tag), dice=[1, 7])

    assert [each.profile.name for each in battle.sitting.table.force(1)] == ["Trooper", "Pilot"]
    assert not attacks(battle, hacker) & {"Expel", "Overlord", "Total Control"}


@pytest.mark.rule("n3.program.expel")
@pytest.mark.parametrize(("shots", "is_aboard"), [([20, 20, 20], True), ([5, 20, 20, 1], False)])
def test_an_expelled_pilot_mounts_in_aro_unless_it_is_shot_first(battle, shots, is_aboard):
    pilot = {"name": "Pilot", "cc": 13, "bs": 11, "ph": 10, "wip": 13, "arm": 0}
    hacker = battle.active((10, 14), equipment=[ASSAULT])
    battle.active((50, 10))
    tag = battle.reactive((10, 20), facing=90, **TAG, skills=["Manned"], alternate=pilot)
    battle.order(hacker, hack("Expel", tag), dice=[1, 7])
    pilot = battle.sitting.table.force(1)[-1].id

    battle.order(hacker, shoot(pilot), aros={pilot: skill("Mount")}, dice=shots)

    assert ("Vacant" not in battle[tag].states) == is_aboard == (not battle[pilot].on_table)


@pytest.mark.rule("n3.program.breakwater")
def test_breakwater_takes_6_from_the_attack(battle):
    hacker, rival = hacker_and(battle, STANDARD, equipment=[PLUS])

    battle.order(hacker, hack("Gotcha!", rival), aros={rival: skill("Breakwater")}, dice=[3, 4])

    assert (needed(battle, hacker), battle[rival].states) == (8, ())


@pytest.mark.rule("n3.program.zero-pain")
def test_zero_pain_has_two_dice_in_aro(battle):
    hacker, rival = hacker_and(battle, STANDARD, equipment=[DEFENSIVE])

    battle.order(hacker, hack("Gotcha!", rival), aros={rival: skill("Zero Pain")}, dice=[5, 20, 6])

    assert not battle[rival].states


@pytest.mark.rule("n3.program.counterstrike")
def test_counterstrike_turns_the_attack_on_the_attacker(battle):
    hacker, rival = hacker_and(battle, STANDARD, equipment=[DEFENSIVE])
    aros = {rival: skill("Counterstrike")}

    battle.order(hacker, hack("Brain Blast", rival), aros=aros, dice=[5, 6, 14])

    assert (needed(battle, hacker), needed(battle, rival)) == (8, 9)
    assert (battle[hacker].wounds_lost, battle[rival].wounds_lost) == (1, 0)


@pytest.mark.rule("n3.program.breakwater")
def test_a_defence_needs_an_attack_and_serves_the_active_hacker_too(battle):
    hacker, rival = hacker_and(battle, PLUS, equipment=[STANDARD])
    assert "Breakwater" not in battle.options(hacker)

    aros = {rival: hack("Brain Blast", hacker)}
    battle.order(hacker, skill("Idle"), skill("Breakwater"), aros=aros, dice=[2, 3])

    assert (needed(battle, rival), battle[hacker].wounds_lost) == (6, 0)


@pytest.mark.rule("n3.program.u-turn")
def test_each_u_turn_from_anywhere_takes_3_from_a_guided_attack(battle):
    launcher = battle.active((10, 10), weapons=["Smart Missile Launcher"])
    battle.reactive((10, 40), facing=NORTH, states=("Targeted",))
    hackers = [battle.reactive((x, 80), facing=NORTH, equipment=[STANDARD]) for x in (40, 50)]
    aros = dict.fromkeys(hackers, skill("U-Turn against Trooper A"))

    battle.order(launcher, skill("Guided Attack: Smart Missile Launcher"), aros=aros, dice=[13])

    assert battle.needed(launcher) == 12


@pytest.mark.rule("n3.firewall", "n3.repeater")
def test_the_books_two_firewalls_count_once(battle):
    hacker, rival = hacker_and(battle, STANDARD, (60, 60), equipment=[DEFENSIVE])
    battle.reactive((10, 16), equipment=["Repeater"])

    battle.order(hacker, hack("Brain Blast", rival), dice=[1, 12])

    (save,) = battle.rolls(rival, "Damage 14")
    assert (needed(battle, hacker), save.terms[0].value, battle[rival].wounds_lost) == (11, 3, 0)


@pytest.mark.rule("n3.repeater")
def test_an_enemy_repeater_leads_to_those_near_it_behind_a_firewall(battle):
    hacker, near = hacker_and(battle, STANDARD, (10, 23), **HEAVY)
    far = battle.reactive((10, 30), **HEAVY)
    battle.reactive((10, 16), equipment=["Repeater"])

    assert battle.preview(hacker, hack("Gotcha!", far)).refusal
    battle.order(hacker, hack("Gotcha!", near), dice=[20])

    assert needed(battle, hacker) == 11


@pytest.mark.rule("n3.repeater")
def test_an_enemy_repeater_under_a_marker_is_of_no_use(battle):
    hacker, _ = hacker_and(battle, STANDARD, (60, 60), equipment=[STANDARD])
    battle.reactive((10, 16), equipment=["Repeater"], marker="Camouflage")

    assert not attacks(battle, hacker)


@pytest.mark.rule("n3.repeater")
@pytest.mark.parametrize("concealment", [{"marker": "Camouflage"}, {"hidden": True}])
def test_using_an_allys_repeater_reveals_it(battle, concealment):
    hacker, target = hacker_and(battle, STANDARD, (10, 40), facing=NORTH, **HEAVY)
    relay = battle.active((10, 34), equipment=["Repeater"], **concealment)

    assert "reveals the Repeater" in battle.preview(hacker, hack("Gotcha!", target)).notes[0]
    battle.order(hacker, hack("Gotcha!", target), aros={target: RESET}, dice=[20, 20])

    assert (needed(battle, hacker), battle[relay].presence) == (14, "model")


@pytest.mark.rule("n3.repeater", "n3.hacking-area")
@pytest.mark.parametrize("stealthy", [False, True])
def test_a_hacker_reacts_through_a_repeater_to_whoever_is_heard(battle, stealthy):
    walker = battle.active((10, 10), **HEAVY, skills=["Stealth"] * stealthy)
    battle.reactive((10, 20), facing=NORTH, equipment=["Repeater"])
    hacker = battle.reactive((60, 60), facing=NORTH, equipment=[STANDARD])

    battle.declare(walker, move((10, 12)))

    assert attacks(battle, hacker) == (set() if stealthy else {"Gotcha!"})


@pytest.mark.rule("n3.deflector", "n3.tinbot")
@pytest.mark.parametrize(
    ("gear", "states", "value"),
    [
        (["Deflector L1"], (), 11),
        (["Deflector L2", "TinBot A"], (), 8),
        (["TinBot A"], (), 11),
        (["TinBot B"], (), 8),
        (["TinBot B"], ("Isolated",), 14),
        (["TinBot B"], ("Sepsitorized",), 14),
        (["TinBot B"], ("Targeted",), 11),
    ],
)
def test_the_best_working_deflector_hinders_an_attack(battle, gear, states, value):
    hacker, target = hacker_and(battle, STANDARD, **HEAVY, equipment=gear, states=states)
    battle.bystander()

    battle.order(hacker, hack("Gotcha!", target), dice=[20])

    assert needed(battle, hacker) == value


@pytest.mark.rule("n3.hacker")
@pytest.mark.parametrize(("start", "may_hack"), [(13, True), (16 - BASE, False)])
def test_a_hacker_may_answer_a_charge_but_cannot_hack_once_engaged(battle, start, may_hack):
    knight = battle.active((10, start), **HEAVY)
    hacker = battle.reactive((10, 16), equipment=[STANDARD])

    battle.declare(knight, move((10, 16 - BASE)) if may_hack else skill("Idle"))

    assert ("Gotcha!" in attacks(battle, hacker)) == may_hack


@pytest.mark.rule("n3.hacking-attacks")
def test_a_hack_from_a_marker_is_a_surprise_shot(battle):
    hacker = battle.active((10, 10), equipment=[STANDARD], marker="Camouflage")
    target = battle.reactive((10, 16), **HEAVY)

    battle.order(hacker, hack("Gotcha!", target), aros={target: RESET}, dice=[20, 20])

    assert (needed(battle, target), battle[hacker].presence) == (9, "model")
