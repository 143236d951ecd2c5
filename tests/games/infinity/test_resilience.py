"""What a trooper's own rules make of a hit: Immunities, Valor, Explode and the like."""

import pytest

from enfilade.games.infinity.sequence.survivors import is_broken, victory_points
from tests.games.infinity.battle import BASE, NORTH, dodge, move, point, shoot, skill, strike
from tests.games.infinity.campaign import Campaign
from tests.games.infinity.infowar import hack

HIT, MISS, CRITICAL, FAILED, SAVED = 5, 20, 15, 1, 20
OPERATOR = {"name": "Operator", "cc": 13, "bs": 12, "ph": 11, "wip": 13, "arm": 1}
BEAST = OPERATOR | {"name": "Beast", "w": 2, "s": 6}
ANACONDA = {"type": "TAG", "w": 2, "s": 7, "arm": 7, "equipment": ["Escape System"]} | {
    "alternate": OPERATOR
}


@pytest.fixture
def battle():
    return Campaign()


def firing_range(battle, weapon="Combi Rifle", **target):
    shooter = battle.active((10, 10), weapons=[weapon])
    for x in (50, 60):
        battle.active((x, 10))
    battle.bystander()
    return shooter, battle.reactive((10, 20), **target)


def wound(battle, shooter, target, wounds=1):
    """With the Burst's three dice, and so many failed saves."""
    hits = [HIT] * wounds + [MISS] * (3 - wounds)
    battle.order(shooter, shoot(target, "Combi Rifle"), dice=hits + [FAILED] * wounds)


def fate(battle, piece):
    trooper = battle[piece]
    return "dead" if trooper.presence == "dead" else "down" if trooper.null else "up"


@pytest.mark.rule("n3.immunity")
@pytest.mark.parametrize("immunity", ["Immunity: Shock", "Immunity: Total", "Regeneration"])
def test_shock_is_normal_against_the_immune(battle, immunity):
    shooter, target = firing_range(battle, "Combi Rifle (Shock)", skills=[immunity])

    wound(battle, shooter, target)

    assert fate(battle, target) == "down"


@pytest.mark.rule("n3.immunity")
@pytest.mark.parametrize(
    ("ammunition", "armour"), [("AP, EXP", 4), ("Fire", 4), ("Nanotech", 4), ("K1", 0)]
)
def test_total_immunity_makes_standard_ammunition_one_arm_roll(battle, ammunition, armour):
    weapon = f"Combi Rifle ({ammunition})"
    shooter, target = firing_range(battle, weapon, skills=["Immunity: Total"], arm=4, w=3)

    wound(battle, shooter, target)

    (save,) = battle.rolls(target)
    assert (save.terms[0].value, battle[target].wounds_lost) == (armour, 1)


@pytest.mark.rule("n3.immunity", "n3.bracket.immunity")
def test_a_tag_that_is_immune_is_not_possessed(battle):
    hacker = battle.active((10, 14), equipment=["Assault Hacking Device"])
    tag = battle.reactive((10, 20), type="TAG", skills=["Immunity (POS)"])

    battle.order(hacker, hack("Total Control", tag), dice=[HIT])

    assert (battle[tag].seat, battle[tag].states) == (1, ())


@pytest.mark.rule("n3.bioimmunity")
@pytest.mark.parametrize(("arm", "bts", "roll"), [(1, 6, "BTS Roll"), (4, 3, "ARM Roll")])
def test_the_book_s_bioimmune_trooper_makes_one_roll_on_the_better_attribute(
    battle, arm, bts, roll
):
    kit = {"skills": ["Bioimmunity"], "arm": arm, "bts": bts}
    shooter, target = firing_range(battle, "Combi Rifle (Shock)", **kit)

    wound(battle, shooter, target)

    assert (len(battle.rolls(target, roll)), fate(battle, target)) == (1, "down")


@pytest.mark.rule("n3.poison")
@pytest.mark.parametrize(
    ("die", "victim", "rolls"),
    [(HIT, {}, (2, 1)), (13, {}, (1, 1)), (HIT, {"type": "REM"}, (2, 0))],
)
def test_tarik_s_poison_adds_a_bts_roll_that_no_critical_bypasses(battle, die, victim, rolls):
    tarik = battle.active((10, 10), skills=["Poison"], weapons=["DA CC Weapon"])
    angus = battle.reactive((10, 10 + BASE), w=2, **victim)

    battle.order(tarik, strike(angus, "DA CC Weapon"), dice=[die] + [SAVED] * sum(rolls))

    assert (battle.saves(angus), len(battle.rolls(angus, "BTS Roll against Damage 10"))) == rolls


