"""Skills and equipment that shoot better, heal, loot or jam; and a TAG's Pilot."""

from dataclasses import replace

import pytest

from enfilade.games.infinity.events.turn import InitiativeSettled, Mustered
from enfilade.games.infinity.special.booty import CHARTS
from enfilade.geometry import Terrain, inches
from tests.games.infinity.battle import BASE, NORTH, move, point, shoot, skill, strike
from tests.games.infinity.campaign import Campaign

BESIDE = (10 + BASE, 10)
GUIDED = "Guided Attack: Smart Missile Launcher"
PILOT = {"name": "Pilot", "cc": 13, "bs": 11, "ph": 10, "wip": 13, "arm": 0, "weapons": ["Pistol"]}


class Landing(Campaign):
    """A battle in which the active side has yet to deploy, on spots that no die shuffles."""

    def __init__(self):
        super().__init__()
        self.scenario = replace(self.scenario, full_rules=False)

    def _arrange(self, match):
        terrain = Terrain(inches(96), inches(96))
        waiting = tuple(each.changed(presence="undeployed") for each in self.troopers)
        match.emit(Mustered(self.scenario, terrain, tuple(self.armies), waiting))
        match.emit(InitiativeSettled(0, (0, 1), (0, 1)))


@pytest.fixture
def battle():
    return Campaign()


def health(battle, piece):
    return "dead" if battle[piece].presence == "dead" else battle[piece].wounds_lost


def ward(battle, at=BESIDE, wounds=1, patient=None, **medic):
    helper, casualty = battle.active((10, 10), **medic), battle.active(at, **(patient or {}))
    battle.hurt(casualty, wounds)
    battle.bystander()
    return helper, casualty


@pytest.mark.rule("n3.marksmanship")
@pytest.mark.parametrize(("level", "needed"), [("L1", 12), ("L2", 15)])
def test_a_marksman_adds_shock_and_at_level_2_ignores_cover(battle, level, needed):
    shooter, target = (
        battle.active((10, 10), skills=[f"Marksmanship {level}"]),
        battle.reactive((10, 20)),
    )
    battle.wall((8, 19), (12, 20 - BASE / 2), height=0.9)
    battle.bystander()

    battle.order(shooter, shoot(target), dice=[5, 20, 20, 9])

    assert (battle.needed(shooter), health(battle, target)) == (needed, "dead")
    assert "Partial Cover" in [term.label for term in battle.rolls(target)[0].terms]


@pytest.mark.rule("n3.marksmanship")
def test_level_x_trades_the_burst_for_6_and_adds_no_shock(battle):
    shooter = battle.active(
        (10, 10), skills=["Marksmanship LX"], weapons=["Rifle", "Panzerfaust"], bs=9
    )
    target = battle.reactive((10, 20), skills=["Marksmanship LX"])
    battle.bystander()
    assert "BS Attack: Panzerfaust, single shot" not in battle.options(shooter)
    battle.sitting.script(5, 1)

    battle.declare(shooter, shoot({target: 1}, "Rifle, single shot"))
    assert not any("single shot" in label for label in battle.options(target))
    battle.react()
    battle.declare(shooter, skill("Idle"))

    assert (battle.needed(shooter), health(battle, target)) == (18, 1)


@pytest.mark.rule("n3.odd", "n3.negative-feedback")
@pytest.mark.parametrize(
    ("target", "visor", "needed"),
    [
        ({}, [], 9),
        ({"skills": ["Mimetism"]}, [], 9),
        ({}, ["Multispectral Visor L1"], 12),
        ({"states": ("Burnt",)}, [], 15),
        ({"skills": ["Mimetism"], "states": ("Burnt",)}, [], 12),
    ],
)
def test_an_odd_gives_6_until_it_is_burnt_and_never_adds_to_mimetism(battle, target, visor, needed):
    shooter = battle.active((10, 10), equipment=visor)
    enemy = battle.reactive((10, 20), equipment=["ODD"], **target)

    battle.order(shooter, shoot(enemy), dice=[20] * 3)

    assert battle.needed(shooter) == needed


