from types import SimpleNamespace

import pytest

from enfilade.engine.dice import Dice
from enfilade.engine.errors import Refusal
from enfilade.games.infinity.sequence.dispersion import disperse, dispersed
from enfilade.geometry import Terrain, bearing, distance, inches
from enfilade_protocol.views import MarksView
from tests.games.infinity.battle import BASE, NORTH, dodge, move, point, shoot, skill

SHOTGUN = "Boarding Shotgun (Blast)"
PASS = 20


def spray(target, weapon="Chain Rifle", **values):
    return shoot({target: 1}, weapon, **values)


def saves(battle, *pieces):
    return [battle.saves(piece) for piece in pieces]


@pytest.mark.rule("n3.direct-templates", "n3.templates")
def test_a_direct_template_hits_all_under_it_with_no_roll_and_no_cover(battle):
    gunner = battle.active((10, 10), weapons=["Chain Rifle"])
    near, far = battle.reactive((10, 14)), battle.reactive((11.5, 19))
    aside = battle.reactive((13, 14))
    battle.wall((9.5, 13.3), (10.5, 13.5), height=0.6)

    battle.order(gunner, spray(near), dice=[12, PASS])

    assert battle.rolls(gunner) == []
    assert saves(battle, near, far, aside) == [1, 1, 0]
    assert battle[near].null


@pytest.mark.rule("n3.direct-templates")
@pytest.mark.parametrize(
    ("weapon", "reach"), [("Chain Rifle", 260 / 25.4), ("Light Flamethrower", 212 / 25.4)]
)
def test_a_teardrop_reaches_its_length_from_the_base(battle, weapon, reach):
    gunner = battle.active((10, 10), weapons=[weapon])
    within = battle.reactive((10, 10 + BASE + reach - 0.05))
    beyond = battle.reactive((10 + BASE + reach + 0.05, 10))

    assert battle.preview(gunner, spray(beyond, weapon)).refusal
    battle.order(gunner, spray(within, weapon), dice=[PASS])


@pytest.mark.rule("n3.direct-templates")
def test_the_template_is_on_the_table_from_its_declaration_and_may_be_aimed(battle):
    gunner = battle.active((10, 10), weapons=["Chain Rifle"])
    left, right = battle.reactive((8, 18)), battle.reactive((12, 18))
    assert len(battle.preview(gunner, spray(left)).odds) == 2

    battle.declare(gunner, spray(left, aim=point((10, 18))))
    (marks,) = battle.seen_by(1, MarksView)
    battle.react()
    battle.sitting.script(PASS, PASS)
    battle.declare(gunner, skill("Idle"))

    assert "area" in [mark.style for mark in marks.marks]
    assert saves(battle, left, right) == [1, 1]


@pytest.mark.rule("n3.direct-templates")
def test_total_cover_from_the_blast_focus_shelters(battle):
    gunner = battle.active((10, 10), weapons=["Chain Rifle"])
    exposed, sheltered = battle.reactive((10, 14)), battle.reactive((10, 18))
    battle.wall((8, 16), (12, 16.5))

    battle.order(gunner, spray(exposed), dice=[PASS])

    assert saves(battle, exposed, sheltered) == [1, 0]


@pytest.mark.rule("n3.direct-templates")
def test_a_shot_back_is_a_normal_roll_and_does_not_stop_the_template(battle):
    gunner = battle.active((10, 10), weapons=["Chain Rifle"])
    target = battle.reactive((10, 15))

    battle.order(gunner, spray(target), aros={target: shoot(gunner)}, dice=[15, PASS])

    assert "Normal Roll" in battle.rolls(target)[0].text
    assert (battle[gunner].null, battle.saves(target)) == (True, 1)


@pytest.mark.rule("n3.direct-templates", "n3.templates")
@pytest.mark.parametrize(
    ("facing", "face", "hits"), [(270, 10, 0), (270, 11, 2), (NORTH, 7, 0), (NORTH, 8, 2)]
)
def test_one_normal_ph_roll_dodges_twin_templates_at_minus_three_unseen(battle, facing, face, hits):
    gunner = battle.active((10, 10), weapons=["Chain Rifle (2)"])
    target = battle.reactive((10, 20), facing=facing)

    twice = shoot({target: 2}, "Chain Rifle")
    battle.order(gunner, twice, aros={target: dodge()}, dice=[face] + [PASS] * hits)

    assert battle.saves(target) == hits


