import pytest

from enfilade.engine.errors import Refusal
from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.catalogue import enlist, ready_made
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenarios import SCENARIOS, SKIRMISH
from tests.games.infinity.battle import LINE_TROOPER


def roster(count=1, **changes):
    trooper = {"name": "Trooper", "lieutenant": True} | LINE_TROOPER | changes
    return {"name": "Mine", "faction": "Mine", "troopers": [trooper] * count}


@pytest.mark.parametrize("force", ready_made())
def test_each_ready_made_force_is_legal_and_spends_its_points(force):
    scenario = SCENARIOS[ready_made()[force].scenario]

    _, profiles = enlist(scenario, force)

    assert sum(profile.cost for profile in profiles) == (scenario.points or 0)


def test_every_ammunition_in_the_armoury_is_a_rule():
    names = {name for each in armoury().values() for mode in each.modes for name in mode.ammunition}

    assert set(RULES.expand(names)) == names


@pytest.mark.parametrize(
    ("force", "reason"),
    [
        ("meridian-patrol", "must be one of"),
        (roster(weapons=["Spork"]), "no weapon called 'Spork'"),
        (roster(skills=["Flight"]), "'Flight' is not implemented"),
        (roster(fury="Frenzy"), "'Frenzy' is not implemented"),
        (roster(bs="good"), "troopers.0.bs"),
        (roster(11), "10 troopers, not 11"),
        (roster(cost=151, swc=3.5, lieutenant=False), "not 151.*not 3.5.*Lieutenant"),
    ],
)
def test_a_faulty_force_is_refused_with_its_cause(force, reason):
    with pytest.raises(Refusal, match=reason):
        enlist(SKIRMISH, force)
