import pytest

from enfilade.games.star_breach.table import Order, Phase
from enfilade.geometry import Area, rectangle
from tests.games.star_breach.enlistment import (
    ASSAULT,
    RIFLEMAN,
    TARGET,
    WIN_BY_4,
    bearing,
    enlisted,
    use,
)
from tests.games.star_breach.seance import fielded, gifted, profile_of, until_turn
from tests.games.star_breach.skirmish import (
    A2,
    A3,
    B2,
    B3,
    MISS,
    A,
    B,
    Skirmish,
    block,
    model,
    move,
    point,
)
from tests.harness.sitting import choose

EGG = "s0.2"
"""The first model to join a lone soldier and its reserve."""
MOTHER = enlisted((10, 10), "hive", "Brood Mother")
LAY = choose("Fire: Lay an egg", A, at=point(10, 16))


def bare(soldier):
    """Without Scuttering Horde, which asks at the start of each turn."""
    traits = tuple(rule for rule in soldier[1].traits if rule != "Scuttering Horde")
    return gifted(soldier, traits=traits)


@pytest.mark.rule("sb.warband.hivemind", "sb.soldier.brood-mother")
@pytest.mark.parametrize(("mothers", "victim", "initiative"), [(0, B, 1), (1, B, 4), (1, B3, 1)])
def test_the_hive_falls_to_initiative_one_with_its_mind(mothers, victim, initiative):
    hive = [
        enlisted((10, 30), "hive", "Taskmaster", primary="Needle Rifle", health=1),
        enlisted((30, 30), "hive", "Drone X"),
        *[enlisted((16, 28), "hive", "Brood Mother", health=1)] * mothers,
    ]
    table = Skirmish([RIFLEMAN], hive)
    table.play(choose("Fire: Bolt Rifle", A, target=[victim]), dice=[6, 6, 1, 1])
    assert (table[victim].alive, table.stats(B2).initiative) == (False, initiative)


@pytest.mark.rule("sb.warband.scuttering-horde")
def test_the_horde_runs_through_rubble_climbs_any_wall_and_falls_unharmed():
    rubble = Area(rectangle(*point(8, 8)[:2], *point(12, 12)[:2]), 0, 30, "difficult ground")
    drone = enlisted((10, 10), "hive", "Drone X")
    table = Skirmish([drone], TARGET, scenery=[block(8, 11, 12, 13, 5)], areas=[rubble])
    route = table.referee.route(
        0,
        table.prompt(0).id,
        0,
        f"run:{table.handle(0, A)}",
        "path",
        [point(10, 12, 5), point(10, 14)],
    )

    table.play(choose("Run", A, path=route.path))

    assert (table[A].at, table[A].health) == (point(10, 14), 8)


@pytest.mark.rule("sb.warband.scuttering-horde")
def test_three_of_the_horde_move_three_inches_as_a_turn_starts():
    drones = [enlisted((x, 10), "hive", "Drone X") for x in (10, 14, 18, 22)]
    table = Skirmish(drones, TARGET, phase=Phase.END)
    assert table.refusal(move("Scutter", A, (10, 10), (10, 13.5)))

    table.play(move("Scutter", A, (10, 10), (10, 13)))
    assert table.options(A) == []
    table.play(move("Scutter", A2, (14, 10), (14, 13)), move("Scutter", A3, (18, 10), (18, 13)))

    assert (table[A3].at, table.title) == (point(18, 13), "Give an order")


@pytest.mark.rule("sb.soldier.flying")
def test_a_drone_z_flies_through_a_wall():
    table = Skirmish(
        [enlisted((10, 10), "hive", "Drone Z")], TARGET, scenery=[block(1, 12, 30, 13, 9)]
    )
    assert table.play(move("Run", A, (10, 10), (10, 15)))[A].at == point(10, 15)


@pytest.mark.rule("sb.soldier.reaper")
def test_a_reaper_fires_twice_for_one_die():
    lash = choose("Fire: Acidic Lash", A)
    table = Skirmish([enlisted((10, 10), "hive", "Reaper")], [model((10, 20))])
    table.play(lash, lash, dice=MISS * 4)
    assert (table[A].orders, table.title) == ((Order.FIRE,), "Give an order to A2")