@pytest.mark.rule("n3.twin-weapons")
def test_twin_templates_may_go_different_ways(battle):
    gunner = battle.active((10, 10), weapons=["Chain Rifle (2)"])
    left, right = battle.reactive((5, 14)), battle.reactive((15, 14))

    battle.order(gunner, shoot({left: 1, right: 1}, "Chain Rifle"), dice=[PASS, PASS])

    assert saves(battle, left, right) == [1, 1]


@pytest.mark.rule("n3.direct-templates")
def test_a_template_in_aro_catches_a_runner_anywhere_on_its_route(battle):
    runner = battle.active((10, 10))
    guard = battle.reactive((10, 20), weapons=["Chain Rifle"])

    battle.order(runner, move((10, 6)), aros={guard: spray(runner)}, dice=[PASS])

    assert battle.saves(runner) == 1


@pytest.mark.rule("n3.templates")
def test_a_template_that_touches_a_close_combat_is_null_for_the_ally_in_it(battle):
    gunner = battle.active((10, 10), weapons=["Light Flamethrower"])
    enemy = battle.reactive((10, 19))
    battle.active((10, 19.99))

    battle.order(gunner, spray(enemy, "Light Flamethrower"))

    assert any("would affect an ally" in each.text for each in battle.sitting.heard(1))


@pytest.mark.rule("n3.templates", "n3.camouflage")
def test_a_marker_under_a_template_is_hit_and_revealed_but_a_hidden_trooper_is_not(battle):
    gunner = battle.active((10, 10), weapons=["Chain Rifle"])
    target = battle.reactive((10, 14))
    marker, hidden = (
        battle.reactive((10, 16), marker="Camouflage"),
        battle.reactive((10, 18), hidden=True),
    )

    battle.order(gunner, spray(target), dice=[PASS, PASS])

    assert (battle[marker].presence, battle[hidden].presence) == ("model", "hidden")


def hellcat_and_three_in_line(battle):
    hellcat = battle.active((10, 10), weapons=["Boarding Shotgun"])
    return hellcat, *(battle.reactive((10, y), w=3) for y in (15, 17, 19))


@pytest.mark.rule("n3.impact-templates", "n3.weapon.shotguns")
def test_each_victim_faces_the_same_dice_with_a_roll_of_its_own(battle):
    hellcat, first, second, third = hellcat_and_three_in_line(battle)
    aros = {first: shoot(hellcat), second: dodge(), third: dodge()}

    dice = [3, 6, 14, 7, 8, PASS, PASS, PASS]
    battle.order(hellcat, shoot({first: 2}, SHOTGUN), aros=aros, dice=dice)

    assert [battle.needed(each) for each in (hellcat, first, second, third)] == [18, 15, 7, 7]
    assert saves(battle, hellcat, first, second, third) == [1, 0, 0, 2]


@pytest.mark.rule("n3.impact-templates")
def test_a_main_target_that_sees_the_shot_dodges_on_its_full_ph(battle):
    hellcat, first, second, third = hellcat_and_three_in_line(battle)
    aros = {each: dodge() for each in (first, second, third)}

    dice = [3, 6, 9, 9, 4, PASS, PASS, PASS]
    battle.order(hellcat, shoot({first: 2}, SHOTGUN), aros=aros, dice=dice)

    assert [battle.needed(each) for each in (first, second, third)] == [10, 7, 7]
    assert saves(battle, first, second, third) == [0, 2, 1]


@pytest.mark.rule("n3.impact-templates")
def test_a_victim_that_wins_does_not_save_those_who_shoot_beside_it(battle):
    hellcat = battle.active((10, 10), weapons=["Boarding Shotgun"])
    fusiliers = [battle.reactive(at) for at in [(10, 13), (10.8, 17), (9.1, 19)]]
    aros = {each: shoot(hellcat) for each in fusiliers}

    dice = [5, 10, 12, 7, 20, *[PASS] * 4]
    battle.order(hellcat, shoot({fusiliers[0]: 2}, SHOTGUN), aros=aros, dice=dice)

    assert saves(battle, hellcat, *fusiliers) == [1, 0, 1, 2]


@pytest.mark.rule("n3.impact-templates", "n3.templates")
def test_a_shot_that_covers_an_ally_is_null_but_the_rest_of_the_burst_is_not(battle):
    hellcat = battle.active((10, 10), weapons=["Boarding Shotgun"])
    first, second = battle.reactive((6, 14)), battle.reactive((14, 14))
    alguacil = battle.active((16, 16))
    aros = {first: shoot(hellcat), second: shoot(hellcat)}

    battle.order(hellcat, shoot({first: 1, second: 1}, SHOTGUN), aros=aros, dice=[9, 2, 2, 20, 20])

    assert "Normal Roll" in battle.rolls(second)[0].text
    assert saves(battle, hellcat, first, second, alguacil) == [1, 1, 0, 0]