@pytest.mark.rule("n3.odd")
def test_an_odd_does_nothing_in_close_combat(battle):
    fighter, enemy = battle.active((10, 10)), battle.reactive(BESIDE, equipment=["ODD"])

    battle.order(fighter, strike(enemy), dice=[20])

    assert battle.needed(fighter) == 13


@pytest.mark.rule("n3.ecm")
@pytest.mark.parametrize(
    ("gear", "aro", "needed"),
    [("ECM", "ECM", [12]), ("Advanced ECM", "ECM", [9]), ("ECM", "Dodge", [18, 7])],
)
def test_the_dragao_chooses_between_its_ecm_and_a_dodge(battle, gear, aro, needed):
    remote = battle.active((10, 10), weapons=["Smart Missile Launcher"])
    tag = battle.reactive(
        (10, 40), NORTH, type="TAG", ph=16, equipment=[gear], states=("Targeted",)
    )

    battle.order(remote, skill(GUIDED), aros={tag: skill(aro)}, dice=[20] * len(needed))

    assert [battle.needed(each) for each in (remote, tag)[: len(needed)]] == needed


@pytest.mark.rule("n3.doctor-plus", "n3.akbar-doctor")
@pytest.mark.parametrize(
    ("trade", "how", "needed", "lost"),
    [("Doctor Plus", "", 15, 2), ("Akbar Doctor", "", 15, 2), ("Akbar Doctor", ", in full", 12, 0)],
)
def test_a_better_doctor_has_3_more_or_heals_in_full(battle, trade, how, needed, lost):
    doctor, patient = ward(battle, wounds=3, patient={"w": 3}, skills=[trade])

    battle.order(doctor, skill(f"Doctor: Trooper B{how}"), dice=[5])

    assert (battle.needed(doctor), health(battle, patient)) == (needed, lost)


@pytest.mark.rule("n3.medikit", "n3.paramedic")
@pytest.mark.parametrize(
    ("at", "dice", "end"),
    [(BESIDE, [7], 0), (BESIDE, [8], "dead"), ((10, 16), [15, 7], 0), ((10, 16), [16], 1)],
)
def test_a_medikit_that_touches_or_hits_gives_a_roll_at_ph_less_3(battle, at, dice, end):
    medic, patient = ward(battle, at, skills=["Paramedic"])

    battle.order(medic, skill("MediKit: Trooper B"), dice=dice)

    assert health(battle, patient) == end


@pytest.mark.rule("n3.medikit")
def test_a_medikit_s_shot_has_a_shot_s_mods(battle):
    medic, _ = ward(battle, (10, 22), equipment=["MediKit"])
    battle.zone((5, 14), (15, 16), "Low Visibility Zone")

    battle.order(medic, skill("MediKit: Trooper B"), dice=[20])

    assert battle.needed(medic) == 9


@pytest.mark.rule("n3.medikit")
def test_a_medikit_needs_line_of_fire_to_someone_unconscious(battle):
    medic, _ = ward(battle, (10, 16), equipment=["MediKit"])
    battle.wall((8, 12), (12, 13))
    battle.hurt(battle.active(BESIDE, w=2))

    assert not any("MediKit" in label for label in battle.options(medic))


@pytest.mark.rule("n3.regeneration", "n3.automedikit")
@pytest.mark.parametrize("name", ["Regeneration", "AutoMediKit"])
@pytest.mark.parametrize(("die", "end"), [(10, 0), (11, "dead")])
def test_the_unconscious_may_spend_another_s_order_to_wake_or_die(battle, name, die, end):
    _, patient = ward(battle, (20, 10), patient={"skills": [name]})
    assert (battle.options(patient), battle.orders().count("Regular")) == ({name}, 1)

    battle.order(patient, skill(name), dice=[die])

    assert (health(battle, patient), battle.orders().count("Regular")) == (end, 0)


@pytest.mark.rule("n3.regeneration", "n3.automedikit")
@pytest.mark.parametrize(("die", "end"), [(10, 0), (11, 2)])
def test_only_regeneration_mends_one_who_is_awake(battle, die, end):
    kit = {"w": 2, "skills": ["Regeneration"], "equipment": ["AutoMediKit"]}
    _, patient = ward(battle, (20, 10), patient=kit)
    assert "AutoMediKit" not in battle.options(patient)

    battle.order(patient, skill("Regeneration"), dice=[die])

    assert health(battle, patient) == end


