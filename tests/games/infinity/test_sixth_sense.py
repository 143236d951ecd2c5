import pytest

from tests.games.infinity.battle import BASE, NORTH, dodge, move, shoot, skill, strike

DELAY = skill("Sixth Sense: Delay")
L1, L2 = ["Sixth Sense L1"], ["Sixth Sense L2"]


@pytest.mark.rule("n3.sixth-sense-1")
def test_a_delayed_aro_answers_a_marker_from_behind_and_is_not_surprised(battle):
    spektr = battle.active((10, 10), marker="TO Camouflage")
    tracker = battle.reactive((10, 18), facing=NORTH, skills=L1)

    battle.declare(spektr, move((10, 12)))
    assert not any("BS Attack" in label for label in battle.options(tracker))
    battle.react({tracker: DELAY})
    battle.declare(spektr, shoot(tracker))
    battle.sitting.script(20, 20, 20, 20)
    battle.react({tracker: shoot(spektr)})

    assert "Face to Face" in battle.rolls(tracker)[0].text
    assert battle.needed(tracker) == 12 + 3 - 6


@pytest.mark.rule("n3.sixth-sense-1")
@pytest.mark.parametrize(
    ("second", "offered", "withheld"),
    [
        ("shoots", "BS Attack: Combi Rifle", "Sixth Sense: Delay"),
        ("moves", "Change Facing", "BS Attack: Combi Rifle"),
        ("idles", "Change Facing", "BS Attack: Combi Rifle"),
    ],
)
def test_after_delaying_it_shoots_back_only_if_attacked(battle, second, offered, withheld):
    alguacil = battle.active((10, 10))
    tracker = battle.reactive((10, 18), facing=NORTH, skills=L1)
    seconds = {"shoots": shoot(tracker), "moves": move((10, 13)), "idles": skill("Idle")}

    battle.declare(alguacil, move((10, 12)))
    battle.react({tracker: DELAY})
    battle.declare(alguacil, seconds[second])

    assert offered in battle.options(tracker)
    assert withheld not in battle.options(tracker)


@pytest.mark.rule("n3.sixth-sense-1", "n3.sixth-sense-2")
@pytest.mark.parametrize(("skills", "answers"), [(L1, False), (L2, True)])
def test_only_level_two_answers_from_beyond_the_zone_of_control(battle, skills, answers):
    shooter = battle.active((10, 10))
    target = battle.reactive((10, 24), facing=NORTH, skills=skills)

    battle.declare(shooter, shoot(target))

    assert ("BS Attack: Combi Rifle" in battle.options(target)) == answers


@pytest.mark.rule("n3.sixth-sense-2")
@pytest.mark.parametrize(("skills", "needed"), [(L1, 15 - 6), (L2, 15)])
def test_it_shoots_back_through_smoke_unhindered(battle, skills, needed):
    shooter = battle.active((10, 10), equipment=["Multispectral Visor L2"])
    target = battle.reactive((10, 24), skills=skills)
    battle.zone((5, 15), (15, 17), "Zero Visibility Zone")

    battle.order(shooter, shoot(target), aros={target: shoot(shooter)}, dice=[20] * 4)

    assert battle.needed(target) == needed


@pytest.mark.rule("n3.sixth-sense-2")
@pytest.mark.parametrize(("skills", "needed"), [(L1, 7), (L2, 10)])
def test_it_dodges_speculative_fire_as_if_it_saw_it(battle, skills, needed):
    gunner = battle.active((10, 10), weapons=["Light Grenade Launcher"])
    target = battle.reactive((10, 22), skills=skills)
    battle.wall((5, 15), (15, 16))
    lob = skill("Speculative Fire: Light Grenade Launcher")

    battle.order(gunner, lob, aros={target: dodge()}, dice=[20, 20])

    assert battle.needed(target) == needed


@pytest.mark.rule("n3.sixth-sense-1")
def test_it_is_not_surprised_in_close_combat(battle):
    ninja = battle.active((10, 10), marker="Camouflage")
    target = battle.reactive((10, 12 + BASE), skills=L1)

    battle.order(ninja, move((10, 12)), strike(target), aros={target: strike(ninja)}, dice=[20, 20])

    assert battle.needed(target) == 13


@pytest.mark.rule("n3.360-visor")
@pytest.mark.parametrize("equipment", [[], ["360º Visor"]])
def test_a_360_visor_sees_behind(battle, equipment):
    mover = battle.active((10, 10))
    watcher = battle.reactive((10, 30), facing=NORTH, equipment=equipment)

    battle.declare(mover, move((10, 12)))

    assert ("BS Attack: Combi Rifle" in battle.options(watcher)) == bool(equipment)