@pytest.mark.rule("n3.dogged")
def test_a_dogged_trooper_acts_beyond_healing_and_dies_with_the_turn(battle):
    dogged = battle.active((10, 10), skills=["Dogged"])
    doctor = battle.active((10 - BASE, 10), skills=["Doctor"])
    battle.active((50, 10))
    enemy = battle.reactive((10, 20))

    battle.order(dogged, skill("Idle"), aros={enemy: shoot(dogged)}, dice=[HIT, FAILED])
    assert not any("Doctor" in label for label in battle.options(doctor))
    battle.order(dogged, move((12, 10)))
    assert (fate(battle, dogged), battle[dogged].prone) == ("up", False)

    battle.end_turn()
    assert fate(battle, dogged) == "dead"


@pytest.mark.rule("n3.dogged")
def test_dogged_is_a_choice_and_by_default_not_taken_in_the_enemy_s_turn(battle):
    shooter, target = firing_range(battle, skills=["Dogged"])

    wound(battle, shooter, target)
    battle.end_turn()

    assert (fate(battle, target), battle[target].states) == ("down", ())


@pytest.mark.rule("n3.no-wound-incapacitation")
def test_no_wound_incapacitation_lasts_until_the_next_wound(battle):
    shooter, target = firing_range(battle, skills=["No Wound Incapacitation"])

    wound(battle, shooter, target)
    battle.next_round()
    assert (fate(battle, target), battle[target].prone) == ("up", False)

    wound(battle, shooter, target)
    assert fate(battle, target) == "dead"


def brought_down(battle, shooter, target, wounds=1):
    """The Order, as far as the first question after the wounds."""
    battle.sitting.script(*[HIT] * wounds, *[MISS] * (3 - wounds), *[FAILED] * wounds)
    battle.declare(shooter, shoot(target))
    battle.react()
    battle.declare(shooter, skill("Idle"))


@pytest.mark.rule("n3.no-wound-incapacitation", "n3.shasvastii")
@pytest.mark.parametrize(
    ("choice", "end", "state"),
    [
        ("Use No Wound Incapacitation", "up", "No Wound Incapacitation"),
        ("Fall Unconscious", "down", "Spawn-Embryo"),
    ],
)
def test_a_shasvastii_with_valor_takes_the_one_form_that_its_player_picks(
    battle, choice, end, state
):
    shooter, target = firing_range(battle, skills=["Shasvastii", "No Wound Incapacitation"])
    brought_down(battle, shooter, target)

    battle.take(choice, target)

    assert (fate(battle, target), battle[target].states) == (end, (state,))


@pytest.mark.rule("n3.no-wound-incapacitation", "n3.ghost-remote-presence")
@pytest.mark.parametrize(("volleys", "end"), [([1, 1], "dead"), ([2], "down")])
def test_valor_does_not_add_to_a_second_level_of_unconscious(battle, volleys, end):
    skills = ["Ghost: Remote Presence", "No Wound Incapacitation"]
    shooter, remote = firing_range(battle, type="REM", skills=skills)

    for wounds in volleys:
        wound(battle, shooter, remote, wounds)

    assert fate(battle, remote) == end


@pytest.mark.rule("n3.no-wound-incapacitation", "n3.doctor")
@pytest.mark.parametrize(("die", "end"), [(HIT, "up"), (MISS, "dead")])
def test_a_doctor_with_no_wound_incapacitation_may_treat_itself(battle, die, end):
    skills, states = ["Doctor", "No Wound Incapacitation"], ("No Wound Incapacitation",)
    doctor = battle.active((10, 10), skills=skills, states=states)
    battle.active((50, 10))
    battle.bystander()
    battle.hurt(doctor)

    battle.order(doctor, skill("Doctor: Trooper A"), dice=[die])

    assert (fate(battle, doctor), battle[doctor].states) == (end, ())


