import pytest

from enfilade.games.infinity.sequence.declarations import Order
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.reset import RESET, Reset
from enfilade.geometry import MM, touching
from enfilade_protocol.views import TokenView
from tests.games.infinity.battle import BASE, NORTH, SOUTH, dodge, move, point, shoot, skill
from tests.harness.sitting import choose

CAUTIOUS = "Cautious Movement"
MISSES = [20, 20, 20]


def creep(to):
    return lambda trooper: choose(CAUTIOUS, trooper.id, path=[trooper.at, point(to)])


def two_walls(battle):
    """With an alley between them, at x = 10, that anyone to the north looks down."""
    battle.wall((4, 11), (9.3, 12))
    battle.wall((10.7, 11), (16, 12))


@pytest.mark.rule("n3.cautious-movement")
def test_a_cautious_movement_from_cover_to_cover_gives_no_aro(battle):
    angus = battle.active((8.2, 10.4))
    battle.reactive((10, 30))
    battle.reactive((10, 34), marker="TO Camouflage")
    two_walls(battle)

    battle.declare(angus, creep((11.8, 10.4)))

    assert battle.sitting.prompt(0).title == "Spend an Order"
    assert battle[angus].at == point((11.8, 10.4))


@pytest.mark.rule("n3.cautious-movement")
def test_a_hidden_trooper_neither_forbids_a_cautious_movement_nor_reacts_to_it(battle):
    marker = battle.active((8.2, 10.4), marker="Camouflage")
    battle.reactive((10, 30))
    battle.reactive((22, 8), hidden=True)
    two_walls(battle)

    battle.declare(marker, creep((11.8, 10.4)))

    assert (battle.sitting.deciding, battle[marker].presence) == ([0], "marker")


@pytest.mark.rule("n3.cautious-movement")
def test_one_that_ends_in_sight_gives_aros_as_usual(battle):
    angus, ortega = battle.active((8.2, 10.4)), battle.reactive((10, 30))
    two_walls(battle)
    assert "gives AROs" in battle.preview(angus, creep((10, 10.4))).notes[0]

    battle.order(angus, creep((10, 10.4)), aros={ortega: shoot(angus)}, dice=[20])

    assert battle.rolls(ortega)


@pytest.mark.rule("n3.cautious-movement", "n3.stealth")
@pytest.mark.parametrize(
    ("y", "profile", "allowed"),
    [(30, {"type": "REM"}, False), (17, {}, False), (17, {"skills": ["Stealth"]}, True)],
)
def test_remotes_never_move_cautiously_and_in_a_zone_of_control_only_stealth_does(
    battle, y, profile, allowed
):
    mover = battle.active((7, 10.4), **profile)
    battle.reactive((7, y))
    two_walls(battle)

    assert (CAUTIOUS in battle.options(mover)) == allowed


@pytest.mark.rule("n3.alert", "n3.change-facing")
def test_an_alert_lets_a_distant_ally_change_facing_against_the_shot(battle):
    ortega = battle.active((10, 6))
    angus, bipandra = battle.reactive((10, 22), facing=NORTH), battle.reactive((30, 50))
    battle.declare(ortega, move((10, 10)))
    assert battle.options(angus) == set()
    battle.react({bipandra: skill("Alert")})
    battle.sitting.answer(1, choose("Change Facing", allies=[angus]))
    battle.declare(ortega, shoot(angus))

    battle.sitting.script(7, 5, 20, 20)
    battle.react()

    assert (battle.needed(angus), battle.saves(angus), battle[angus].facing) == (7, 0, SOUTH)


@pytest.mark.rule("n3.alert", "n3.camouflage")
def test_there_is_no_alert_engage_or_reset_against_a_marker(battle):
    marker, guard = battle.active((10, 10), marker="Camouflage"), battle.reactive((10, 12))
    battle.reactive((30, 30), facing=NORTH)

    battle.declare(marker, skill("Idle"))

    assert battle.options(guard) == {"Change Facing", "Delay", "Discover", "Dodge", "No ARO"}


