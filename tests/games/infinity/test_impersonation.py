import pytest

from enfilade.geometry import distance, inches
from tests.games.infinity.battle import (
    BASE,
    NORTH,
    discover,
    move,
    point,
    shoot,
    skill,
    strike,
)
from tests.games.infinity.deploying import Deploying

FIDAY = {"marker": "Impersonation-1", "skills": ["Basic Impersonation"]}
REGAIN = "Regain marker state"


@pytest.mark.rule("n3.impersonation-1", "n3.impersonation-2")
def test_two_discovers_in_turn_unmask_an_impersonator(battle):
    seekers = battle.active((10, 10)), battle.active((14, 10))
    fiday = battle.reactive((10, 24), **FIDAY)
    assert not any("BS Attack" in label for label in battle.options(seekers[0]))

    battle.order(seekers[0], discover(fiday), dice=[6])
    assert (battle.needed(seekers[0]), battle[fiday].guise) == (6, "Impersonation-2")
    battle.order(seekers[1], discover(fiday), dice=[12])

    assert (battle.needed(seekers[1]), battle[fiday].presence) == (12, "model")


@pytest.mark.rule("n3.impersonation-1")
def test_simultaneous_discovers_lift_only_one_disguise(battle):
    fiday = battle.active((10, 10), **FIDAY)
    seekers = battle.reactive((10, 24)), battle.reactive((14, 24))

    battle.order(fiday, move((10, 11)), aros=dict.fromkeys(seekers, discover(fiday)), dice=[1, 1])

    assert battle[fiday].guise == "Impersonation-2"


@pytest.mark.rule("n3.impersonation-plus", "n3.impersonation-1")
def test_base_contact_reveals_it_and_its_attack_surprises(battle):
    fiday, fusilier = battle.active((10, 10), **FIDAY), battle.reactive((10, 13 + BASE))

    battle.declare(fiday, move((10, 13)))
    assert battle[fiday].presence == "model"
    assert {"BS Attack: Combi Rifle", "CC Attack: Knife", "Dodge"} <= battle.options(fusilier)
    battle.react({fusilier: strike(fiday)})
    battle.sitting.script(20, 20)
    battle.declare(fiday, strike(fusilier))
    battle.react()

    assert battle.needed(fusilier) == 13 - 6


@pytest.mark.rule("n3.impersonation-plus")
@pytest.mark.parametrize("shows", [False, True])
def test_a_hidden_enemy_can_spoil_the_order_that_regains_it(battle, shows):
    fiday = battle.active((10, 10), skills=["Impersonation Plus"])
    lurker = battle.reactive((10, 24), hidden=True)

    battle.order(
        fiday, skill(REGAIN), aros={lurker: shoot(fiday)} if shows else {}, dice=[20] * shows
    )

    assert battle[fiday].guise == ("" if shows else "Impersonation-1")


@pytest.mark.rule("n3.impersonation", "n3.impersonation-plus")
@pytest.mark.parametrize(
    ("level", "guise"),
    [("Basic Impersonation", "Impersonation-2"), ("Impersonation Plus", "Impersonation-1")],
)
def test_only_level_two_passes_well_among_aliens(battle, level, guise):
    battle.armies[1] = battle.armies[1].changed(alien=True)
    fiday = battle.active((10, 10), skills=[level])
    battle.reactive((80, 80), facing=NORTH)

    battle.order(fiday, skill(REGAIN))

    assert battle[fiday].guise == guise


@pytest.mark.rule("n3.impersonation-1")
@pytest.mark.parametrize("state", ["Burnt", "Impetuous", "Retreat!"])
def test_fire_fury_and_retreat_take_the_skill_away(battle, state):
    mover, fiday = battle.active((10, 10)), battle.reactive((80, 80), states=(state,), **FIDAY)

    battle.order(mover, skill("Idle"))

    assert battle[fiday].presence == "model"
    assert "Basic Impersonation" not in battle[fiday].rules


@pytest.mark.rule("n3.impersonation-1")
def test_a_mine_takes_it_for_an_ally(battle):
    layer = battle.active((10, 10), weapons=["Anti-Personnel Mines"])
    fiday = battle.reactive((10, 24), **FIDAY)
    battle.order(layer, skill("Lay a mine: Anti-Personnel Mines"))
    battle.end_turn()

    battle.order(fiday, move((10, 20)), move((10, 16)))

    assert battle[fiday].guise == "Impersonation-1"


def deploying(**profile):
    battle = Deploying()
    fiday = battle.active((0, 0), skills=["Basic Impersonation"], **profile)
    battle.reactive((0, 0))
    return battle, fiday


@pytest.mark.rule("n3.impersonation")
@pytest.mark.parametrize(("y", "dice"), [(23, []), (30, [12])])
def test_only_the_enemys_deployment_zone_needs_a_roll(y, dice):
    battle, fiday = deploying()

    battle.place(fiday, (18, y), *dice)

    assert (battle[fiday].at, battle[fiday].guise) == (point((18, y)), "Impersonation-1")
    assert not battle.sitting.dice[0]


@pytest.mark.rule("n3.impersonation")
def test_failing_it_disperses_as_a_model():
    battle, fiday = deploying()
    battle.sitting.script(1)

    battle.place(fiday, (18, 30), 13)

    assert (battle[fiday].at, battle[fiday].presence) == (point((18, 14)), "model")


@pytest.mark.rule("n3.impersonation")
def test_dispersed_off_the_table_it_goes_to_its_own_edge():
    battle, fiday = deploying()
    battle.sitting.script(6)

    battle.place(fiday, (18, 30), 13)
    battle.sitting.accept_default(0)

    assert distance(battle[fiday].at, point((18, 0))) < inches(1)
