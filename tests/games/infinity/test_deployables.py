import pytest
from msgspec.structs import asdict

from enfilade.engine.errors import Refusal
from enfilade_protocol.views import CardView
from tests.games.infinity.battle import (
    NORTH,
    discover,
    dodge,
    move,
    point,
    shoot,
    skill,
    strike,
)

PASS = 20
MINES = "Anti-Personnel Mines"


def lay(at, weapon=MINES):
    return skill(f"Lay a mine: {weapon}", at=point(at))


def mines(battle):
    return [each for each in battle.sitting.table.standing if each.role == "deployable"]


def minefield(battle, weapon=MINES, **profile):
    """A mine at (10, 11), its layer out of the way, and an enemy at (10, 23) whose turn it is."""
    layer = battle.active((10, 10), weapons=[weapon])
    walker = battle.reactive((10, 23), **profile)
    battle.order(layer, lay((10, 12), weapon), move((10, 6)))
    battle.end_turn()
    return mines(battle)[0].id, walker


@pytest.mark.rule("n3.weapon.mines", "n3.trait.deployable")
def test_a_mine_is_laid_in_contact_with_the_route_when_the_order_concludes(battle):
    layer = battle.active((10, 10), weapons=[MINES])
    enemy = battle.reactive((14, 18))

    battle.order(layer, move((14, 10)), lay((12, 15)), aros={enemy: dodge()}, dice=[20])

    (mine,) = mines(battle)
    assert mine.at == pytest.approx(point((12, 10.99)), abs=30)
    assert (mine.presence, battle.saves(enemy)) == ("marker", 0)


@pytest.mark.rule("n3.weapon.mines")
def test_to_the_enemy_a_mine_is_one_more_camouflage_marker(battle):
    battle.active((30, 10), marker="Camouflage")
    mine, _ = minefield(battle)

    own = {"id", "piece", "name", "title", "at", "badges"}
    pieces = [each for each in battle.seen_by(1) if each.concealed]
    cards = [each for each in battle.seen_by(1, CardView) if "Marker" in each.title]
    for scout, laid in (map(asdict, pieces), map(asdict, cards)):
        assert {name for name, value in scout.items() if value != laid[name]} <= own
    assert battle[mine].name == "Camouflage Marker C"


@pytest.mark.rule("n3.weapon.mines")
def test_a_mine_goes_off_once_when_an_enemy_acts_in_its_trigger_area(battle):
    mine, walker = minefield(battle)

    battle.order(walker, move((10, 20.5)))
    assert battle[mine].on_table
    battle.order(walker, move((10, 19), (10, 21)), dice=[12])

    assert (battle[walker].presence, mines(battle)) == ("dead", [])


@pytest.mark.rule("n3.weapon.mines", "n3.templates")
@pytest.mark.parametrize(("dice", "saves"), [([7], 0), ([8, PASS], 1)])
def test_a_mine_is_dodged_on_ph_minus_three(battle, dice, saves):
    _, walker = minefield(battle)

    battle.order(walker, move((10, 19)), dodge(), dice=dice)

    assert battle.saves(walker) == saves


@pytest.mark.rule("n3.weapon.mines")
def test_a_marker_sets_a_mine_off_and_is_revealed_by_it(battle):
    _, walker = minefield(battle, marker="Camouflage")

    battle.order(walker, move((10, 19)), dice=[PASS])

    assert battle[walker].presence == "model"


@pytest.mark.rule("n3.weapon.mines")
@pytest.mark.parametrize("shelter", ["wall", "ally"])
def test_a_mine_stays_quiet_behind_total_cover_or_with_an_ally_in_the_way(battle, shelter):
    if shelter == "wall":
        battle.wall((8, 15), (12, 15.5))
    else:
        battle.active((10.8, 17))
    mine, walker = minefield(battle)

    battle.order(walker, move((10, 19)))

    assert battle[mine].presence == "marker"


