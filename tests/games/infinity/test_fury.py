import pytest

from enfilade.engine.errors import Refusal
from enfilade.geometry import horizontal_distance, inches, touching
from tests.games.infinity.battle import BASE, NORTH, point, shoot, skill
from tests.games.infinity.campaign import Campaign

EXTREME = "Extremely Impetuous"


@pytest.fixture
def battle():
    return Campaign()


def skills(battle, piece):
    return {label.partition(":")[0] for label in battle.options(piece)}


def is_at(trooper, place):
    return horizontal_distance(trooper.at, point(place)) < inches(1) / 20


@pytest.mark.rule("n3.extremely-impetuous", "n3.order-types")
def test_an_impetuous_order_is_extra_and_runs_the_whole_mov_at_the_nearest_figure(battle):
    zealot = battle.active((10, 10), fury=EXTREME, mov=(6, 4))
    battle.reactive((10, 40), facing=NORTH)
    battle.reactive((50, 10), facing=0)
    battle.reactive((22, 10), marker="Camouflage")
    battle.hurt(battle.reactive((4, 10)))
    assert battle.asked() == "Impetuous Phase"

    battle.order(zealot, skill("Move"), skill("Move"))

    assert is_at(battle[zealot], (10, 20))
    assert (battle.asked(), battle.orders()) == ("Spend an Order", ["Lieutenant", "Regular"])


@pytest.mark.rule("n3.extremely-impetuous")
def test_the_nearest_enemy_is_the_one_with_the_shortest_way_to_it(battle):
    zealot = battle.active((30, 10), fury=EXTREME)
    battle.wall((5, 12), (55, 13))
    battle.reactive((30, 24), facing=NORTH)
    battle.reactive((50, 10), facing=0)

    battle.order(zealot, skill("Move"))

    assert is_at(battle[zealot], (34, 10))


@pytest.mark.rule("n3.extremely-impetuous")
def test_it_stops_short_only_in_base_contact(battle):
    zealot, victim = battle.active((10, 10), fury=EXTREME), battle.reactive((10, 13))

    battle.declare(zealot, skill("Move"))
    battle.react()

    assert touching(battle[zealot].body, battle[victim].body)
    assert "CC Attack" in skills(battle, zealot)


@pytest.mark.rule("n3.extremely-impetuous")
def test_only_the_chart_s_skills_are_offered_and_the_move_is_never_left_out(battle):
    zealot, target = battle.active((10, 10), fury=EXTREME), battle.reactive((10, 30))
    battle.reactive((20, 30), marker="Camouflage")
    chart = {"Move", "BS Attack", "Idle"}
    assert skills(battle, zealot) == chart | {"Cancel its Impetuous Order"}

    battle.declare(zealot, shoot(target))
    battle.react()

    assert skills(battle, zealot) == {"Move"}


@pytest.mark.rule("n3.extremely-impetuous")
def test_with_no_figure_to_run_at_it_makes_for_the_enemy_s_zone_and_stops_there(battle):
    outside, inside = battle.active((10, 10), fury=EXTREME), battle.active((20, 30), fury=EXTREME)
    battle.bystander(marker="Camouflage")
    assert not battle.options(inside)

    battle.order(outside, skill("Move"))

    assert is_at(battle[outside], (10, 14))
    assert battle.offered() == {"End the Impetuous Phase"}


@pytest.mark.rule("n3.extremely-impetuous")
def test_in_close_combat_it_fights_without_moving(battle):
    zealot = battle.active((10, 10), fury=EXTREME)
    battle.reactive((10, 10 + BASE))

    assert skills(battle, zealot) >= {"CC Attack", "Dodge"}
    assert "Move" not in skills(battle, zealot)


