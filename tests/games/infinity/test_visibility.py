import pytest

from tests.games.infinity.battle import (
    BASE,
    NORTH,
    discover,
    dodge,
    move,
    point,
    shoot,
    skill,
    strike,
)

LOW, POOR, ZERO = (f"{kind} Visibility Zone" for kind in ("Low", "Poor", "Zero"))
L1, L2, L3 = (f"Multispectral Visor L{level}" for level in (1, 2, 3))
BELT = (2, 15), (30, 17)
MISSES = [20, 20, 20]


def throw(at, weapon="Smoke Grenades"):
    def pick(trooper):
        return skill(f"BS Attack: {weapon}", aim=point(at))(trooper)

    return pick


def needs(battle, piece):
    return [sum(term.value for term in roll.terms) for roll in battle.rolls(piece)]


@pytest.mark.rule("n3.saturation")
@pytest.mark.parametrize(("zone", "dice"), [("Saturation Zone", 2), ("High Saturation Zone", 1)])
def test_saturation_takes_dice_but_never_the_last(battle, zone, dice):
    angus, ortega = battle.active((10, 10)), battle.reactive((10, 22))
    battle.zone(*BELT, zone)

    battle.order(angus, shoot(ortega), aros={ortega: shoot(angus)}, dice=[20] * (dice + 1))

    assert [len(battle.rolls(each)[0].dice) for each in (angus, ortega)] == [dice, 1]


@pytest.mark.rule("n3.low-and-poor-visibility")
def test_low_visibility_adds_to_camouflage_and_cover_into_or_through_the_zone(battle):
    angus, ortega = battle.active((10, 6)), battle.reactive((4, 19))
    spektr = battle.reactive((14, 16), skills=["TO Camouflage"])
    healer = battle.reactive((10, 16), skills=["Mimetism"])
    battle.zone(*BELT, LOW)
    battle.wall((9, 15), (11, 15.5), height=1)

    battle.order(angus, shoot({ortega: 1, spektr: 1, healer: 1}), dice=MISSES)

    assert needs(battle, angus) == [15 - 3, 15 - 9, 15 - 9]


@pytest.mark.rule("n3.low-and-poor-visibility")
def test_low_visibility_hinders_discover_and_a_forward_observer(battle):
    seeker = battle.active((10, 6), weapons=["Flash Pulse"])
    marker, ortega = battle.reactive((10, 16), marker="Camouflage"), battle.reactive((16, 19))
    battle.zone(*BELT, LOW)

    battle.order(seeker, discover(marker), shoot({ortega: 1}, "Flash Pulse"), dice=[20, 20])

    spotting, tagging = battle.rolls(seeker)
    assert spotting.goal == "6 or less"
    assert [(term.label, term.value) for term in tagging.terms][-1] == (LOW, -3)


@pytest.mark.rule("n3.low-and-poor-visibility")
def test_only_the_worst_zone_counts_and_a_dodge_ignores_it(battle):
    angus, ortega = battle.active((10, 10)), battle.reactive((10, 22))
    for zone in (LOW, POOR, POOR):
        battle.zone(*BELT, zone)

    battle.order(angus, shoot(ortega), aros={ortega: dodge()}, dice=[20] * 4)

    assert (battle.needed(angus), battle.needed(ortega)) == (9, 10)


@pytest.mark.rule("n3.multispectral-visor")
@pytest.mark.parametrize(
    ("visor", "camouflage", "zone", "needed"),
    [
        (L1, "Camouflage", LOW, 15),
        (L1, "TO Camouflage", POOR, 9),
        (L2, "TO Camouflage", POOR, 15),
        (L3, "TO Camouflage", ZERO, 15),
    ],
)
def test_a_visor_softens_camouflage_and_visibility(battle, visor, camouflage, zone, needed):
    shooter = battle.active((10, 10), skills=[visor])
    target = battle.reactive((10, 22), skills=[camouflage])
    battle.zone(*BELT, zone)

    battle.order(shooter, shoot(target), dice=MISSES)

    assert battle.needed(shooter) == needed


@pytest.mark.rule("n3.multispectral-visor")
def test_a_level_three_visor_discovers_without_a_roll(battle):
    seeker = battle.active((10, 10), skills=[L3])
    marker = battle.reactive((10, 40), marker="TO Camouflage")

    battle.order(seeker, discover(marker))

    assert battle[marker].presence == "model"


@pytest.mark.rule("n3.multispectral-visor")
@pytest.mark.parametrize(("attack", "needed"), [(shoot, 15), (strike, 13)])
def test_a_level_three_visor_is_not_surprised(battle, attack, needed):
    ninja, guard = (
        battle.active((10, 10), marker="Camouflage"),
        battle.reactive((10, 14), skills=[L3]),
    )
    dice = [20] * (4 if attack is shoot else 2)

    battle.order(
        ninja, move((10, 14 - BASE)), attack(guard), aros={guard: attack(ninja)}, dice=dice
    )

    assert battle.needed(guard) == needed


