import pytest

from enfilade.engine.errors import Refusal
from enfilade.geometry import in_sight
from tests.games.infinity.battle import BASE, NORTH, SOUTH, move, point, shoot, skill, strike

ONE_HIT, SAVED, FAILED = [1, 20, 20], 20, 20


@pytest.fixture(autouse=True)
def _conclusion(battle):
    battle.include("Guts", "Warning!")


def until_the_conclusion(battle, piece, first, dice, aros=None):
    battle.sitting.script(*dice)
    battle.declare(piece, first)
    battle.react(aros)
    battle.declare(piece, skill("Idle"))


@pytest.mark.rule("n3.guts")
@pytest.mark.parametrize(("die", "prone"), [(12, False), (13, True)])
def test_a_survivor_makes_one_wip_roll_however_many_hits_it_took(battle, die, prone):
    shooter, angus = battle.active((10, 10)), battle.reactive((10, 20), w=2)

    battle.order(shooter, shoot(angus), dice=[1, 2, 3, 20, 20, 1, die])

    assert (len(battle.rolls(angus, "Guts")), battle[angus].prone) == (1, prone)


@pytest.mark.rule("n3.guts", "n3.state.prone")
def test_with_no_better_cover_in_reach_both_sides_go_prone(battle):
    ortega = battle.active((10, 10))
    angus, silva = battle.reactive((10, 22)), battle.reactive((14, 22))
    battle.wall((5, 10.5), (15, 11), height=1)
    dice = [5, 6, 20, 2, SAVED, SAVED, SAVED, FAILED, FAILED]

    battle.order(ortega, shoot(angus), aros={silva: shoot(ortega)}, dice=dice)

    assert [battle[each].prone for each in (ortega, angus, silva)] == [True, True, False]
    assert not in_sight(battle.sitting.table.terrain, battle[silva].body, battle[ortega].body)


@pytest.mark.rule("n3.guts")
def test_leaving_a_template_comes_before_cover_and_failing_by_choice_needs_no_roll(battle):
    fendetestas = battle.active((10, 10), weapons=["Chain Rifle"])
    angus = battle.reactive((10, 14))
    aros = {angus: shoot(fendetestas)}
    until_the_conclusion(battle, fendetestas, shoot({angus: 1}, "Chain Rifle"), [20, SAVED], aros)

    battle.declare(angus, skill("Take cover"))
    assert battle.options(angus) == {"Move to cover"}
    battle.sitting.accept_default(1)

    assert abs(battle[angus].at[0] - point((10, 0))[0]) > point((1.3, 0))[0]
    assert not battle.rolls(angus, "Guts")


@pytest.mark.rule("n3.guts")
def test_a_tag_that_cannot_improve_its_cover_does_not_move(battle):
    maghariba = battle.active((10, 10), type="TAG", s=7, arm=8, w=3)
    guard = battle.reactive((10, 22))
    battle.wall((5, 11.09), (15, 11.5), height=1.5)

    battle.order(maghariba, skill("Idle"), aros={guard: shoot(maghariba)}, dice=[1, SAVED, FAILED])

    assert (battle[maghariba].at, battle[maghariba].prone) == (point((10, 10)), False)


@pytest.mark.rule("n3.guts")
def test_the_move_must_reach_the_best_cover_and_never_approaches_the_attacker(battle):
    shooter, angus = battle.active((10, 10)), battle.reactive((10, 20))
    battle.wall((10.6, 17), (14, 18))
    until_the_conclusion(battle, shooter, shoot(angus), [*ONE_HIT, SAVED])
    battle.declare(angus, skill("Take cover"))

    def run(to):
        battle.declare(angus, skill("Move to cover", path=[battle[angus].at, point(to)]))

    with pytest.raises(Refusal, match="safer place"):
        run((9, 21))
    with pytest.raises(Refusal, match="towards an attacker"):
        run((11.5, 19))
    run((11.9, 20))

    assert not in_sight(battle.sitting.table.terrain, battle[shooter].body, battle[angus].body)


@pytest.mark.rule("n3.guts")
def test_the_engaged_and_the_immobilized_make_no_guts_roll(battle):
    fighter, enemy = battle.active((10, 14 - BASE)), battle.reactive((10, 14))
    shooter, stuck = battle.active((30, 10)), battle.reactive((30, 20), states=("Immobilized-2",))

    battle.order(fighter, strike(enemy), dice=[1, SAVED])
    battle.order(shooter, shoot(stuck), dice=[*ONE_HIT, SAVED])

    assert (battle[enemy].prone, battle[stuck].prone) == (False, False)


@pytest.mark.rule("n3.courage")
@pytest.mark.parametrize(("choice", "prone"), [("Stand its ground", False), ("Take cover", True)])
def test_courage_chooses_the_outcome(battle, choice, prone):
    shooter, hero = battle.active((10, 10)), battle.reactive((10, 20), skills=["Courage"])
    until_the_conclusion(battle, shooter, shoot(hero), [*ONE_HIT, SAVED])

    battle.declare(hero, skill(choice))

    assert (battle[hero].prone, battle.rolls(hero, "Guts")) == (prone, [])


@pytest.mark.rule("n3.guts", "n3.courage", "n3.state.blinded")
@pytest.mark.parametrize(("skills", "prone"), [([], True), (["Courage"], False)])
def test_being_blinded_fails_the_roll_unless_the_trooper_has_courage(battle, skills, prone):
    flasher = battle.active((10, 10), weapons=["Flash Pulse"])
    victim = battle.reactive((10, 20), skills=skills)

    battle.order(flasher, shoot({victim: 1}, "Flash Pulse"), dice=[1, 1])

    assert (battle[victim].states, battle[victim].prone) == (("Blinded",), prone)