@pytest.mark.rule("n3.ghost-remote-presence")
def test_one_repair_which_a_token_may_reroll_undoes_both_levels_of_unconscious(battle):
    remote = {"type": "REM", "skills": ["Ghost: Remote Presence"]}
    engineer, patient = ward(battle, wounds=2, patient=remote, skills=["Engineer"])
    battle.tokens(0, 1)
    battle.sitting.script(20, 5)
    battle.declare(engineer, skill("Engineer: Repair Trooper B"))
    battle.react()
    battle.declare(engineer, skill("Idle"))

    battle.take("Spend a Command Token")

    assert health(battle, patient) == 0


@pytest.mark.rule("n3.deactivator")
@pytest.mark.parametrize(("die", "gone"), [(15, True), (16, False)])
def test_an_engineer_deactivates_a_mine_with_no_mod_but_range(battle, die, gone):
    layer = battle.active((10, 10), weapons=["Drop Bears"])
    engineer = battle.reactive((10, 24), skills=["Engineer"])
    battle.zone((5, 14), (15, 16), "Low Visibility Zone")
    battle.order(layer, skill("Lay a mine: Drop Bears"))
    battle.end_turn()
    (mine,) = (each.id for each in battle.sitting.table.standing if each.role == "deployable")

    battle.order(engineer, skill("Deactivator"), dice=[die])

    assert (battle.needed(engineer), battle[mine].on_table) == (15, not gone)


@pytest.mark.rule("n3.deactivator")
def test_a_deactivator_takes_a_charge_off_an_ally(battle):
    user = battle.active((10, 10), equipment=["Deactivator"])
    ally = battle.active((10, 14), states=("Planted D-Charge",))
    battle.bystander()

    battle.order(user, skill("Deactivator"), dice=[18])

    assert battle[ally].states == ()


@pytest.mark.rule("n3.scavenger")
def test_a_scavenger_kills_for_one_lootable_item_and_drops_the_last(battle):
    looter = battle.active((10, 10), skills=["Scavenger"], weapons=["Pistol"])
    battle.active((50, 10))
    battle.bystander()
    first = battle.reactive(BESIDE, weapons=["Nanopulser"], equipment=["AutoMediKit", "X Visor"])
    second = battle.reactive((10 - BASE, 10), weapons=["HMG"])
    for each in (first, second):
        battle.hurt(each)

    battle.order(looter, skill("Scavenger: Trooper B"))
    assert (health(battle, first), "X Visor" in battle[looter].rules) == ("dead", True)

    battle.order(looter, skill("Scavenger: Trooper C"))
    profile = battle[looter].profile
    assert ([each.name for each in profile.weapons], profile.rules) == (
        ["Pistol", "HMG"],
        ("Scavenger",),
    )


@pytest.mark.rule("n3.scavenger", "n3.motorcycle")
def test_a_scavenger_rides_a_looted_motorcycle_until_it_takes_something_else(battle):
    looter = battle.active((10, 10), skills=["Scavenger"], mov=(4, 2))
    for x in (50, 52):
        battle.active((x, 10))
    battle.bystander()
    kit = {"equipment": ["Motorcycle"], "mov": (8, 6), "s": 4}
    biker = battle.reactive((10, 10 + 40 / 25.4), **kit)
    gunner = battle.reactive((17 + 40 / 25.4, 10), weapons=["HMG"])
    for each in (biker, gunner):
        battle.hurt(each)

    battle.order(looter, skill(f"Scavenger: {battle[biker].name}"))
    assert "Move: dismounting" in battle.options(looter)
    battle.order(looter, move((17, 10)))
    battle.order(looter, skill(f"Scavenger: {battle[gunner].name}"))

    profile = battle[looter].profile
    assert (profile.mov, profile.s, profile.equipment) == ((4, 2), 2, ())