@pytest.mark.rule("n3.zero-visibility", "n3.multispectral-visor")
def test_through_zero_visibility_only_the_targets_that_face_the_shooter_react(battle):
    zakalwe = battle.active((10, 10), skills=[L2, "Camouflage"])
    angus = battle.reactive((4, 22), facing=NORTH)
    bipandra, spencer, silva = (battle.reactive((x, 22)) for x in (8, 12, 16))
    blind = battle.active((20, 10), skills=[L1])
    battle.zone(*BELT, ZERO)
    assert "BS Attack" in battle.barred(blind)

    battle.declare(zakalwe, shoot({angus: 1, bipandra: 1, spencer: 1}))
    assert battle.options(angus) == battle.options(silva) == set()
    assert battle.options(spencer) == {"BS Attack: Combi Rifle", "Dodge", "No ARO"}
    battle.react({bipandra: dodge(), spencer: shoot(zakalwe)})
    battle.sitting.script(*[20] * 5)
    battle.declare(zakalwe, skill("Idle"))

    assert (battle.needed(bipandra), battle.needed(spencer)) == (10, 15 - 6 - 3)


@pytest.mark.rule("n3.zero-visibility")
@pytest.mark.parametrize(("aro", "needed"), [(shoot, 9), (lambda _: dodge(), 7)])
def test_an_intuitive_attack_out_of_smoke_may_be_answered(battle, aro, needed):
    jedak, angus = battle.active((10, 16), weapons=["Chain Rifle"]), battle.reactive((10, 22))
    battle.zone(*BELT, ZERO)

    hunch = skill("Intuitive Attack: Chain Rifle")
    battle.order(jedak, hunch, aros={angus: aro(jedak)}, dice=[20, 20])

    assert battle.needed(angus) == needed
    assert "Face to Face" in battle.rolls(angus)[0].text


@pytest.mark.rule("n3.ammo.smoke")
@pytest.mark.parametrize(("second_shot", "hits", "clouds"), [(4, 0, 1), (13, 1, 0)])
def test_smoke_is_one_roll_against_every_shot_and_stays_only_if_it_beats_them_all(
    battle, second_shot, hits, clouds
):
    shaolin = battle.active((10, 10), ph=13, weapons=["Smoke Grenades"])
    first, second = battle.reactive((8.5, 17)), battle.reactive((11.5, 17))
    third = battle.reactive((10, 18), facing=NORTH)
    aros = {first: shoot(shaolin), second: shoot(shaolin), third: dodge((10, 20))}

    dice = [10, 3, second_shot, 7, *[20] * hits]
    battle.order(shaolin, throw((10, 16)), aros=aros, dice=dice)

    assert (battle.saves(shaolin), len(battle.sitting.table.zones)) == (hits, clouds)
    assert (battle.needed(third), battle[third].at) == (7, point((10, 20)))
    assert "Normal Roll" in battle.rolls(third)[0].text


@pytest.mark.rule("n3.ammo.smoke", "n3.multispectral-visor")
@pytest.mark.parametrize(("spot", "skills"), [((16, 10), []), ((10, 12), [L2])])
def test_smoke_stops_no_shot_that_it_does_not_block(battle, spot, skills):
    thrower = battle.active((10, 10), weapons=["Smoke Grenades"])
    guard = battle.reactive((10, 22), skills=skills)

    battle.order(thrower, throw(spot), aros={guard: shoot(thrower)}, dice=[10, 3, 20])

    assert (battle.saves(thrower), len(battle.sitting.table.zones)) == (1, 1)


@pytest.mark.rule("n3.360-visor")
@pytest.mark.parametrize("equipment", [[], ["360º Visor"]])
def test_only_a_360_visor_throws_smoke_behind_without_moving(battle, equipment):
    thrower = battle.active((10, 10), weapons=["Smoke Grenades"], equipment=equipment)
    battle.reactive((20, 30))

    refusal = battle.preview(thrower, throw((10, 5))).refusal

    assert refusal == (None if equipment else "There is no Line of Fire to that point.")


@pytest.mark.rule("n3.ammo.smoke")
def test_smoke_has_no_top_and_clears_with_the_turn(battle):
    thrower = battle.active((10, 10), weapons=["Smoke Grenades", "Combi Rifle"])
    sniper = battle.reactive((10, 22, 20))
    battle.wall((8, 21.5), (12, 24), height=20)

    battle.order(thrower, throw((10, 16)), dice=[5])
    assert "BS Attack" in battle.barred(thrower)
    battle.end_turn()

    assert "BS Attack: Combi Rifle" in battle.options(sniper)


@pytest.mark.rule("n3.ammo.nimbus", "n3.ammo.nimbus-plus")
@pytest.mark.parametrize(("weapon", "needed"), [("Nimbus", 12), ("Nimbus Plus", 9)])
def test_nimbus_stops_no_shot_but_dims_and_thins_later_ones_despite_a_visor(battle, weapon, needed):
    thrower = battle.active((10, 10), weapons=[f"{weapon} Grenades", "Combi Rifle"], skills=[L2])
    guard = battle.reactive((10, 22))
    grenade = throw((10, 16), f"{weapon} Grenades")
    battle.order(thrower, grenade, aros={guard: shoot(thrower)}, dice=[10, 3, 20])
    assert battle.saves(thrower) == 1

    battle.order(thrower, shoot(guard), dice=[20, 20])

    assert battle.needed(thrower) == needed
