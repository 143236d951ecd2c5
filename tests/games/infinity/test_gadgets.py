import pytest

from enfilade.geometry import gap, inches
from tests.games.infinity.battle import BASE, NORTH, move, point, shoot, skill
from tests.games.infinity.campaign import Campaign
from tests.games.infinity.infowar import HEAVY, PLUS, RESET, STANDARD, hack, hacker_and, needed
from tests.games.infinity.test_scenery import Town

REACTION = skill("Enhanced Reaction: Trooper B")


@pytest.fixture
def battle():
    return Campaign()


def team(battle, **ally):
    """A Hacker, an ally beside it, and an enemy Hacker that has both in its Zone of Control."""
    hacker = battle.active((10, 10), equipment=[STANDARD])
    friend = battle.active((13, 10), **ally)
    return hacker, friend, battle.reactive((11, 16), equipment=[STANDARD])


def devices(battle):
    return [each for each in battle.sitting.table.standing if each.role == "deployable"]


@pytest.mark.rule("n3.program.fairy-dust", "n3.firewall")
@pytest.mark.parametrize(("kind", "value"), [("HI", 9), ("REM", 12)])
def test_fairy_dust_gives_heavy_infantry_a_firewall_for_two_turns(battle, kind, value):
    hacker, ally, enemy = team(battle, type=kind)
    battle.order(hacker, skill("Fairy Dust"))
    battle.end_turn()

    battle.order(enemy, hack("Gotcha!", ally), dice=[20])
    battle.end_turn()

    assert (needed(battle, enemy), battle[hacker].states) == (value, ())


@pytest.mark.rule("n3.program.enhanced-reaction")
def test_enhanced_reaction_gives_a_remote_two_dice_in_aro(battle):
    hacker, remote, enemy = team(battle, type="REM")
    battle.order(hacker, REACTION)
    battle.end_turn()

    battle.order(enemy, skill("Idle"), aros={remote: shoot({enemy: 2})}, dice=[20, 20])
    battle.end_turn()

    assert not battle[remote].states


@pytest.mark.rule("n3.program.assisted-fire")
def test_assisted_fire_lends_a_remote_marksmanship_for_two_turns(battle):
    hacker, remote, enemy = team(battle, type="REM")
    battle.bystander()
    battle.order(hacker, skill("Assisted Fire: Trooper B"))

    battle.order(remote, shoot({enemy: 1}), dice=[1, 1])

    assert battle[enemy].presence == "dead"
    assert "Marksmanship L2" in battle[remote].rules
    battle.next_round()
    assert "Marksmanship L2" not in battle[remote].rules


@pytest.mark.rule("n3.supportware")
def test_a_second_supportware_ends_the_first(battle):
    hacker, remote, _ = team(battle, type="REM")
    battle.order(hacker, REACTION)

    battle.order(hacker, skill("Fairy Dust"))

    assert (battle[hacker].states, battle[remote].states) == (("Running Fairy Dust",), ())


@pytest.mark.rule("n3.supportware")
@pytest.mark.parametrize(
    ("program", "dice"), [("Blackout", 1), ("Brain Blast", 1), ("Brain Blast", 2)]
)
def test_supportware_ends_when_its_hacker_is_disabled_or_falls(battle, program, dice):
    hacker, remote, enemy = team(battle, type="REM")
    battle.order(hacker, REACTION)
    battle.end_turn()

    battle.order(enemy, hack(program, {hacker: dice}), dice=[12] * dice)

    assert not battle[remote].states
    assert "Running Enhanced Reaction" not in battle[hacker].states


@pytest.mark.rule("n3.program.enhanced-reaction")
def test_a_remote_must_be_in_the_hacking_area_and_have_no_other_hackers_program(battle):
    hacker, _, _ = team(battle, type="REM")
    other = battle.active((16, 10), equipment=[STANDARD])
    battle.active((60, 10), type="REM")

    battle.order(hacker, REACTION)

    assert not [each for each in battle.options(other) if "Enhanced" in each]


@pytest.mark.rule("n3.program.white-noise", "n3.white-noise-zone")
def test_white_noise_blinds_visors_alone_until_the_turn_ends(battle):
    hacker, visor = hacker_and(battle, PLUS, (10, 24), equipment=["Multispectral Visor L2"])
    plain = battle.reactive((12, 24))
    battle.order(hacker, skill("White Noise", aim=point((10, 14))), dice=[14])

    battle.declare(hacker, skill("Idle"))
    assert not battle.options(visor)
    assert "BS Attack: Combi Rifle" in battle.options(plain)
    battle.react()
    battle.sitting.script(20, 20, 20, 20)
    battle.declare(hacker, shoot(visor))
    battle.react({visor: shoot(hacker)})
    battle.end_turn()

    assert battle.needed(visor) == 12 + 3 - 6
    assert not battle.sitting.table.zones