@pytest.mark.rule("n3.weapon.mines", "n3.dodge")
@pytest.mark.parametrize(
    ("rifle", "face", "saves", "moves"),
    [(2, 9, 1, False), (9, 6, 1, False), (9, 8, 2, False), (2, 6, 0, True)],
)
def test_an_aro_sets_a_mine_off_and_one_die_must_dodge_both(battle, rifle, face, saves, moves):
    ortega = battle.active((10, 10), weapons=[MINES, "Combi Rifle"])
    angus = battle.reactive((10, 19))
    battle.order(ortega, lay((10, 12)))

    dice = [rifle, 20, 20, face] + [PASS] * saves
    battle.order(ortega, shoot(angus), aros={angus: dodge((11, 19))}, dice=dice)

    assert (battle.saves(angus), battle[angus].at == point((11, 19))) == (saves, moves)


@pytest.mark.rule("n3.weapon.mines", "n3.trait.deployable")
def test_a_discovered_mine_is_small_hard_to_hit_and_destroyed_by_a_wound(battle):
    mine, walker = minefield(battle)
    battle.order(walker, discover(mine), dice=[1])
    assert (battle[mine].name, battle[mine].body.height) == ("Anti-Personnel Mine B", 30)

    battle.order(walker, shoot({mine: 1}), dice=[1, 13])

    assert (battle.needed(walker), mines(battle)) == (12 + 3 - 3, [])


@pytest.mark.rule("n3.weapon.mines", "n3.ammo.monofilament")
def test_a_monofilament_mine_kills_a_tag(battle):
    _, tag = minefield(battle, "Monofilament Mines", type="TAG", arm=8, w=3)

    battle.order(tag, move((10, 19)), dice=[12])

    assert battle[tag].presence == "dead"


@pytest.mark.rule("n3.weapon.e-mauler")
def test_an_e_mauler_is_a_concealed_mine_of_em(battle):
    mauler, walker = minefield(battle, "E/Mauler", bts=6)
    assert battle[mauler].presence == "marker"

    battle.order(walker, move((10, 19)), dice=[10])

    assert (battle[walker].states, battle[walker].wounds_lost) == (("Isolated",), 0)


@pytest.mark.rule("n3.weapon.mines")
@pytest.mark.parametrize(("facing", "may"), [(270, True), (NORTH, False)])
def test_a_mine_is_laid_in_aro_only_with_line_of_fire(battle, facing, may):
    walker = battle.active((10, 10))
    layer = battle.reactive((10, 15), facing=facing, weapons=[MINES])

    battle.declare(walker, skill("Idle"))

    assert (f"Lay a mine: {MINES}" in battle.options(layer)) == may


@pytest.mark.rule("n3.weapon.mines")
@pytest.mark.parametrize(("model", "refused"), [((40, 40), True), ((14, 14), False)])
def test_a_mine_near_a_marker_needs_a_model_near_it_too(battle, model, refused):
    layer = battle.active((10, 10), weapons=[MINES])
    battle.reactive((10, 16), marker="Camouflage")
    battle.reactive(model)

    assert bool(battle.preview(layer, lay((10, 12))).refusal) == refused


@pytest.mark.rule("n3.intuitive-attack", "n3.trait.deployable")
@pytest.mark.parametrize(
    ("shoots", "dice", "laid", "saves"),
    [(False, [11], 1, 0), (False, [13], 0, 0), (True, [9, 4], 1, 0), (True, [4, 8, PASS], 0, 1)],
)
def test_an_intuitive_attack_lays_a_mine_beside_a_marker(battle, shoots, dice, laid, saves):
    spektr = battle.active((10, 10), weapons=[MINES])
    marker = battle.reactive((10, 16), marker="TO Camouflage")
    aros = {marker: shoot(spektr)} if shoots else {}

    battle.order(spektr, skill(f"Intuitive Attack: {MINES}"), aros=aros, dice=dice)

    assert (len(mines(battle)), battle.saves(spektr), battle.saves(marker)) == (laid, saves, 0)
    assert battle[spektr].uses == (MINES,)


