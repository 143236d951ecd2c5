import pytest

from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.catalogue import factions
from enfilade.games.infinity.rosters import enlist, ready_for
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenarios import SCENARIOS

UNITS = [unit for faction in factions().values() for unit in faction.units]
FORCES = [(scenario, force) for scenario in SCENARIOS.values() for force in ready_for(scenario)]
NEVER_LISTED = {"Training Rifle", "Training Knife", "Bare-Handed", "Forward Observer"}


def profiles():
    return [unit.entry(option).profile() for unit in UNITS for option in unit.options]


def test_each_faction_has_fifteen_units_and_a_list_for_every_size():
    for faction in factions().values():
        sizes = {s.points for s, force in FORCES if ready_for(s)[force].faction == faction.name}

        assert len(faction.units) >= 15
        assert sizes >= {150, 200, 300}


def test_every_load_out_is_playable_and_every_weapon_is_on_one():
    carried = {weapon.name for profile in profiles() for weapon in profile.weapons}

    assert set(armoury()) - carried == NEVER_LISTED


def test_every_core_skill_is_on_some_unit():
    listed = {rule for profile in profiles() for rule in profile.rules}
    levels = [f"Martial Arts L{n}" for n in "12345"] + [f"Multispectral Visor L{n}" for n in "123"]
    hiding = "Mimetism", "Camouflage", "TO Camouflage", "Ambush Camouflage"
    trades = "Doctor", "Engineer", "Forward Observer", "Total Reaction", "Courage", "X Visor"

    assert listed >= {*levels, *hiding, *trades, "Frenzy", "Impetuous", "Extremely Impetuous"}


@pytest.mark.parametrize(("scenario", "force"), FORCES, ids=[force for _, force in FORCES])
def test_each_ready_made_force_is_legal_full_and_has_a_choice_of_lieutenant(scenario, force):
    recruits = enlist(scenario, force).recruits
    leaders = [each for each in recruits if each.unit.could_lead_as(each.option)]

    assert sum(each.option.cost for each in recruits) >= 0.98 * scenario.points
    assert len(leaders) > 1 or not scenario.full_rules
    assert not any(each.option.extra_swc for each in recruits)


def test_every_ammunition_in_the_armoury_is_a_rule():
    names = {name for each in armoury().values() for mode in each.modes for name in mode.ammunition}

    assert set(RULES.expand(names)) >= names