@pytest.mark.rule("n3.ammo.shock")
@pytest.mark.parametrize("skill", ["No Wound Incapacitation", "Shasvastii"])
def test_shock_cancels_the_special_forms_of_unconscious(battle, skill):
    shooter, target = firing_range(battle, "Combi Rifle (Shock)", skills=[skill], w=2)

    wound(battle, shooter, target, 2)

    assert (fate(battle, target), battle[target].states) == ("down", ())


@pytest.mark.rule("n3.shasvastii")
def test_the_book_s_spawn_embryo_is_a_casualty_only_once_it_is_dead(battle):
    battle.agree(points=100)
    shooter, shrouded = firing_range(battle, skills=["Shasvastii"], cost=50, arm=2)

    wound(battle, shooter, shrouded)
    table = battle.sitting.table
    assert (battle[shrouded].states, is_broken(table, 1)) == (("Spawn-Embryo",), False)
    assert victory_points(table, 1) == 10

    wound(battle, shooter, shrouded)
    assert battle.rolls(shrouded)[-1].terms[0].value == 2
    assert is_broken(battle.sitting.table, 1)


@pytest.mark.rule("n3.explode")
def test_an_unconscious_bomb_explodes_with_shock_and_dies(battle):
    shooter, bomb = firing_range(battle, skills=["Explode"])
    near, far = battle.active((12, 20)), battle.active((14, 20))

    battle.order(shooter, shoot(bomb), dice=[HIT, MISS, MISS, FAILED, 12])

    assert [fate(battle, each) for each in (bomb, near, far)] == ["dead", "dead", "up"]


@pytest.mark.rule("n3.explode")
@pytest.mark.parametrize(("wounds", "ally"), [(2, (30, 20)), (1, (8, 20))])
def test_there_is_no_blast_from_the_dead_nor_among_allies(battle, wounds, ally):
    shooter, bomb = firing_range(battle, skills=["Explode"])
    near = battle.active((12, 20))
    battle.reactive(ally)

    wound(battle, shooter, bomb, wounds)

    assert (fate(battle, bomb), battle.rolls(near)) == ("dead", [])


@pytest.mark.rule("n3.explode")
@pytest.mark.parametrize(("rolls", "end"), [([10], "up"), ([11, FAILED], "dead")])
def test_a_dodge_in_the_same_order_escapes_the_blast(battle, rolls, end):
    bomb = battle.active((10, 10), skills=["Explode"])
    battle.active((50, 10))
    guard, near = battle.reactive((16, 20)), battle.reactive((10, 12))
    aros = {guard: shoot(bomb), near: dodge()}

    battle.order(bomb, skill("Idle"), aros=aros, dice=[HIT, rolls[0], FAILED, *rolls[1:]])

    assert (fate(battle, bomb), fate(battle, near)) == ("dead", end)


@pytest.mark.rule("n3.explode", "n3.guts")
def test_one_who_survives_the_blast_makes_a_guts_roll(battle):
    battle.include("Guts")
    shooter, bomb = firing_range(battle, skills=["Explode"])
    near = battle.active((12, 20))

    battle.sitting.script(HIT, MISS, MISS, FAILED, SAVED, HIT)
    battle.declare(shooter, shoot(bomb))
    battle.react()
    battle.declare(shooter, skill("Idle"))
    battle.settle()

    assert len(battle.rolls(near, "Guts Roll")) == 1


@pytest.mark.rule("n3.transmutation")
@pytest.mark.parametrize(("wounds", "end"), [(1, "up"), (2, "up"), (3, "down")])
def test_mikhail_s_other_form_takes_all_but_the_first_wound(battle, wounds, end):
    shooter, mikhail = firing_range(battle, skills=["Transmutation"], alternate=BEAST, cost=28)

    wound(battle, shooter, mikhail, wounds)

    changed = battle[mikhail]
    assert (changed.profile.name, changed.profile.cost) == ("Beast", 28)
    assert (changed.wounds_lost, fate(battle, mikhail), changed.prone) == (
        wounds - 1,
        end,
        end == "down",
    )