@pytest.mark.rule("n3.weapon.drop-bears")
def test_drop_bears_are_thrown_lobbed_or_laid_in_the_open_three_in_all(battle):
    bolt = battle.active((10, 10), weapons=["Drop Bears"], ph=11)
    for x in (30, 35, 40):
        battle.active((x, 10))
    battle.reactive((60, 60))
    battle.wall((12, 14), (20, 14.5))

    toss = skill("BS Attack: Drop Bears (Thrown)", aim=point((11, 20)))
    battle.order(bolt, move((10, 13)), toss, dice=[14])
    assert battle.needed(bolt) == 11 + 3
    battle.order(
        bolt, skill("Speculative Fire: Drop Bears (Thrown)", aim=point((15, 16))), dice=[8]
    )
    assert battle.needed(bolt) == 11 + 3 - 6
    battle.order(bolt, lay((8, 13), "Drop Bears"))

    assert [each.at for each in mines(battle)[:2]] == [point((11, 20)), point((15, 16))]
    assert [each.presence for each in mines(battle)] == ["model"] * 3
    assert not any("Drop Bears" in each for each in battle.options(bolt))


@pytest.mark.rule("n3.weapon.drop-bears")
def test_a_drop_bear_is_lost_if_it_misses_and_is_never_thrown_at_a_marker(battle):
    bolt = battle.active((10, 10), weapons=["Drop Bears"])
    battle.reactive((10, 28), marker="Camouflage")
    with pytest.raises(Refusal, match="Intuitive"):
        battle.declare(bolt, skill("BS Attack: Drop Bears (Thrown)", aim=point((10, 24))))

    battle.order(bolt, skill("BS Attack: Drop Bears (Thrown)", aim=point((10, 14))), dice=[20])

    assert (mines(battle), battle[bolt].uses) == ([], ("Drop Bears",))


@pytest.mark.rule("n3.weapon.d-charges")
def test_a_d_charge_is_planted_with_cc_and_detonated_with_no_roll(battle):
    sapper = battle.active((10, 10), weapons=["D-Charges"])
    friend = battle.active((40, 40), weapons=["D-Charges"])
    tag = battle.reactive((10, 10.99), arm=8, w=3)
    assert "Detonate D-Charges" not in battle.options(sapper)

    battle.order(sapper, strike(tag, "D-Charges"), dice=[13])
    assert (battle[tag].states, battle[tag].wounds_lost) == (("Planted D-Charge",), 0)
    battle.order(friend, skill("Detonate D-Charges"), dice=[10, 10, 11])

    assert (battle[tag].states, battle[tag].wounds_lost) == ((), 2)
    assert "Detonate D-Charges" not in battle.options(sapper)


@pytest.mark.rule("n3.weapon.d-charges")
def test_planting_on_the_unconscious_needs_no_roll(battle):
    sapper = battle.active((10, 10), weapons=["D-Charges", "CC Weapon"])
    battle.active((40, 10))
    victim = battle.reactive((10, 10.99))
    battle.reactive((60, 60))
    battle.order(sapper, strike(victim, "CC Weapon"), dice=[13])

    battle.order(sapper, strike(victim, "D-Charges"))

    assert battle[victim].states == ("Planted D-Charge",)


@pytest.mark.rule("n3.weapon.mines")
def test_delaying_an_aro_does_not_set_a_mine_off(battle):
    layer = battle.active((10, 10), weapons=[MINES])
    scout = battle.active((16, 10), marker="Camouflage")
    guard = battle.reactive((10, 19))
    battle.order(layer, lay((10, 12)))

    battle.order(scout, skill("Idle"), aros={guard: skill("Delay")})

    assert len(mines(battle)) == 1


@pytest.mark.rule("n3.weapon.mines", "n3.dodge")
@pytest.mark.parametrize(("die", "mines_left", "saves"), [(7, 0, 0), (8, 0, 1), (11, 1, 0)])
def test_a_dodge_into_the_trigger_area_sets_a_mine_off_and_must_pass_at_minus_3(
    battle, die, mines_left, saves
):
    layer = battle.active((10, 10), weapons=[MINES])
    dodger = battle.reactive((10, 21.5))
    battle.order(layer, lay((10, 12)), move((10, 6)))

    battle.order(
        layer, move((11, 6)), aros={dodger: dodge((10, 19.6))}, dice=[die] + [PASS] * saves
    )

    assert (len(mines(battle)), battle.saves(dodger)) == (mines_left, saves)