@pytest.mark.rule("n3.booty", "n3.metachemistry")
@pytest.mark.parametrize(
    ("name", "die", "gained"),
    [
        ("Booty L1", 15, lambda profile: profile.arm == 3),
        ("Booty L1", 18, lambda profile: profile.weapons[0].copies == 2),
        ("Booty L2", 19, lambda profile: "ODD" in profile.rules),
        ("MetaChemistry", 7, lambda profile: profile.mov == (8, 4)),
        ("MetaChemistry", 12, lambda profile: "No Wound Incapacitation" in profile.rules),
    ],
)
def test_a_trooper_rolls_on_its_chart_as_it_is_deployed(name, die, gained):
    battle = Landing()
    battle.bystander()
    trooper = battle.active((10, 4), skills=[name])
    battle.sitting.script(die)

    battle.take("Deploy")

    assert gained(battle[trooper].profile)


@pytest.mark.rule("n3.booty", "n3.skill-levels")
def test_booty_l2_may_roll_on_the_lower_chart_instead():
    battle = Landing()
    battle.bystander()
    trooper = battle.active((10, 4), skills=["Booty L2"])
    battle.sitting.script(6)

    battle.take("Deploy", **{"booty-1": "booty-l1"})

    profile = battle[trooper].profile
    assert (profile.arm, len(profile.weapons)) == (5, 2)


@pytest.mark.rule("n3.booty")
def test_a_marker_s_booty_is_a_secret():
    battle = Landing()
    battle.bystander()
    trooper = battle.active((10, 4), skills=["Booty L1", "Camouflage"])
    battle.sitting.script(6, secret_to=0)

    battle.take("Deploy")

    assert battle[trooper].profile.arm == 5
    assert not any("Booty" in each.text for each in battle.sitting.heard(1))


def test_every_prize_can_be_given(battle):
    profile = battle[battle.active((10, 10))].profile

    for chart in CHARTS.values():
        assert all(prize.given_to(profile) != profile for prize in chart.values())


@pytest.mark.rule("n3.booty")
def test_a_motorcycle_is_found_with_its_speed_and_its_size():
    battle = Landing()
    battle.bystander()
    trooper = battle.active((10, 4), skills=["Booty L2"])
    battle.sitting.script(18)

    battle.take("Deploy")

    profile = battle[trooper].profile
    assert (profile.mov, profile.s, profile.alternate.mov) == ((8, 6), 4, (4, 4))


def manned(battle):
    battle.active((50, 10))
    battle.active((60, 10))
    return battle.active(
        (10, 10), type="TAG", s=7, w=3, skills=["Manned"], alternate=PILOT, cost=70
    )


def get_out(battle, tag):
    battle.take("Dismount", tag)
    (pilot,) = (each.id for each in battle.sitting.table.standing if each.placed_by == tag)
    return pilot


@pytest.mark.rule("n3.manned", "n3.pilot")
def test_a_pilot_moves_out_and_back_and_the_tag_waits_for_it(battle):
    tag = manned(battle)
    battle.bystander()

    pilot = get_out(battle, tag)
    assert all(label.startswith("Move") for label in battle.options(pilot))
    battle.order(pilot, move())
    assert (battle.options(tag), battle.orders().count("Regular")) == (set(), 2)

    battle.take("Mount", pilot)
    battle.order(tag, move((10, 14)))
    assert (battle[pilot].on_table, battle[tag].at) == (False, point((10, 14)))
    assert get_out(battle, tag) == pilot


@pytest.mark.rule("n3.manned", "n3.pilot")
def test_an_unconscious_tag_s_pilot_gets_out_but_gives_no_order(battle):
    tag = manned(battle)
    battle.bystander()
    battle.hurt(tag, 3)
    assert battle.options(tag) == {"Dismount"}

    battle.order(get_out(battle, tag), move((10, 14)))
    battle.next_round()

    assert battle.orders().count("Regular") == 2


@pytest.mark.rule("n3.manned")
def test_an_empty_tag_has_no_aro_and_takes_its_pilot_with_it(battle):
    tag = manned(battle)
    enemy = battle.reactive((10, 20), weapons=["Combi Rifle (Monofilament)"])
    pilot = get_out(battle, tag)
    battle.order(pilot, move((13, 12)))
    battle.end_turn()
    battle.sitting.script(5, 20, 20, 1)

    battle.declare(enemy, shoot({tag: 3}))
    assert (battle.options(tag), bool(battle.options(pilot))) == (set(), True)
    battle.react()
    battle.declare(enemy, skill("Idle"))

    assert (health(battle, tag), health(battle, pilot)) == ("dead", "dead")