@pytest.mark.rule("n3.escape-system")
@pytest.mark.parametrize(("failed", "end"), [(1, "up"), (2, "down"), (3, "dead")])
def test_jenny_is_ejected_in_smoke_with_the_wounds_that_are_left_over(battle, failed, end):
    shooter, jenny = firing_range(battle, "Spitfire", **ANACONDA)
    wreck, shots = battle[jenny].at, [CRITICAL] + [HIT] * failed + [MISS] * (3 - failed)

    battle.order(shooter, shoot({jenny: 4}, "Spitfire"), dice=shots + [FAILED] * failed)

    assert (fate(battle, jenny), battle[jenny].profile.name) == (end, "Operator")
    assert [roll.terms[0].value for roll in battle.rolls(jenny)] == [7]
    assert [zone.label for zone in battle.sitting.table.zones] == ["Smoke"]
    assert (battle[jenny].at == wreck) == (end == "dead")


@pytest.mark.rule("n3.escape-system")
def test_the_operator_lands_in_base_contact_on_the_side_that_its_player_points_to(battle):
    shooter, jenny = firing_range(battle, **ANACONDA)
    brought_down(battle, shooter, jenny, 2)

    battle.take("Eject", jenny, at=point((30, 20)))

    assert battle[jenny].at == pytest.approx(point((10 + 40 / 25.4, 20)), abs=2)


@pytest.mark.rule("n3.escape-system", "n3.state.possessed")
def test_the_operator_of_a_possessed_tag_is_its_own_side_s_again(battle):
    hacker = battle.active((10, 14), equipment=["Assault Hacking Device"])
    battle.active((50, 10))
    jenny, ally = battle.reactive((10, 20), **ANACONDA), battle.reactive((20, 30))
    battle.hurt(jenny)
    battle.order(hacker, hack("Overlord", jenny), dice=[HIT, FAILED])

    battle.order(jenny, skill("Idle"), aros={ally: shoot({jenny: 1})}, dice=[HIT, FAILED])

    operator = battle[jenny]
    assert (operator.seat, operator.states, operator.profile.wip) == (1, (), 13)


@pytest.mark.rule("n3.escape-system", "n3.program.expel")
def test_a_tag_whose_operator_is_out_ejects_no_second_one(battle):
    hacker = battle.active((10, 14), equipment=["Assault Hacking Device"])
    battle.active((50, 10))
    jenny = battle.reactive((10, 20), **ANACONDA, skills=["Manned"])
    battle.order(hacker, hack("Expel", jenny), dice=[HIT, FAILED])

    wound(battle, hacker, jenny, 2)

    assert (fate(battle, jenny), battle[jenny].profile.type) == ("down", "TAG")


@pytest.mark.rule("n3.ghost-remote-presence")
@pytest.mark.parametrize(("wounds", "end"), [(2, "down"), (3, "dead")])
def test_remote_presence_has_a_second_level_of_unconscious(battle, wounds, end):
    shooter, remote = firing_range(battle, type="REM", skills=["Ghost: Remote Presence"])

    wound(battle, shooter, remote, wounds)

    assert fate(battle, remote) == end


def ghost_and_hosts(battle, **host):
    shooter, ghost = firing_range(battle, skills=["Ghost: Mnemonica"], wip=16, leads=True)
    return shooter, ghost, battle.reactive((70, 90), facing=NORTH, **host)


@pytest.mark.rule("n3.ghost-mnemonica", "n3.ghost-autotool")
@pytest.mark.parametrize("wounds", [1, 2])
@pytest.mark.parametrize(
    "kit", [{"cube": True, "marker": "Camouflage"}, {"type": "REM", "skills": ["Ghost: Autotool"]}]
)
def test_a_ghost_passes_its_wip_and_in_secret_its_command_to_a_host(battle, wounds, kit):
    shooter, ghost, host = ghost_and_hosts(battle, **kit)

    wound(battle, shooter, ghost, wounds)

    army, profile = battle.sitting.table.armies[1], battle[host].profile
    assert (fate(battle, ghost), profile.wip, "Ghost: Mnemonica" in profile.rules) == (
        "dead",
        16,
        True,
    )
    assert (army.lieutenant, army.lieutenant_known) == (host, False)
    assert not any("Lieutenant" in each.text for each in battle.sitting.heard(0)[-8:])


@pytest.mark.rule("n3.ghost-mnemonica")
def test_a_ghost_with_no_host_dies_like_any_lieutenant(battle):
    shooter, ghost, other = ghost_and_hosts(battle)

    wound(battle, shooter, ghost, 2)

    army = battle.sitting.table.armies[1]
    assert (army.lieutenant, army.lieutenant_known, battle[other].profile.wip) == (ghost, True, 12)
