"""Intuitive Attack and Speculative Fire."""

from dataclasses import replace

import pytest

from enfilade.engine.errors import Refusal
from tests.games.infinity.battle import NORTH, dodge, point, shoot, skill

PASS = 20
HUNCH = "Intuitive Attack: Chain Rifle"


def hunch(target):
    return skill(HUNCH, target=[target])


def lob(at, weapon="Grenades"):
    return skill(f"Speculative Fire: {weapon}", aim=point(at))


@pytest.mark.rule("n3.intuitive-attack")
@pytest.mark.parametrize(
    ("reaction", "dice", "saves"),
    [
        (shoot, [9, 5, PASS], (0, 1)),
        (shoot, [5, 9, PASS], (1, 0)),
        (lambda _: dodge(), [9, 5, PASS], (0, 1)),
        (lambda _: dodge(), [5, 9], (0, 0)),
    ],
)
def test_an_intuitive_attack_is_plain_wip_face_to_face_with_the_marker(
    battle, reaction, dice, saves
):
    fendetestas = battle.active((10, 10), weapons=["Chain Rifle (2)"], wip=13)
    marker = battle.reactive((10, 15), marker="TO Camouflage")
    battle.wall((9, 14), (11, 14.5), height=0.6)

    battle.order(fendetestas, hunch(marker), aros={marker: reaction(fendetestas)}, dice=dice)

    assert battle.needed(fendetestas) == 13
    assert (battle.saves(fendetestas), battle.saves(marker)) == saves


@pytest.mark.rule("n3.intuitive-attack")
def test_a_failed_intuitive_attack_reveals_nothing_and_may_not_be_tried_again(battle):
    gunner = battle.active((10, 10), weapons=["Chain Rifle"])
    marker = battle.reactive((10, 15), marker="Camouflage")

    battle.order(gunner, hunch(marker), dice=[13])

    assert battle[marker].presence == "marker"
    assert HUNCH not in battle.options(gunner)
    assert "Idle" in battle.options(gunner)


@pytest.mark.rule("n3.intuitive-attack")
def test_only_the_main_target_suffers_an_intuitive_critical(battle):
    gunner = battle.active((10, 10), weapons=["Chain Rifle"])
    other, main = (battle.reactive((10, y), marker="Camouflage") for y in (14, 17))

    battle.order(gunner, hunch(main), dice=[12, PASS])

    assert (battle[main].null, battle.saves(main), battle.saves(other)) == (True, 0, 1)


@pytest.mark.rule("n3.intuitive-attack")
def test_there_is_no_intuitive_attack_on_a_model_in_plain_sight(battle):
    gunner = battle.active((10, 10), weapons=["Chain Rifle"])
    battle.reactive((10, 15))

    assert HUNCH not in battle.options(gunner)


@pytest.mark.rule("n3.intuitive-attack")
@pytest.mark.parametrize(
    ("dice", "saves"),
    [
        ([8, 3, 3, PASS, PASS], [0, 1, 1]),
        ([5, 7, 3, PASS, PASS], [1, 0, 1]),
        ([5, 3, 6, PASS], [0, 1, 0]),
    ],
)
def test_one_intuitive_roll_out_of_smoke_faces_each_victim(battle, dice, saves):
    fendetestas = battle.active((10, 10), weapons=["Chain Rifle", "Smoke Grenades"])
    first, second = battle.reactive((10, 16)), battle.reactive((11.5, 18))
    battle.order(fendetestas, skill("BS Attack: Smoke Grenades"), dice=[1])

    aros = {first: shoot(fendetestas), second: dodge()}
    battle.order(fendetestas, hunch(first), aros=aros, dice=dice)

    assert (battle.needed(first), battle.needed(second)) == (12 + 3 - 6, 10 - 3)
    assert [battle.saves(each) for each in (fendetestas, first, second)] == saves


@pytest.mark.rule("n3.speculative-fire")
def test_smoke_lobbed_over_a_wall_and_the_dodge_under_it_are_two_normal_rolls(battle):
    jedak = battle.active((10, 10), weapons=["Smoke Grenades"], ph=14)
    angus = battle.reactive((10, 16))
    battle.wall((6, 13), (14, 13.5))

    battle.order(jedak, lob((10, 15), "Smoke Grenades"), aros={angus: dodge()}, dice=[2, 6])

    assert (battle.needed(jedak), battle.needed(angus)) == (14 - 3, 10 - 3)
    assert all("Normal Roll" in battle.rolls(each)[0].text for each in (jedak, angus))
    assert len(battle.sitting.table.zones) == 1


@pytest.mark.rule("n3.speculative-fire")
@pytest.mark.parametrize(("aim", "needed"), [((10, 16.3), 18 - 3 - 3 - 6), ((10, 17.5), 18 - 3)])
def test_a_template_beside_its_target_gets_round_cover_and_camouflage(battle, aim, needed):
    thrower = battle.active((10, 10), weapons=["Grenades (2)"], ph=18)
    target = battle.reactive((10, 16), facing=NORTH, skills=["TO Camouflage"])
    battle.wall((6, 15), (14, 15.5))

    battle.order(thrower, lob(aim), dice=[1, PASS])

    assert (battle.needed(thrower), battle.saves(target)) == (needed, 1)


@pytest.mark.rule("n3.speculative-fire")
def test_a_speculative_template_must_affect_a_model_and_lies_on_a_surface(battle):
    thrower = battle.active((10, 10), weapons=["Grenades"])
    battle.reactive((10, 16))
    battle.reactive((16, 16), marker="Camouflage")
    battle.wall((9, 16.6), (11, 18), height=5)

    for aim in [(16, 16), (10, 17)]:
        with pytest.raises(Refusal, match="must affect an enemy model"):
            battle.declare(thrower, lob(aim))


@pytest.mark.rule("n3.speculative-fire")
def test_beside_its_target_a_visor_adds_nothing_but_the_targeted_state_counts(battle):
    thrower = battle.active((10, 10), weapons=["Grenades"], equipment=["Multispectral Visor L1"])
    battle.reactive((10, 16), skills=["Mimetism"], states=("Targeted",))

    battle.order(thrower, lob((10, 17)), dice=[20])

    assert battle.needed(thrower) == 10 + 3 + 3


@pytest.mark.parametrize("measuring", [True, False])
def test_under_strict_measuring_the_options_do_not_tell_what_is_in_reach(battle, measuring):
    battle.scenario = replace(battle.scenario, measuring=measuring)
    gunner = battle.active((10, 10), weapons=["Chain Rifle", "Grenades"])
    battle.reactive((10, 40))
    battle.reactive((20, 40), marker="Camouflage")

    hopeless = {HUNCH, "BS Attack: Chain Rifle", "Speculative Fire: Grenades"}
    assert hopeless & battle.options(gunner) == (set() if measuring else hopeless)