@pytest.mark.rule("n3.impact-templates", "n3.weapon.grenades")
def test_a_critical_is_for_the_main_target_only_whose_cover_is_the_only_mod(battle):
    thrower = battle.active((10, 10), weapons=["Grenades"])
    target = battle.reactive((10, 17))
    beside, clear = battle.reactive((12.8, 17), skills=["Mimetism"]), battle.reactive((7, 17))
    battle.wall((9.5, 16), (10.5, 16.5), height=1)

    battle.order(thrower, spray(target, "Grenades"), dice=[10, PASS])

    assert battle[target].null
    assert saves(battle, target, beside, clear) == [0, 1, 0]


@pytest.mark.rule("n3.templates")
def test_a_grenade_may_not_catch_its_thrower(battle):
    thrower = battle.active((10, 10), weapons=["Grenades"])
    target = battle.reactive((10, 12))

    (forecast,) = battle.preview(thrower, spray(target, "Grenades")).forecasts

    assert forecast.goal == "the template would affect an ally"


def test_a_targetless_weapon_needs_line_of_fire_to_a_spot_on_the_table(battle):
    thrower = battle.active((10, 10), weapons=["Smoke Grenades"])
    battle.reactive((40, 40))
    battle.wall((8, 12), (12, 12.5))

    for aim, reason in [((10, 15), "no Line of Fire"), ((10, 5), "no Line"), ((-1, 11), "table")]:
        with pytest.raises(Refusal, match=reason):
            battle.declare(thrower, skill("BS Attack: Smoke Grenades", aim=point(aim)))


@pytest.mark.rule("n3.dispersion")
@pytest.mark.parametrize(("face", "heading"), [(1, 90), (11, 90), (2, 54), (6, 270), (20, 126)])
def test_dispersion_goes_sixteen_inches_clockwise_from_the_table_s_centre(face, heading):
    aim = point((24, 10))

    landing = dispersed(Terrain(inches(48), inches(48)), aim, face)

    assert (bearing(aim, landing), distance(aim, landing)) == (heading, inches(16))


@pytest.mark.rule("n3.dispersion")
def test_the_dispersion_roll_is_told_to_all():
    told, table = [], SimpleNamespace(terrain=Terrain(inches(48), inches(48)))
    match = SimpleNamespace(
        table=table, emit=told.append, roll=lambda *_: Dice("public", 0, 20, (16,))
    )

    assert disperse(match, 0, point((24, 20))) == point((24, 4))
    assert [each.outcome for each in told] == ["16″ along arrow 6"]


@pytest.mark.rule("n3.twin-weapons", "n3.direct-templates")
def test_twin_templates_may_be_aimed_and_the_preview_says_whom_they_touch(battle):
    gunner = battle.active((10, 10), weapons=["Chain Rifle (2)"])
    target, beside = battle.reactive((10, 18)), battle.reactive((13.5, 18))

    ahead, between = (
        shoot({target: 2}, "Chain Rifle", **aim) for aim in ({}, {"aim": point((11.7, 18))})
    )

    assert battle.preview(gunner, ahead).touched == (battle.sitting.handle(0, target),)
    assert len(battle.preview(gunner, between).touched) == 2
    battle.order(gunner, between, dice=[PASS] * 4)
    assert saves(battle, target, beside) == [2, 2]


@pytest.mark.rule("n3.twin-weapons")
def test_twin_launchers_fire_their_smoke_twice_at_one_spot(battle):
    gunner = battle.active((10, 10), weapons=["Light Smoke Grenade Launcher (2)"])
    battle.reactive((90, 90), facing=90)

    battle.order(gunner, skill("BS Attack: Light Smoke Grenade Launcher"), dice=[20, 5])

    assert len(battle.sitting.table.zones) == 1


@pytest.mark.rule("n3.impact-templates")
def test_a_shot_is_taken_from_where_its_template_spares_an_ally(battle):
    gunner = battle.active((10, 14), weapons=["Light Shotgun"])
    target, ally = battle.reactive((10, 20)), battle.active((10, 25))

    battle.order(gunner, move((14, 14)), shoot({target: 2}, "Light Shotgun"), dice=[5, 20, PASS])

    assert saves(battle, target, ally) == [1, 0]