@pytest.mark.rule("n3.engage")
def test_a_won_engage_follows_the_enemy_and_the_active_player_places_it(battle):
    angus, jedak = battle.active((10, 10)), battle.reactive((10, 12.5), ph=14)
    battle.declare(angus, shoot(jedak))
    battle.react({jedak: skill("Engage")})
    battle.declare(angus, move((13, 10)))
    battle.sitting.script(5, 20, 20, 9)
    battle.react()

    battle.sitting.answer(0, choose("Place", spot=point((13, 8))))

    assert touching(battle[jedak].body, battle[angus].body)
    assert battle[jedak].at[1] < point((0, 9.1))[1]
    assert battle.saves(jedak) == 0


@pytest.mark.rule("n3.engage")
def test_a_lost_engage_takes_the_hit_and_stays_put(battle):
    angus, jedak = battle.active((10, 10)), battle.reactive((10, 12.5), ph=17, type="TAG")

    battle.order(angus, shoot(jedak), aros={jedak: skill("Engage")}, dice=[12, 20, 20, 9, 20])

    assert (battle.needed(jedak), battle.saves(jedak)) == (11, 1)
    assert battle[jedak].at == point((10, 12.5))


@pytest.mark.rule("n3.engage")
@pytest.mark.parametrize(
    ("y", "walled", "allowed"), [(12.9, False, True), (13.1, False, False), (12.9, True, False)]
)
def test_engage_needs_a_way_to_an_enemy_within_two_inches(battle, y, walled, allowed):
    angus, jedak = battle.active((10, 10), s=7 if walled else 2), battle.reactive((10, y))
    if walled:
        battle.wall((2, 11.5), (18, 11.7), height=1.8)

    battle.declare(angus, skill("Idle"))

    assert "Dodge" in battle.options(jedak)
    assert ("Engage" in battle.options(jedak)) == allowed


@pytest.mark.rule("n3.engage", "n3.weapon.mines")
@pytest.mark.parametrize(("dice", "mine"), [([5], "marker"), ([15, 20], "dead")])
def test_only_a_failed_engage_sets_off_a_mine(battle, dice, mine):
    layer = battle.active((14, 13), facing=180, weapons=["Anti-Personnel Mines"])
    runner, jedak = battle.active((8, 11)), battle.reactive((10, 13), facing=225)
    laying = next(label for label in battle.options(layer) if "Mines" in label)
    battle.order(layer, skill(laying))

    battle.order(runner, skill("Idle"), aros={jedak: skill("Engage")}, dice=dice)

    assert battle.sitting.table.pieces(0)[-1].presence == mine
    assert battle.saves(jedak) == len(dice) - 1


@pytest.mark.rule("n3.coup-de-grace")
def test_a_coup_de_grace_kills_the_unconscious_with_no_roll(battle):
    killer, victim = battle.active((10, 10)), battle.reactive((10, 14), arm=0)
    battle.reactive((60, 60), facing=NORTH)
    battle.order(killer, shoot(victim), dice=[1, 20, 20, 1])
    assert "Coup de Grâce" not in battle.options(killer)

    battle.order(killer, move((10, 14 - BASE)), skill("Coup de Grâce"))

    assert battle[victim].presence == "dead"


@pytest.mark.rule("n3.reset", "n3.state.immobilized-1")
@pytest.mark.parametrize(("die", "states"), [(12, ()), (13, ("Immobilized-1",))])
def test_a_reset_is_a_wip_roll_that_cancels_immobilized_one(battle, die, states):
    stuck = battle.active((10, 10), states=("Immobilized-1",))
    free = battle.active((14, 10))
    battle.reactive((60, 60), facing=NORTH)
    assert "Reset" not in battle.options(free)

    battle.order(stuck, skill("Reset"), dice=[die])

    assert battle[stuck].states == states


@pytest.mark.rule("n3.reset", "n3.dodge")
def test_a_reset_opposes_comms_attacks_and_no_bullets(battle):
    shooter, target = battle.active((10, 10)), battle.reactive((10, 16))

    battle.order(shooter, shoot(target), aros={target: skill("Reset")}, dice=[1, 20, 20, 11, 20])

    assert battle.saves(target) == 1
    scene = Scene(battle.sitting.table, Order(0, (shooter,)))
    (reset,) = Reset(RESET, target).attempts(scene)
    hack = reset.changed(declaration=Reset(RESET, shooter), evades=False, target=target)
    hack = hack.changed(mode=battle[shooter].profile.modes[0])
    assert reset.opposes(hack)
    assert not reset.changed(comms=False).opposes(hack)