@pytest.mark.rule("n3.extremely-impetuous", "n3.turn-sequence")
def test_holding_back_the_extremely_impetuous_costs_a_regular_order(battle):
    calm = battle.active((4, 4))
    first, second = (battle.active((x, 4), fury=EXTREME, training="Irregular") for x in (8, 12))
    battle.bystander()
    assert not battle.offered()
    assert not battle.options(calm)

    battle.take("Cancel its Impetuous Order", first)

    assert battle.orders() == ["Impetuous", "Irregular", "Irregular", "Lieutenant"]
    with pytest.raises(Refusal, match="no Regular Order"):
        battle.take("Cancel its Impetuous Order", second)


@pytest.mark.rule("n3.impetuous")
def test_the_merely_impetuous_decline_for_nothing(battle):
    battle.active((4, 4), fury="Impetuous")
    battle.bystander()

    battle.take("End the Impetuous Phase")

    assert battle.orders() == ["Lieutenant", "Regular"]


@pytest.mark.rule("n3.extremely-impetuous")
def test_one_that_is_felled_and_healed_does_not_bring_the_phase_back(battle):
    zealot = battle.active((10, 10), fury=EXTREME)
    doctor = battle.active((10 + BASE, 10), skills=["Doctor"])
    battle.bystander()
    battle.hurt(zealot)

    battle.order(doctor, skill("Doctor: Trooper A"), dice=[1])

    assert battle[zealot].able
    assert battle.asked() == "Spend an Order"


@pytest.mark.rule("n3.impetuous", "n3.extremely-impetuous")
@pytest.mark.parametrize(("fury", "needed"), [("Frenzy", 12), ("Impetuous", 15), (EXTREME, 15)])
def test_the_impetuous_gain_nothing_from_cover(battle, fury, needed):
    shooter, target = battle.active((10, 10)), battle.reactive((10, 20), fury=fury)
    battle.wall((8, 19), (12, 20 - BASE / 2), height=0.8)

    forecast = battle.preview(shooter, shoot(target)).forecasts[0]

    assert sum(term.value for term in forecast.terms) == needed


@pytest.mark.rule("n3.frenzy")
@pytest.mark.parametrize(("dice", "frenzied"), [([20, 20, 20], False), ([15, 20, 20], True)])
def test_first_blood_makes_it_impetuous_from_its_next_turn(battle, dice, frenzied):
    killer = battle.active((10, 10), fury="Frenzy", skills=["Camouflage"])
    battle.bystander()
    victim = battle.reactive((10, 20))

    battle.order(killer, shoot(victim), dice=dice)
    assert "Camouflage" in battle[killer].rules
    battle.next_round()

    assert ("Impetuous" in battle.orders()) == frenzied
    assert ("Camouflage" not in battle[killer].rules) == frenzied


@pytest.mark.rule("n3.extremely-impetuous")
@pytest.mark.parametrize(("enemy_at", "climbs"), [((10, 22, 3), True), ((40, 10), False)])
def test_it_may_climb_only_where_that_shortens_the_way(battle, enemy_at, climbs):
    zealot = battle.active((10, 12 - BASE / 2), fury=EXTREME)
    battle.wall((4, 12), (16, 26), height=3)
    battle.reactive(enemy_at, facing=NORTH)

    assert ("Climb: up" in battle.options(zealot)) == climbs


@pytest.mark.rule("n3.extremely-impetuous")
def test_it_stands_up_to_move(battle):
    zealot = battle.active((10, 10), fury=EXTREME, prone=True)
    battle.reactive((10, 40), facing=NORTH)

    battle.order(zealot, skill("Move"))

    assert not battle[zealot].prone
    assert is_at(battle[zealot], (10, 14))


@pytest.mark.rule("n3.extremely-impetuous")
def test_the_nearest_enemy_by_the_way_there_may_be_the_fifth_nearest_in_a_straight_line(battle):
    zealot = battle.active((30, 30), fury="Extremely Impetuous")
    battle.wall((10, 32), (50, 33), height=20)
    for x in (27, 29, 31, 33):
        battle.reactive((x, 35))
    battle.reactive((30, 15))

    battle.order(zealot, skill("Move"))

    assert battle[zealot].at[1] < point((30, 27))[1]
