import pytest

from enfilade.engine.errors import Refusal
from tests.games.infinity.battle import BASE, NORTH, dodge, move, shoot, skill, strike
from tests.games.infinity.campaign import Campaign

pytestmark = pytest.mark.rule("n3.coordinated-orders")
TAG = {"type": "TAG", "s": 7, "w": 3, "arm": 8, "bs": 14, "skills": ["Courage"]}


@pytest.fixture
def battle():
    battle = Campaign()
    battle.tokens(0, 1)
    return battle


def coordinate(battle, spearhead, *others):
    battle.take("Coordinated Order: Group 1, Regular", spearhead=[spearhead], others=others)


def advance(battle, *pieces):
    for piece in pieces:
        battle.declare(piece, move())


def fire(battle, *pieces):
    for piece in pieces:
        battle.declare(piece, skill("BS Attack: Combi Rifle"))
    battle.react()


def dice_of(battle, piece):
    (roll,) = battle.rolls(piece, "Attack")
    return len(roll.dice), "Face to Face" in roll.text


def test_the_spearhead_halves_its_burst_and_the_others_roll_one_die_unopposed(battle):
    heavy = battle.active((10, 10), bs=14)
    line = [battle.active((x, 10)) for x in (13, 16, 19)]
    tag = battle.reactive((14, 22), **TAG)
    battle.sitting.script(*[20] * 6)

    coordinate(battle, heavy, *line)
    advance(battle, heavy, *line)
    battle.react({tag: shoot(heavy)})
    fire(battle, heavy, *line)

    assert [dice_of(battle, each) for each in (heavy, *line)] == [(2, True)] + [(1, False)] * 3
    assert (battle.tracker()["Regular Orders"], battle.tracker()["Command Tokens"]) == (3, 0)


def test_only_the_spearhead_fights_with_a_die_and_a_point_of_damage_for_each_comrade(battle):
    reach = BASE / 2 + 55 / 25.4 / 2
    starts = (20, 16), (16, 20), (24, 20), (20, 24)
    ends = (20, 20 - reach), (20 - reach, 20), (20 + reach, 20), (20, 20 + reach)
    mob = [battle.active(at, weapons=["CC Weapon"]) for at in starts]
    tag = battle.reactive((20, 20), **TAG)
    battle.sitting.script(20, 10, 20, 20, 20, 20)

    coordinate(battle, *mob)
    for piece, end in zip(mob, ends, strict=True):
        battle.declare(piece, move(end))
    battle.react({tag: shoot(mob[0])})
    battle.declare(mob[0], strike(tag, "CC Weapon"))
    battle.react()

    assert dice_of(battle, mob[0]) == (4, True)
    assert not any(battle.rolls(each) for each in mob[1:])
    assert battle.rolls(tag, "against Damage 13")


def test_one_with_no_line_of_fire_declares_the_attack_and_does_not_make_it(battle):
    leader, blind = battle.active((10, 10)), battle.active((30, 10))
    battle.wall((24, 11), (36, 12))
    battle.wall((24, 6), (25, 12))
    target = battle.reactive((10, 22))
    listener = battle.reactive((30, 14), facing=NORTH)
    battle.sitting.script(20, 20)

    coordinate(battle, leader, blind)
    advance(battle, leader, blind)
    assert battle.options(listener)
    battle.react()
    battle.declare(leader, shoot({target: 2}))
    battle.react()

    told = [each.text for each in battle.sitting.heard(1)]
    assert "Trooper B declares BS Attack, but does not perform it." in told
    assert not battle.rolls(blind)


def test_an_enemy_may_delay_against_a_marker_among_them(battle):
    heavy = battle.active((10, 10))
    markers = [battle.active((x, 10), marker="TO Camouflage") for x in (14, 18)]
    tag = battle.reactive((14, 22), **TAG)
    battle.sitting.script(*[20] * 5)

    coordinate(battle, heavy, *markers)
    advance(battle, heavy, *markers)
    battle.react({tag: skill("Delay")})
    for piece in (heavy, *markers):
        battle.declare(piece, skill("BS Attack: Combi Rifle"))
    battle.react({tag: shoot(markers[0])})

    assert dice_of(battle, markers[0]) == (1, True)


def test_one_dodge_is_face_to_face_with_every_shot(battle):
    pair = battle.active((10, 10)), battle.active((14, 10))
    target = battle.reactive((12, 22))
    battle.sitting.script(9, 3, 4, 5)

    coordinate(battle, *pair)
    advance(battle, *pair)
    battle.react({target: dodge()})
    fire(battle, *pair)

    assert [dice_of(battle, each) for each in pair] == [(2, True), (1, True)]
    assert not battle.saves(target)


def test_all_use_the_same_skill_against_the_same_single_target(battle):
    leader, follower = battle.active((10, 10)), battle.active((14, 10))
    first, second = battle.reactive((10, 22)), battle.reactive((14, 22))
    coordinate(battle, leader, follower)

    with pytest.raises(Refusal, match="same single target"):
        battle.declare(leader, shoot({first: 1, second: 1}))
    battle.declare(leader, shoot({second: 2}))

    assert {label.partition(":")[0] for label in battle.options(follower)} == {"BS Attack"}
    with pytest.raises(Refusal, match="not one of those offered"):
        battle.declare(follower, shoot({first: 1}))


def test_two_cannot_end_in_one_place(battle):
    leader, follower = battle.active((10, 10)), battle.active((14, 10))
    battle.bystander()
    coordinate(battle, leader, follower)
    battle.declare(leader, move((12, 12)))

    with pytest.raises(Refusal):
        battle.declare(follower, move((12, 12)))
    battle.declare(follower, move((14, 12)))


def test_participants_share_a_group_and_a_training(battle):
    leader = battle.active((4, 4))
    battle.active((8, 4))
    irregular = battle.active((12, 4), training="Irregular")
    outsider = battle.active((16, 4))
    battle.group(2, outsider)
    battle.bystander()
    battle.take("Count Orders")

    for stranger in (irregular, outsider):
        with pytest.raises(Refusal, match="not one of those offered"):
            coordinate(battle, leader, stranger)
    with pytest.raises(Refusal, match="besides its Spearhead"):
        coordinate(battle, leader, leader)


def test_a_failed_doctor_cancels_a_successful_one(battle):
    doctors = [battle.active((10 + dx, 10), skills=["Doctor"]) for dx in (-BASE, BASE)]
    patient = battle.active((10, 10))
    battle.hurt(patient)
    battle.bystander()
    battle.sitting.script(1, 20)

    coordinate(battle, *doctors)
    battle.declare(doctors[0], skill("Doctor: Trooper C"))
    battle.react()
    battle.declare(doctors[0], skill("Idle"))

    assert [len(battle.rolls(each)) for each in doctors] == [1, 1]
    assert (battle[patient].presence, battle[patient].wounds_lost) == ("model", 1)