@pytest.mark.rule("n3.program.white-noise")
def test_white_noise_must_lie_inside_the_hacking_area_and_needs_its_roll(battle):
    hacker, _ = hacker_and(battle, PLUS)

    assert "inside" in battle.preview(hacker, skill("White Noise", aim=point((10, 17)))).refusal
    battle.order(hacker, skill("White Noise"), dice=[15])

    assert not battle.sitting.table.zones


@pytest.mark.rule("n3.program.white-noise")
def test_white_noise_switches_off_its_hackers_camouflage(battle):
    hacker = battle.active((10, 10), equipment=[PLUS], skills=["Mimetism"])
    battle.bystander()

    battle.order(hacker, skill("White Noise"), dice=[1])

    assert "Mimetism" not in battle[hacker].rules


@pytest.mark.rule("n3.program.cybermask")
@pytest.mark.parametrize(("die", "guise"), [(14, "Impersonation-2"), (15, "")])
def test_cybermask_makes_an_unseen_hacker_an_impersonator(battle, die, guise):
    hacker, _ = hacker_and(battle, PLUS, (10, 30), facing=NORTH)

    battle.order(hacker, skill("Cybermask"), dice=[die])

    assert battle[hacker].guise == guise


@pytest.mark.rule("n3.program.cybermask")
def test_a_hack_from_under_a_cybermask_is_a_surprise_and_ends_it(battle):
    hacker, target = hacker_and(battle, PLUS, facing=NORTH, **HEAVY)
    battle.order(hacker, skill("Cybermask"), dice=[1])

    battle.order(hacker, hack("Gotcha!", target), aros={target: RESET}, dice=[20, 20])

    assert (needed(battle, target), battle[hacker].presence) == (9, "model")


@pytest.mark.rule("n3.program.cybermask")
def test_cybermask_is_barred_in_an_enemys_sight(battle):
    hacker, _ = hacker_and(battle, PLUS)

    assert "sees" in battle.barred(hacker)["Cybermask"]


@pytest.mark.rule("n3.program.lockpicker")
@pytest.mark.parametrize(("die", "stays_open"), [(12, False), (13, True)])
def test_lockpicker_works_a_security_gate_in_base_contact(die, stays_open):
    town = Town("Multitower")
    hacker = town.active((20, 17.5 - BASE / 2), equipment=[STANDARD])
    town.bystander()

    town.order(hacker, skill("Lockpicker: close door 1"), dice=[die])

    assert town.sitting.table.doors[0].open == stays_open


@pytest.mark.rule("n3.deployable-repeater")
def test_three_repeaters_are_left_along_the_route_and_work_from_the_next_order(battle):
    hacker = battle.active((40, 10), equipment=[STANDARD])
    scout = battle.active((10, 10), equipment=["Deployable Repeater"])
    battle.active((50, 10)), battle.active((52, 10))
    target = battle.reactive((10, 22), facing=NORTH, **HEAVY)
    assert "Hack: Gotcha!" not in battle.options(hacker)

    battle.order(scout, move((10, 13)), skill("Deployable Repeater", at=point((10, 15))))
    for _ in range(2):
        battle.order(scout, skill("Deployable Repeater"))

    assert [(each.profile.s, each.profile.w) for each in devices(battle)] == [(1, 1)] * 3
    assert "Deployable Repeater" not in battle.options(scout)
    battle.order(hacker, hack("Gotcha!", target), dice=[20])


@pytest.mark.rule("n3.fastpanda")
def test_a_fastpanda_runs_8_inches_once(battle):
    morgana, _ = hacker_and(battle, "FastPanda", (40, 40))
    too_far = skill("FastPanda", path=[point((10, 10)), point((10, 19.2))])

    assert "longer" in battle.preview(morgana, too_far).refusal
    battle.order(morgana, skill("FastPanda", path=[point((10, 10)), point((10, 18.9))]))

    (panda,) = devices(battle)
    assert gap(panda.body, battle[morgana].body) == pytest.approx(inches(7.9), abs=10)
    assert ("Repeater" in panda.rules, battle[morgana].states) == (True, ("Unloaded",))
    assert "FastPanda" not in battle.options(morgana)


@pytest.mark.rule("n3.fastpanda")
def test_the_books_fastpanda_cannot_pass_a_shut_way(battle):
    morgana, _ = hacker_and(battle, "FastPanda", (40, 40))
    battle.wall((0, 13), (30, 13.2))
    through, up_to = ([point((10, 10)), point((10, y))] for y in (16, 12.4))

    assert battle.preview(morgana, skill("FastPanda", path=through)).refusal
    battle.order(morgana, skill("FastPanda", path=up_to))

    assert devices(battle)[0].at == up_to[-1]
