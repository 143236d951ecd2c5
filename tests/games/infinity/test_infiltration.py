import pytest

from enfilade.engine.errors import Refusal
from tests.games.infinity.muster import Muster, spot, where


def lone(at, *skills, scenario="standard", **profile):
    battle = Muster(scenario)
    battle.active((30, 2))
    battle.reactive((30, 46))
    return battle, battle.active(at, skills=skills, **profile)


@pytest.mark.rule("n3.infiltration", "n3.forward-deployment", "n3.mechanized-deployment")
@pytest.mark.parametrize(
    ("skill", "scenario", "legal", "illegal"),
    [
        ("Forward Deployment L1", "standard", 15.5, 15.7),
        ("Mechanized Deployment", "standard", 23.5, 23.7),
        ("Mechanized Deployment", "armory", 15.5, 17),
        ("Infiltration", "standard", 23.5, 35.7),
        ("Infiltration", "armory", 15.5, 31),
    ],
)
def test_how_far_each_deploys_without_a_roll(skill, scenario, legal, illegal):
    battle, scout = lone((10, legal), skill, scenario=scenario)
    assert where(battle.begin()[scout]) == (10, legal)

    with pytest.raises(Refusal, match="inside the deployment zone"):
        lone((10, illegal), skill, scenario=scenario)[0].deploy()


@pytest.mark.rule("n3.infiltration")
@pytest.mark.parametrize(
    ("skill", "needed"),
    [("Inferior Infiltration", 7), ("Infiltration", 7), ("Superior Infiltration", 13)],
)
def test_the_enemy_s_half_takes_a_roll_and_failing_it_costs_place_and_marker(skill, needed):
    battle, scout = lone((10, 30), skill, "Camouflage")
    battle.sitting.script(needed, secret_to=0)
    battle.deploy()
    assert (where(battle[scout]), battle[scout].presence) == ((10, 30), "marker")

    battle, scout = lone((10, 30), skill, "Camouflage")
    battle.sitting.script(needed + 1, secret_to=0)
    battle.deploy()
    battle.take("Place", spots=[spot(scout, (3, 9))])
    assert (where(battle[scout]), battle[scout].presence) == ((0.5, 9), "model")


@pytest.mark.rule("n3.infiltration")
def test_inferior_infiltration_cannot_stay_at_home():
    with pytest.raises(Refusal, match="inside the deployment zone"):
        lone((10, 20), "Inferior Infiltration")[0].deploy()


@pytest.mark.rule("n3.infiltration")
def test_outside_its_zone_it_may_not_touch_an_ally():
    battle, _ = lone((10, 20), "Infiltration")
    battle.active((11, 20), skills=["Infiltration"])

    with pytest.raises(Refusal):
        battle.deploy()


@pytest.mark.rule("n3.mechanized-deployment")
def test_mechanized_troopers_deploy_around_one_of_their_number():
    def squad(*xs):
        battle, _ = lone((xs[0], 20), "Mechanized Deployment")
        for x in xs[1:]:
            battle.active((x, 20), skills=["Mechanized Deployment"])
        return battle

    assert len(squad(10, 18, 26).begin().seen_by(1)) == 5
    with pytest.raises(Refusal, match="Zone of Control of one of them"):
        squad(10, 26).deploy()


@pytest.mark.rule("n3.infiltration", "n3.ambush-camouflage")
def test_a_failed_roll_loses_the_decoy_too():
    battle, _ = lone((24, 26), "Inferior Infiltration", "Ambush Camouflage")
    battle.sitting.script(20, secret_to=0)

    battle.deploy()
    battle.sitting.accept_default(0)

    assert [each.figure for each in battle.seen_by(1) if each.seat == 0] == ["light", "light"]
