from dataclasses import replace

import pytest

from enfilade.engine.errors import Refusal
from enfilade.games.infinity.game import GAME
from enfilade.geometry import inches
from enfilade_protocol.narration import Roll
from enfilade_protocol.views import AidsView, PieceView
from tests.games.infinity.battle import NORTH, shoot, skill
from tests.harness.sitting import Sitting, choose

WARDENS = [f"Warden #{number}" for number in (1, 2, 3, 4)]


def badges(battle, audience):
    return [
        badge.label
        for piece in battle.seen_by(audience)
        if piece.seat == 0
        for badge in piece.badges
    ]


def opening(*dice):
    forces = ["ashfall-reavers", "meridian-lance"]
    sitting = Sitting(GAME, "skirmish", forces=forces, paranoid=False)
    sitting.script(*dice)
    sitting.accept_default(0)
    sitting.accept_default(1)
    return sitting


def deploying():
    sitting = opening(5, 20)
    sitting.answer(0, choose("Keep Deployment", when="deploy-first"))
    sitting.accept_default(1)
    return sitting


@pytest.mark.rule("n3.order-pool", "n3.order-types", "n3.training")
def test_regular_orders_are_shared_and_irregular_ones_are_not(battle):
    battle.active((10, 10))
    regular = battle.active((14, 10))
    irregular = battle.active((18, 10), training="Irregular")
    battle.reactive((40, 40), facing=NORTH)

    battle.order(regular, skill("Idle"))
    battle.order(regular, skill("Idle"))

    assert battle.orders() == ["Irregular", "Lieutenant"]
    assert not battle.options(regular)
    assert battle.options(irregular)


@pytest.mark.rule("n3.lieutenant", "n3.order-types")
def test_spending_the_lieutenant_s_order_tells_who_it_is(battle):
    leader = battle.active((10, 10))
    battle.reactive((40, 40), facing=NORTH)
    assert badges(battle, 1) == []

    battle.order(leader, skill("Idle", order="lieutenant"))

    assert badges(battle, 1) == ["Lieutenant"]
    assert battle.orders() == ["Regular"]


@pytest.mark.rule("n3.loss-of-lieutenant")
def test_losing_the_lieutenant_makes_all_irregular_until_another_is_named(battle):
    shooter = battle.active((10, 10))
    leader, heir = battle.reactive((10, 20)), battle.reactive((40, 40))
    unfit = battle.reactive((44, 40), training="Irregular"), battle.reactive((48, 40), type="REM")
    battle.order(shooter, shoot(leader), dice=[15, 20, 20])
    battle.end_turn()
    assert battle.orders(1) == ["Irregular"] * 3

    battle.end_turn()
    assert not any(battle.options(each) for each in unfit)
    battle.declare(heir, skill("Name Lieutenant"))
    battle.end_turn()

    assert battle.orders(1) == ["Irregular", "Lieutenant", "Regular", "Regular"]


@pytest.mark.rule("n3.loss-of-lieutenant", "n3.hidden-deployment")
def test_a_hidden_lieutenant_gives_no_command(battle):
    battle.active((10, 10), hidden=True)
    battle.active((14, 10))
    battle.reactive((40, 40))

    assert battle.orders() == ["Hidden", "Irregular"]


@pytest.mark.rule("n3.victory-points", "n3.turn-sequence")
def test_after_three_rounds_the_dearer_survivors_win(battle):
    shooter = battle.active((10, 10), cost=20)
    battle.active((2, 2), cost=5, hidden=True)
    battle.reactive((40, 40), cost=24)
    victim = battle.reactive((10, 20), cost=50)
    battle.order(shooter, shoot(victim), dice=[15, 20, 20])

    for _ in range(6):
        battle.end_turn()

    result = battle.sitting.record.result
    assert (result.winners, [score.total for score in result.scores]) == ((0,), [25, 24])


@pytest.mark.rule("n3.initiative")
def test_initiative_is_rolled_again_on_a_tie_and_keeps_the_wip_private():
    sitting = opening(7, 7, 20, 20, 3, 9)
    rolls = [each for each in sitting.heard(0) if isinstance(each, Roll)]
    assert [bool(roll.terms) for roll in rolls] == [True, False] * 3

    sitting.answer(1, choose("Take the second turn"))
    sitting.answer(0, choose("Keep Deployment", zone="north-edge"))

    table = sitting.table
    assert (table.first_player, table.to_deploy, table.armies[0].edge) == (0, (1, 0, 1, 0), 1)


@pytest.mark.rule("n3.deployment")
def test_one_trooper_may_be_kept_back_and_the_follow_up_is_asked_either_way():
    sitting = deploying()
    sitting.answer(0, choose("Deploy", reserve=["s0.0"]))
    sitting.accept_default(1)
    assert sitting.table["s0.0"].presence == "undeployed"

    sitting.accept_default(0)

    assert sitting.table["s0.0"].presence == "model"
    assert sitting.prompt(1).title == "Deploy your last trooper"