@pytest.mark.rule("n3.activate")
def test_a_door_in_contact_is_closed_and_opened_without_a_roll(battle):
    porter, guard = battle.active((11.2, 10.5)), battle.reactive((11.2, 22))
    distant = battle.active((30, 5))
    battle.active((40, 5))
    battle.wall((4, 11), (10, 11.2))
    battle.wall((10 + 64 * MM / 254, 11), (18, 11.2))
    assert not any("Activate" in label for label in battle.options(distant))

    battle.order(porter, skill("Activate: close door 1"))
    assert "BS Attack" in battle.barred(porter)
    assert battle.preview(porter, move((11.2, 13))).refusal
    assert [token.label for token in battle.seen_by(1, TokenView)] == ["Door 1 (closed)"]
    battle.order(porter, skill("Activate: open door 1"), move((11.2, 11.1)))

    assert "Activate: close door 1" in battle.barred(porter)
    battle.order(porter, shoot(guard), dice=MISSES)


@pytest.mark.rule("n3.activate")
def test_a_door_does_not_close_on_a_base_that_barely_reaches_the_doorway(battle):
    porter = battle.active((11.2, 11 - BASE / 2 + 0.012))
    battle.reactive((60, 60))
    battle.wall((4, 11), (10, 11.2))
    battle.wall((10 + 64 * MM / 254, 11), (18, 11.2))

    assert "Activate: close door 1" in battle.barred(porter)


@pytest.mark.rule("n3.dodge", "n3.state.prone")
def test_a_dodge_in_aro_may_end_prone_and_facing_any_way(battle):
    shooter, target = battle.active((10, 10)), battle.reactive((10, 20))
    dive = skill("Dodge", posture="prone", facing=0)

    battle.order(shooter, shoot(target), aros={target: dive}, dice=[*MISSES, 5])

    assert (battle[target].prone, battle[target].facing) == (True, 0)


@pytest.mark.rule("n3.dodge")
def test_one_die_dodges_a_template_and_loses_to_a_rifle(battle):
    angus = battle.active((10, 10))
    morat, jedak = battle.reactive((16, 20)), battle.reactive((10, 16), weapons=["Chain Rifle"])
    aros = {morat: shoot(angus), jedak: shoot(angus, "Chain Rifle")}

    battle.order(angus, move((10, 11)), dodge(), aros=aros, dice=[9, 3, 20])

    assert battle.saves(angus) == 1


@pytest.mark.rule("n3.dodge")
@pytest.mark.parametrize(
    ("shot", "die", "hits"), [(5, 9, 1), (9, 6, 1), (12, 9, 2), (5, 6, 0)], ids=str
)
def test_one_die_against_a_rifle_and_a_mine_moves_only_if_it_escapes_both(battle, shot, die, hits):
    ortega = battle.active((10, 14), weapons=["Combi Rifle", "Anti-Personnel Mines"])
    angus = battle.reactive((10, 20), w=3)
    laying = next(label for label in battle.options(ortega) if "Mines" in label)
    battle.order(ortega, skill(laying))

    dice = [shot, 20, 20, die, *[20] * hits]
    battle.order(ortega, shoot(angus), aros={angus: dodge((12, 20))}, dice=dice)

    assert (battle.saves(angus), battle[angus].at == point((12, 20))) == (hits, not hits)


@pytest.mark.rule("n3.change-facing")
def test_a_tag_changing_facing_against_a_template_rolls_ph_minus_nine(battle):
    akal = battle.active((10, 12), weapons=["Boarding Shotgun"])
    raicho = battle.reactive((10, 20), facing=NORTH, type="TAG", ph=17)
    blast = shoot({raicho: 2}, "Boarding Shotgun (Blast)")

    battle.order(akal, move((10, 14)), blast, aros={raicho: skill("Change Facing")}, dice=MISSES)

    assert battle.needed(raicho) == 8
