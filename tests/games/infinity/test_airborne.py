import pytest

from enfilade.engine.errors import Refusal
from tests.games.infinity.battle import move, shoot
from tests.games.infinity.muster import Muster, spot, where
from tests.harness.sitting import choose

WALK_ON, JUMP = "Airborne Deployment", "Combat Jump"


def airborne(skill, scenario="standard", **profile):
    battle = Muster(scenario)
    battle.active((30, 2), cost=100)
    battle.enemy = battle.reactive((30, 46), facing=90, cost=100)
    return battle, battle.active((10, 2), skills=[skill], **profile)


def arrive(battle, piece, option, at, dice=()):
    battle.sitting.script(*dice)
    battle.take(option, piece, spots=[spot(piece, at)])
    battle.settle()
    assert not battle.sitting.dice["public"]
    return where(battle[piece])


@pytest.mark.rule("n3.airborne-deployment")
def test_it_waits_unseen_with_an_order_that_serves_only_to_arrive():
    battle, jumper = airborne("Airborne Infiltration")
    battle.begin()

    assert battle.orders() == ["Hidden", "Lieutenant", "Regular"]
    assert len(battle.seen_by(1)) == 2
    assert "Hidden Orders" not in battle.tracker(audience=1)
    assert battle.options(jumper) == {WALK_ON}

    arrive(battle, jumper, WALK_ON, (1, 30))

    assert battle.orders() == ["Lieutenant", "Regular"]
    assert "Move" in battle.options(jumper)


@pytest.mark.rule("n3.airborne-deployment")
def test_it_may_deploy_with_the_rest_instead():
    battle, jumper = airborne("Parachutist", mode="model")

    assert where(battle.begin()[jumper]) == (10, 2)


@pytest.mark.rule("n3.parachutist")
def test_a_parachutist_comes_on_only_along_its_secret_segment():
    battle, jumper = airborne("Parachutist")
    segments = [each.id for each in battle.parameter("segment").alternatives]
    battle.deploy(segment="east-edge-north-half")
    battle.begin()

    assert len(segments) == 6
    assert not any(each.startswith("north") for each in segments)
    assert arrive(battle, jumper, WALK_ON, (1, 46)) == (47.5, 35.5)


@pytest.mark.rule("n3.airborne-infiltration", "n3.tactical-jump")
@pytest.mark.parametrize(
    ("skill", "scenario", "wanted", "reached"),
    [
        ("Airborne Infiltration", "standard", (2, 30), (0.5, 30)),
        ("Airborne Infiltration", "standard", (10, 47), (0.5, 35.5)),
        ("Airborne Infiltration", "armory", (2, 22), (0.5, 15.5)),
        ("Tactical Jump", "standard", (10, 47), (10, 47.5)),
    ],
)
def test_the_edge_that_each_level_may_use(skill, scenario, wanted, reached):
    battle, jumper = airborne(skill, scenario)
    battle.begin()

    assert battle.options(jumper) == {WALK_ON}
    assert arrive(battle, jumper, WALK_ON, wanted) == reached


@pytest.mark.rule("n3.combat-jump", "n3.inferior-combat-jump")
@pytest.mark.parametrize(
    ("skill", "dice", "reached"),
    [
        ("Combat Jump", [10], (24, 30)),
        ("Combat Jump", [11, 1], (24, 14)),
        ("Inferior Combat Jump", [7], (24, 30)),
        ("Inferior Combat Jump", [8, 11], (24, 14)),
    ],
)
def test_a_jump_lands_on_a_ph_roll_and_otherwise_disperses(skill, dice, reached):
    battle, jumper = airborne(skill)

    assert arrive(battle.begin(), jumper, JUMP, (24, 30), dice) == reached


@pytest.mark.rule("n3.combat-jump", "n3.inferior-combat-jump")
@pytest.mark.parametrize(("skill", "chance"), [(JUMP, 0.5), ("Inferior Combat Jump", 0.35)])
def test_a_jump_shows_its_odds_and_is_declared_before_it_is_rolled(skill, chance):
    battle, jumper = airborne(skill)
    jump = choose(JUMP, jumper, spots=[spot(jumper, (24, 30))])

    (odds,) = battle.begin().sitting.preview(0, jump).odds
    arrive(battle, jumper, JUMP, (24, 30), [1])

    assert odds.chance == pytest.approx(chance)
    told = [getattr(each, "text", "") for each in battle.sitting.heard("spectator")]
    declared, rolled = (text for text in told if JUMP in text)
    assert "declares" in declared
    assert "Normal Roll" in rolled


@pytest.mark.rule("n3.combat-jump")
def test_aros_are_taken_where_it_comes_down():
    battle, jumper = airborne("Combat Jump")
    sentry = battle.reactive((24, 37))
    battle.begin().sitting.script(11, 1, 20)

    battle.take(JUMP, jumper, spots=[spot(jumper, (24, 30))])
    battle.react()
    battle.react({sentry: shoot(jumper)})

    assert battle.needed(sentry) == 12 - 3