@pytest.mark.rule("n3.deployment")
def test_a_base_outside_the_zone_is_refused():
    sitting = deploying()
    first, *rest = sitting.prompt(0).questions[0].options[0].parameters[0].default
    spots = [first.model_copy(update={"at": (200, 3000, 0)}), *rest]

    with pytest.raises(Refusal, match="inside the deployment zone"):
        sitting.answer(0, choose("Deploy", spots=spots))


@pytest.mark.rule("n3.deployment")
def test_a_trooper_may_deploy_prone():
    sitting = deploying()

    sitting.answer(0, choose("Deploy", prone=["s0.1"]))

    assert [each.id for each in sitting.table.force(0) if each.prone] == ["s0.1"]


def ambush(**changes):
    """Seat 0 deploys a Trapper and its decoy, with changes to the spots suggested for them."""
    sitting = deploying()
    pieces = {each.id: each.profile.name.lower() for each in sitting.table.pieces(0)}
    suggested = sitting.prompt(0).questions[0].options[0].parameters[0].default
    spots = [spot.model_copy(update=changes.get(pieces[spot.piece], {})) for spot in suggested]
    sitting.answer(0, choose("Deploy", spots=spots))
    return sitting


def markers(sitting):
    return sum(each.figure == "marker" for each in sitting.views[1].every(PieceView))


@pytest.mark.rule("n3.ambush-camouflage")
@pytest.mark.parametrize(
    ("changes", "seen"),
    [({}, 4), ({"decoy": {"mode": "not-used"}}, 3), ({"trapper": {"mode": "model"}}, 2)],
)
def test_an_ambusher_that_deploys_as_a_marker_may_add_a_decoy(changes, seen):
    assert markers(ambush(**changes)) == seen


@pytest.mark.rule("n3.ambush-camouflage")
def test_a_decoy_stands_in_its_owner_s_zone_of_control():
    with pytest.raises(Refusal, match="inside its Zone of Control"):
        ambush(trapper={"at": (200, 200, 0)}, decoy={"at": (2550, 200, 0)})


@pytest.mark.rule("n3.ambush-camouflage")
def test_a_decoy_gives_no_order_and_goes_when_its_owner_is_revealed():
    sitting = ambush()
    while sitting.prompt(0) is None or sitting.prompt(0).title != "Spend an Order":
        sitting.accept_default(sitting.deciding[0])
    decoy = next(each for each in sitting.table.pieces(0) if each.role == "decoy")
    assert decoy.id not in {each.piece for each in sitting.prompt(0).questions[0].options}
    assert len(sitting.table.armies[0].counted) == 10 + 1 + 1

    sitting.answer(0, choose("Lay a mine: Anti-Personnel Mines", decoy.placed_by))

    assert not sitting.table[decoy.id].on_table


@pytest.mark.rule("n3.lieutenant")
def test_a_ready_made_list_s_lieutenant_is_chosen_in_secret_among_equals():
    sitting = Sitting(GAME, "skirmish", forces=["meridian-lance"] * 2, paranoid=False)

    labels = [option.label for option in sitting.prompt(0).questions[0].options]

    assert labels == [f"Name {name}" for name in (*WARDENS, "Pathfinder #6")]


@pytest.mark.rule("n3.table-setup")
@pytest.mark.parametrize("seed", range(3))
def test_a_standard_table_is_four_feet_square_with_big_and_small_scenery(seed):
    terrain = Sitting(GAME, "standard", table_seed=seed, paranoid=False).table.terrain
    grounded = [prism for prism in terrain.prisms if prism.base == 0 and prism.building is None]
    buildings = {prism.building for prism in terrain.prisms} - {None}
    tall = [prism for prism in grounded if prism.height > inches(2)]

    assert (terrain.width, terrain.depth) == (inches(48), inches(48))
    assert len(buildings) + len(tall) >= 8
    assert len(grounded) - len(tall) >= 6
    assert len(terrain.ladders) >= len(buildings)


@pytest.mark.parametrize("measuring", ["assisted", "strict"])
def test_the_host_s_settings_reach_the_table(measuring):
    settings = {"rounds": "5", "ending": "sudden-death", "measuring": measuring}
    sitting = Sitting(GAME, "quick", settings=settings, paranoid=False)

    assert (sitting.table.scenario.rounds, sitting.table.rules[-1]) == (5, "End-Game: Sudden Death")
    assert sitting.views[0].every(AidsView)[0].measuring == (measuring == "assisted")


def test_strict_measuring_shows_no_mods_before_a_declaration(battle):
    battle.scenario = replace(battle.scenario, measuring=False)
    shooter, target = battle.active((10, 10)), battle.reactive((10, 20))

    preview = battle.preview(shooter, shoot(target))

    assert (preview.refusal, preview.forecasts, preview.ranges) == (None, (), ())
