import pytest

from enfilade.geometry import overlapping
from tests.games.infinity.battle import BASE, NORTH, discover, move, shoot, skill

MISSES = [20, 20, 20]
REGAIN = "Regain marker state"


@pytest.mark.rule("n3.camouflage")
def test_a_marker_cannot_be_attacked_or_touched_and_shows_nothing_of_its_trooper(battle):
    seeker = battle.active((10, 10))
    battle.reactive((10, 14), marker="Camouflage", name="Secret")

    assert battle.barred(seeker) == {"BS Attack": "A marker must be Discovered first."}
    assert battle.preview(seeker, move((10, 14 - BASE))).refusal
    assert "Secret" not in repr(battle.sitting.frames[0])


@pytest.mark.rule("n3.discover")
def test_discover_and_bs_attack_shoots_only_after_a_successful_discover(battle):
    angus = battle.active((10, 10))
    marker = battle.reactive((10, 18), marker="Camouflage")
    battle.wall((8, 17), (12, 17.5), height=1)

    battle.order(angus, discover(marker), shoot(marker), dice=[9, *MISSES])

    assert [roll.goal for roll in battle.rolls(angus)] == ["9 or less", "9 or less"]
    assert battle[marker].presence == "model"


@pytest.mark.rule("n3.discover", "n3.to-camouflaged-state")
def test_a_failed_discover_loses_the_shot_and_bars_that_trooper_for_the_turn(battle):
    angus, other = battle.active((10, 10)), battle.active((14, 10))
    marker = battle.reactive((10, 22), marker="TO Camouflage")

    battle.order(angus, discover(marker), shoot(marker), dice=[7])

    assert (battle.needed(angus), battle[marker].presence) == (6, "marker")
    assert "Discover" in battle.barred(angus)
    assert "Discover" in battle.options(other)
    battle.end_turn()
    battle.declare(marker, skill("Idle"))
    assert "Discover" in battle.options(angus)


@pytest.mark.rule("n3.discover", "n3.surprise-shot")
def test_a_marker_that_shoots_back_needs_no_discover_and_surprises_nobody(battle):
    angus = battle.active((10, 10))
    marker = battle.reactive((10, 20), marker="Camouflage", facing=NORTH)

    battle.order(angus, discover(marker), shoot(marker), aros={marker: shoot(angus)}, dice=[20] * 4)

    assert [roll.goal for roll in battle.rolls(angus)] == ["12 or less"]


@pytest.mark.rule("n3.discover", "n3.camouflage")
def test_a_delayed_aro_is_lost_if_the_marker_only_moves(battle):
    marker = battle.active((10, 10), marker="Camouflage")
    angus, bipandra = battle.reactive((10, 26)), battle.reactive((14, 26))
    battle.declare(marker, move((10, 12)))
    assert battle.options(angus) == {"Discover", "Dodge", "Delay", "No ARO"}
    battle.react({angus: discover(marker), bipandra: skill("Delay")})

    battle.declare(marker, move((10, 14)))

    assert battle.options(bipandra) == set()
    battle.sitting.script(20)
    battle.react()
    assert battle[marker].presence == "marker"


@pytest.mark.rule("n3.camouflage", "n3.surprise-shot")
def test_a_delayed_aro_answers_a_surprise_shot_at_minus_six(battle):
    marker = battle.active((10, 10), marker="Camouflage")
    guard = battle.reactive((10, 22))

    battle.order(
        marker,
        move((10, 12)),
        shoot(guard),
        aros={guard: skill("Delay")},
        late_aros={guard: shoot(marker)},
        dice=[20] * 4,
    )
    assert battle.needed(guard) == 9

    battle.order(marker, shoot(guard), aros={guard: shoot(marker)}, dice=[20] * 4)
    assert battle.needed(guard) == 12


@pytest.mark.rule("n3.camouflage")
@pytest.mark.parametrize("watched", [True, False])
def test_the_marker_state_is_regained_by_an_entire_order_out_of_sight(battle, watched):
    scout = battle.active((10, 10), skills=["Camouflage"])
    battle.reactive((10, 30), facing=270 if watched else NORTH)

    if watched:
        assert REGAIN in battle.barred(scout)
    else:
        battle.order(scout, skill(REGAIN))
        assert battle[scout].name == "Camouflage Marker A"


@pytest.mark.rule("n3.to-camouflaged-state", "n3.hidden-deployment")
def test_a_hidden_trooper_may_spoil_the_regaining_with_a_normal_roll(battle):
    scout = battle.active((10, 10), skills=["Camouflage"])
    battle.reactive((40, 40), facing=NORTH)
    lurker = battle.reactive((10, 20), hidden=True)

    battle.order(scout, skill(REGAIN), aros={lurker: shoot(scout)}, dice=[20])

    assert (battle[scout].presence, battle[lurker].presence) == ("model", "model")
    assert "Normal Roll" in battle.rolls(lurker)[0].text


@pytest.mark.rule("n3.hidden-deployment", "n3.order-pool")
def test_a_hidden_trooper_keeps_its_order_and_moves_off_as_a_marker(battle):
    other = battle.active((30, 10))
    lurker = battle.active((10, 10), hidden=True)
    battle.reactive((10, 40), facing=NORTH)
    assert battle.orders() == ["Hidden", "Lieutenant", "Regular"]
    assert len(battle.seen_by(1)) == 2
    battle.order(other, skill("Idle"))

    battle.order(lurker, move((10, 12)))

    assert battle.orders() == ["Lieutenant"]
    assert "TO Camouflage Marker B" in {piece.name for piece in battle.seen_by(1)}


@pytest.mark.rule("n3.hidden-deployment")
def test_a_hidden_trooper_blocks_nothing_and_appears_beside_whoever_took_its_spot(battle):
    runner = battle.active((10, 10))
    battle.reactive((40, 40), facing=NORTH)
    lurker = battle.reactive((10, 13), hidden=True)

    battle.order(runner, move((10, 13)), aros={lurker: shoot(runner)}, dice=[20])

    assert battle.rolls(lurker)
    assert not overlapping(battle[runner].body, battle[lurker].body)


@pytest.mark.parametrize(("waiting", "opens"), [("always", True), ("when_possible", False)])
def test_a_window_opens_by_the_waiting_mode_and_never_for_a_hidden_trooper(battle, waiting, opens):
    runner = battle.active((10, 10))
    battle.reactive((40, 40), facing=NORTH)
    battle.reactive((10, 20), hidden=True)
    battle.sitting.set_waiting(1, waiting)

    battle.declare(runner, move((10, 12)))

    assert battle.sitting.deciding == [1 if opens else 0]