@pytest.mark.rule("n3.combat-jump")
def test_a_drop_zone_needs_a_whole_template_of_clear_ground():
    battle, jumper = airborne("Combat Jump")
    battle.wall((20, 20), (21, 34))
    battle.wall((25, 20), (26, 34))
    battle.begin()

    with pytest.raises(Refusal, match="Drop Zone does not fit"):
        arrive(battle, jumper, JUMP, (23, 27))
    assert arrive(battle, jumper, JUMP, (26.7, 27), [1]) == (26.7, 27)


@pytest.mark.rule("n3.combat-jump", "n3.superior-combat-jump", "n3.dispersion")
@pytest.mark.parametrize(
    ("skill", "reached"), [("Combat Jump", (10, 0.5)), ("Superior Combat Jump", (10, 8))]
)
def test_dispersing_into_the_enemy_s_zone_sends_it_home(skill, reached):
    battle, jumper = airborne(skill)
    battle.begin().sitting.script(20, 6)

    battle.take(JUMP, jumper, spots=[spot(jumper, (24, 30))])
    battle.react()
    battle.take("Place", spots=[spot(jumper, (10, 8))])

    assert where(battle[jumper]) == reached


@pytest.mark.rule("n3.airborne-deployment", "n3.extremely-impetuous")
def test_an_impetuous_one_arrives_by_its_impetuous_order_and_then_gives_its_own():
    battle, jumper = airborne("Tactical Jump", fury="Extremely Impetuous")
    battle.begin()

    assert battle.asked() == "Impetuous Phase"
    assert "Impetuous Orders" not in battle.tracker(audience=1)

    arrive(battle, jumper, WALK_ON, (1, 30))

    assert battle.orders() == ["Lieutenant", "Regular", "Regular"]


@pytest.mark.rule("n3.airborne-deployment", "n3.impetuous")
def test_a_merely_impetuous_one_holds_up_no_phase_and_may_still_arrive_first():
    battle, jumper = airborne("Tactical Jump", fury="Impetuous")

    assert battle.begin().asked() == "Spend an Order"

    arrive(battle, jumper, WALK_ON, (1, 30))

    assert battle.orders() == ["Lieutenant", "Regular", "Regular"]


@pytest.mark.rule("n3.airborne-deployment", "n3.impetuous")
def test_any_other_order_declines_its_impetuous_order():
    battle, jumper = airborne("Tactical Jump", fury="Impetuous")
    walker = battle.active((34, 2))
    battle.begin().order(walker, move((34, 5)))

    assert battle.orders() == ["Hidden", "Lieutenant", "Regular"]

    arrive(battle, jumper, WALK_ON, (1, 30))

    assert battle.orders() == ["Lieutenant", "Regular"]


@pytest.mark.rule("n3.airborne-deployment", "n3.extremely-impetuous")
def test_with_no_room_to_arrive_its_impetuous_order_lapses_unasked():
    battle, _ = airborne("Parachutist", fury="Extremely Impetuous")
    battle.wall((0, 0), (4, 48), height=0.5)
    battle.deploy(segment="west-edge-south-half")

    assert battle.begin().asked() == "Spend an Order"
    assert battle.orders() == ["Hidden", "Lieutenant", "Regular"]


@pytest.mark.rule("n3.airborne-deployment")
@pytest.mark.parametrize("level", ["Airborne Infiltration", "Tactical Jump"])
def test_two_who_may_use_any_edge_are_offered_to_arrive_together(level):
    battle, jumper = airborne(level)
    battle.active((14, 2), skills=[level])
    battle.tokens(0, 4)

    assert f"Coordinated Order: {WALK_ON}" in battle.begin().options(jumper)


@pytest.mark.rule("n3.airborne-deployment", "n3.retreat")
def test_it_cannot_arrive_in_retreat():
    battle, jumper = airborne("Combat Jump")
    battle.agree(500)

    assert set(battle.begin().barred(jumper)) == {WALK_ON, JUMP}


@pytest.mark.rule("n3.airborne-infiltration", "n3.combat-jump")
@pytest.mark.parametrize(
    ("way", "first", "far", "near", "dice"),
    [(WALK_ON, (1, 26), (1, 20), (1, 33), []), (JUMP, (24, 30), (30, 30), (26, 30), [1, 2])],
)
def test_a_coordinated_arrival_shares_a_segment_or_a_drop_zone(way, first, far, near, dice):
    battle, one = airborne("Combat Jump")
    other = battle.active((14, 2), skills=["Combat Jump"])
    battle.tokens(0, 1)
    battle.begin().sitting.script(*dice)

    with pytest.raises(Refusal, match=r"same half|Drop Zone"):
        battle.take(f"Coordinated Order: {way}", one, spots=[spot(one, first), spot(other, far)])
    battle.take(f"Coordinated Order: {way}", one, spots=[spot(one, first), spot(other, near)])
    battle.settle()

    assert battle[one].on_table
    assert battle[other].on_table
    assert battle.tracker()["Command Tokens"] == 0
    assert battle.orders() == ["Lieutenant", "Regular"]


def test_a_jump_s_preview_draws_its_drop_zone():
    battle, jumper = airborne("Combat Jump")

    preview = battle.begin().preview(jumper, lambda trooper: choose(JUMP, trooper.id))

    assert preview.marks[-1].label == "Drop Zone"
