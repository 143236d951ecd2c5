import pytest

from enfilade.games.infinity.rulebook import RULES
from tests.games.infinity.battle import BASE, NORTH, dodge, shoot, skill
from tests.games.infinity.campaign import Campaign

BESIDE = (10 + BASE, 10)
REMOTE = {"type": "REM", "w": 2}


@pytest.fixture
def battle():
    return Campaign()


def ward(battle, trade, **patient):
    medic, casualty = battle.active((10, 10), skills=[trade]), battle.active(BESIDE, **patient)
    battle.bystander()
    return medic, casualty


def needs(battle, piece, declaration):
    return sum(term.value for term in battle.preview(piece, declaration).forecasts[0].terms)


@pytest.mark.rule("n3.doctor")
@pytest.mark.parametrize(("die", "fate"), [(12, ("model", 1)), (13, ("dead", 2))])
def test_a_doctor_restores_one_wound_or_kills(battle, die, fate):
    doctor, patient = ward(battle, "Doctor", w=2)
    battle.hurt(patient, 2)
    battle.tokens(0, 4)

    battle.order(doctor, skill("Doctor: Trooper B"), dice=[die])

    assert (battle[patient].presence, battle[patient].wounds_lost) == fate


@pytest.mark.rule("n3.doctor")
def test_a_doctor_needs_contact_with_someone_unconscious_who_has_wounds(battle):
    doctor, wounded = ward(battle, "Doctor", w=2)
    battle.hurt(wounded)
    battle.hurt(battle.active((10 - BASE, 10), type="REM"))
    battle.hurt(battle.active((10, 12)))

    assert not any("Doctor" in label for label in battle.options(doctor))


@pytest.mark.rule("n3.cube", "n3.command-tokens-tactical", "n3.doctor")
@pytest.mark.parametrize(("last", "presence"), [(3, "model"), (19, "dead")])
def test_a_cube_lets_tokens_buy_rerolls_until_there_are_none(battle, last, presence):
    doctor, patient = ward(battle, "Doctor", cube=True)
    battle.hurt(patient)
    battle.tokens(0, 2)
    battle.sitting.script(20, 17, last)
    battle.declare(doctor, skill("Doctor: Trooper B"))
    battle.react()
    battle.declare(doctor, skill("Idle"))

    battle.take("Spend a Command Token")
    battle.take("Spend a Command Token")

    assert (battle[patient].presence, battle.asked()) == (presence, "Spend an Order")


@pytest.mark.rule("n3.engineer")
@pytest.mark.parametrize(
    ("lost", "die", "fate"), [(1, 12, ("model", 0)), (1, 13, ("model", 2)), (2, 13, ("dead", 2))]
)
def test_an_engineer_restores_or_costs_a_point_of_structure(battle, lost, die, fate):
    engineer, remote = ward(battle, "Engineer", **REMOTE)
    battle.hurt(remote, lost)

    battle.order(engineer, skill("Engineer: Repair Trooper B"), dice=[die])

    assert (battle[remote].presence, battle[remote].wounds_lost) == fate


@pytest.mark.rule("n3.engineer", "n3.state.isolated")
def test_one_roll_cancels_every_state_and_a_failure_does_no_harm(battle):
    engineer, patient = ward(battle, "Engineer", states=("Isolated", "Immobilized-2", "Burnt"))
    restore = skill("Engineer: Restore Trooper B", order="regular")

    battle.order(engineer, restore, dice=[13])
    assert (len(battle[patient].states), battle[patient].wounds_lost) == (3, 0)
    battle.order(engineer, skill("Engineer: Restore Trooper B"), dice=[12])

    assert not battle[patient].states


@pytest.mark.rule("n3.state.isolated")
def test_an_isolated_trooper_keeps_its_order_and_gets_no_other(battle):
    battle.active((10, 10))
    cut_off = battle.active((14, 10), states=("Isolated",))
    battle.bystander()
    assert battle.orders() == ["Irregular", "Lieutenant", "Regular"]

    battle.order(cut_off, skill("Idle"))

    assert not battle.options(cut_off)


@pytest.mark.rule("n3.state.isolated", "n3.loss-of-lieutenant")
def test_an_isolated_lieutenant_gives_no_command(battle):
    battle.active((10, 10), states=("Isolated",))
    battle.active((14, 10))
    battle.bystander()

    assert battle.orders() == ["Irregular", "Irregular"]