def test_a_player_who_is_never_waited_for_rolls_and_turns_unasked(battle):
    shooter, angus = battle.active((10, 10)), battle.reactive((10, 20), facing=NORTH)
    battle.sitting.set_waiting(1, "never")

    until_the_conclusion(battle, shooter, shoot(angus), [*ONE_HIT, SAVED, FAILED])

    assert battle.sitting.prompt(0).title == "Spend an Order"
    assert (battle[angus].prone, battle[angus].facing) == (True, SOUTH)


@pytest.mark.rule("n3.warning")
def test_an_ally_near_the_victim_turns_to_the_sniper_and_one_further_off_does_not(battle):
    grenzer = battle.active((10, 4), weapons=["Sniper Rifle"])
    angus = battle.reactive((10, 34), facing=NORTH)
    bipandra, distant = (battle.reactive((10, y), facing=NORTH) for y in (42, 44))

    battle.order(grenzer, shoot({angus: 1}, "Sniper Rifle"), dice=[1, 1])

    assert [battle[each].facing for each in (angus, bipandra, distant)] == [NORTH, SOUTH, NORTH]


@pytest.mark.rule("n3.warning")
def test_a_miss_warns_too_and_the_turn_is_optional_but_must_face_the_attacker(battle):
    shooter, angus = battle.active((10, 10)), battle.reactive((10, 22), facing=NORTH)
    until_the_conclusion(battle, shooter, shoot(angus), [20, 20, 20])

    with pytest.raises(Refusal, match="front arc"):
        battle.declare(angus, skill("Turn", facing=45))
    battle.declare(angus, skill("Do not turn"))

    assert battle[angus].facing == NORTH


@pytest.mark.rule("n3.warning")
def test_a_trooper_that_used_its_aro_gets_no_warning(battle):
    shooter, angus = battle.active((10, 14)), battle.reactive((10, 20), facing=NORTH)

    battle.order(shooter, shoot(angus), aros={angus: skill("Change Facing")}, dice=[20] * 4)

    assert battle[angus].facing == NORTH


@pytest.mark.rule("n3.trait.silent", "n3.warning")
def test_a_silent_kill_gives_the_unseeing_neither_aro_nor_warning(battle):
    ninja = battle.active((10, 10), skills=["Stealth"])
    victim, sentry = (battle.reactive(at, facing=NORTH) for at in ((10, 14), (13, 15)))
    battle.declare(ninja, move((10, 14 - BASE)))
    battle.react()
    battle.declare(ninja, strike(victim))
    assert (bool(battle.options(victim)), battle.options(sentry)) == (True, set())

    battle.sitting.script(1, 1)
    battle.react()

    assert (battle[victim].null, battle[sentry].facing) == (True, NORTH)
    assert battle.sitting.prompt(0).title == "Spend an Order"


@pytest.mark.rule("n3.trait.silent")
def test_if_the_target_survives_a_silent_attack_those_near_react_afterwards(battle):
    archer = battle.active((10, 10), weapons=["Tactical Bow"])
    target, sentry = battle.reactive((10, 17), facing=NORTH), battle.reactive((10, 4))
    battle.declare(archer, shoot({target: 1}, "Tactical Bow"))
    assert battle.options(target) == battle.options(sentry) == set()
    battle.react()
    battle.sitting.script(20, 1)
    battle.declare(archer, skill("Idle"))

    battle.declare(target, skill("Turn"))
    battle.react({sentry: skill("Change Facing")})

    assert (battle[target].facing, battle[sentry].facing) == (SOUTH, NORTH)


def test_the_postponed_window_opens_though_a_trooper_that_reacted_has_died(battle):
    archer = battle.active((10, 10), weapons=["Tactical Bow (2)"])
    reactor, survivor = battle.reactive((7, 20)), battle.reactive((13, 20))
    sentry = battle.reactive((10, 4))
    battle.declare(archer, shoot({reactor: 1, survivor: 1}, "Tactical Bow"))
    battle.react({reactor: shoot(archer)})

    battle.sitting.script(1, 20, 20, 1, 1)
    battle.declare(archer, skill("Idle"))

    assert battle[reactor].presence == "dead"
    assert "Change Facing" in battle.options(sentry)


def test_a_silent_attacker_that_is_sepsitorized_gives_no_postponed_aro(battle):
    archer = battle.active((10, 10), weapons=["Tactical Bow"], cube=True)
    battle.active((60, 60))
    guard = battle.reactive((10, 16), weapons=["Sepsitor"])
    aros = {guard: shoot(archer, "Sepsitor")}

    battle.order(archer, shoot({guard: 1}, "Tactical Bow"), aros=aros, dice=[20, 1])

    assert battle[archer].seat == 1


@pytest.mark.rule("n3.introductory-game")
def test_the_introductory_game_has_only_its_own_turn_to_face(lesson):
    shooter, target = lesson.active((10, 10)), lesson.reactive((10, 20), facing=NORTH)
    assert lesson.options(shooter) == {"BS Attack: Combi Rifle", "Idle", "Move"}

    lesson.order(shooter, shoot(target), dice=[*ONE_HIT, SAVED])

    assert (lesson[target].facing, lesson[target].prone) == (SOUTH, False)