@pytest.mark.rule("sb.weapon.eggs")
@pytest.mark.parametrize(("face", "born"), [(4, ["Drone Y"]), (3, [])])
def test_an_egg_hatches_on_four_or_more_as_the_next_turn_starts(face, born):
    table = Skirmish([bare(MOTHER)], TARGET)
    assert table.refusal(choose("Fire: Lay an egg", A, at=point(10, 18)))
    table.play(LAY, choose("Down", A2))
    assert table[EGG].at == point(10, 16)

    table.play(choose("Pass"), dice=[face])

    young = [each for each in table.table.standing if each.spawned]
    assert [
        (each.name, each.weapons[0].name, each.unspent, each.profile.bounty) for each in young
    ] == [(name, "Needle Gun", 1, 0) for name in born]


@pytest.mark.rule("sb.weapon.eggs")
@pytest.mark.parametrize("order", ["Fire: Bolt Rifle", "Assault"])
def test_any_attack_destroys_an_egg_with_no_roll(order):
    table = Skirmish([MOTHER], [model((10, 22), "Bolt Rifle", order=None)])
    table.play(LAY, choose(order, B, target=[EGG]), draws=[2])
    assert not table[EGG].alive


@pytest.mark.rule("sb.weapon.spore-cannon")
def test_a_model_that_spores_kill_becomes_an_egg():
    table = Skirmish([MOTHER], [model((10, 30), health=6), model((40, 30))])
    table.play(choose("Fire: Spore Cannon", A), dice=WIN_BY_4 * 2)
    assert (table[B].alive, table[EGG].name, table[EGG].at) == (False, "Egg", point(10, 30))


@pytest.mark.rule("sb.relic.adrenalin-sac", "sb.relic.overclocked-driver")
@pytest.mark.parametrize("relic", ["Adrenalin Sac", "Overclocked Driver"])
def test_a_stimulant_gives_initiative_once(relic):
    table = Skirmish([bearing(relic)], TARGET).play(use(relic, A))
    assert table.stats(A).initiative == 4
    assert f"Use {relic}" not in until_turn(table, 3).options(A)


@pytest.mark.rule("sb.relic.toxin-sac")
def test_a_toxin_sac_takes_one_roll_past_armour():
    table = Skirmish([bearing("Toxin Sac", weapon="Pulse Carbine")], [model((10, 25), a=9)])
    table.play(choose("Fire: Pulse Carbine", A), use("Toxin Sac"), dice=WIN_BY_4 * 2)
    assert table[B].health == 8 - 6


@pytest.mark.rule(
    "sb.relic.elongated-limbs", "sb.relic.scales-of-the-fallen", "sb.relic.hyper-adaptive-scaling"
)
def test_limbs_scales_and_scaling_last_the_battle():
    table = Skirmish([bearing("Elongated Limbs", "Scales of the Fallen")], TARGET)
    assert profile_of(table, A) == (6, 3, 3)
    assert fielded("hive", soldier="Drone X", relics=["Hyper Adaptive Scaling"]).health == 10


@pytest.mark.rule("sb.relic.oversized-mandible")
@pytest.mark.parametrize(("weapon", "wounds"), [("Corrupted Blade", 10), ("Bolt Rifle", 5)])
def test_a_mandible_helps_only_melee_weapons(weapon, wounds):
    table = Skirmish([bearing("Oversized Mandible", weapon=weapon)], [model((10, 14), h=20)])
    assert table.play(ASSAULT, dice=WIN_BY_4)[B].health == 20 - wounds


@pytest.mark.rule("sb.relic.magnified-oculus")
def test_an_oculus_adds_six_inches_of_range():
    table = Skirmish([bearing("Magnified Oculus")], [model((10, 41)), model((10.5, 42.5))])
    assert table.refusal(choose("Fire: Bolt Rifle", A, target=[B])) is None
    assert table.refusal(choose("Fire: Bolt Rifle", A, target=[B2]))