@pytest.mark.rule("n3.forward-observer", "n3.state.targeted")
def test_an_observer_marks_with_wip_and_the_mark_gives_3_until_the_turn_ends(battle):
    shooter = battle.active((14, 10))
    observer = battle.active((10, 10), skills=["Forward Observer"], wip=14)
    target = battle.reactive((10, 20))
    assert "BS Attack: Flash Pulse" in battle.options(observer)

    battle.order(observer, shoot({target: 2}, "Forward Observer"), dice=[14, 20])

    assert (battle.needed(observer), battle[target].wounds_lost) == (14, 0)
    assert needs(battle, shooter, shoot(target)) == 18
    battle.next_round()
    assert needs(battle, shooter, shoot(target)) == 15


def battery(battle, **target):
    launcher = battle.active((10, 10), weapons=["Smart Missile Launcher"])
    for x in range(14, 30, 3):
        battle.active((x, 4))
    battle.wall((4, 14), (40, 15))
    return launcher, battle.reactive((10, 40), **target)


GUIDED = "Guided Attack: Smart Missile Launcher"


@pytest.mark.rule("n3.trait.guided", "n3.state.targeted")
def test_a_guided_shot_needs_no_line_of_fire_and_has_6_and_no_other_mod(battle):
    launcher, target = battery(battle, skills=["TO Camouflage"], states=("Targeted",))

    battle.order(launcher, skill(GUIDED), aros={target: dodge()}, dice=[10, 20, 1, 1])

    assert (battle.needed(launcher), battle[target].presence) == (18, "dead")
    assert battle.rolls(launcher, "Face to Face")


@pytest.mark.rule("n3.trait.guided")
def test_a_guided_shot_needs_a_targeted_enemy(battle):
    launcher, _ = battery(battle)

    assert battle.barred(launcher)[GUIDED] == "No enemy is Targeted."


@pytest.mark.rule("n3.trait.guided")
def test_only_five_guided_shots_are_made_in_a_turn(battle):
    launcher, _ = battery(battle, states=("Targeted",))

    for _ in range(5):
        battle.order(launcher, skill(GUIDED), dice=[20])

    assert "Only 5" in battle.barred(launcher)[GUIDED]


@pytest.mark.rule("n3.weapon.sepsitor", "n3.state.sepsitorized")
def test_a_sepsitorized_trooper_fights_for_its_captor_and_counts_for_nobody(battle):
    captor = battle.active((10, 10), weapons=["Sepsitor"], wip=16)
    victim = battle.reactive((10, 16), cube=True, bts=3)
    battle.reactive((10, 40), facing=NORTH)

    battle.order(captor, shoot({victim: 1}, "Sepsitor"), dice=[13])
    battle.end_turn()
    assert battle.orders(1) == ["Irregular"]
    battle.end_turn()
    battle.sitting.accept_default(1)

    assert battle.orders() == ["Lieutenant", "Regular"]
    battle.order(victim, skill("Idle"))
    assert battle.orders() == ["Lieutenant"]
    assert [battle.tracker(seat, seat)["Victory Points"] for seat in (0, 1)] == [10, 10]


@pytest.mark.rule("n3.weapon.sepsitor")
@pytest.mark.parametrize(("cube", "dice"), [(False, []), (True, [14])])
def test_a_sepsitor_needs_a_cube_and_a_failed_bts_roll_against_wip(battle, cube, dice):
    captor = battle.active((10, 10), weapons=["Sepsitor Plus"], wip=16)
    victim = battle.reactive((10, 16), cube=cube, bts=3)

    battle.order(captor, shoot({victim: 1}, "Sepsitor Plus"), dice=dice)

    assert (battle[victim].seat, battle[victim].wounds_lost) == (1, 0)


@pytest.mark.rule("n3.state.targeted")
@pytest.mark.parametrize(("states", "needed"), [((), 9), (("Targeted",), 18)])
def test_speculative_fire_at_the_targeted_loses_its_penalty_and_gains_3(battle, states, needed):
    grenadier = battle.active((10, 10), weapons=["Light Grenade Launcher"])
    battle.wall((4, 14), (40, 15))
    battle.reactive((10, 22), states=states)

    assert needs(battle, grenadier, skill("Speculative Fire: Light Grenade Launcher")) == needed


@pytest.mark.rule("n3.state.isolated")
def test_isolation_switches_off_comms_equipment_and_nothing_else(battle, monkeypatch):
    monkeypatch.setattr(RULES["X Visor"], "grants", (RULES["Comms Equipment"],))
    kit = {"skills": ["Mimetism"], "equipment": ["X Visor"]}
    cut_off = battle.active((10, 10), states=("Isolated",), **kit)
    battle.bystander()

    assert "Mimetism" in battle[cut_off].rules
    assert "X Visor" not in battle[cut_off].rules
