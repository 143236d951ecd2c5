import pytest

from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.catalogue import factions
from enfilade.games.infinity.rosters import enlist, ready_for
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenarios import SCENARIOS

UNITS = [unit for faction in factions().values() for unit in faction.units]
SIZES = [scenario for scenario in SCENARIOS.values() if not scenario.mission]
FORCES = [(scenario, force) for scenario in SIZES for force in ready_for(scenario)]
NEVER_LISTED = {"Training Rifle", "Training Knife", "Bare-Handed", "Forward Observer"}
LEVELS = {
    "Martial Arts": "12345",
    "Multispectral Visor": "123",
    "Strategos": "123",
    "Marksmanship": "12X",
    "Forward Deployment": "1",
} | dict.fromkeys(["Booty", "Deflector", "Kinematika", "Sixth Sense", "Veteran"], "12")
UNLEVELLED = """
    Advanced Command, Parachutist, Airborne Infiltration, Inferior Combat Jump, Combat Jump,
    Superior Combat Jump, Tactical Jump, Antipode, Bioimmunity, Mimetism, Camouflage, TO Camouflage,
    Ambush Camouflage, Climbing Plus, Doctor, Doctor Plus, Akbar Doctor, Engineer, Executive Order,
    Explode, Forward Observer, Ghost: Autotool, Ghost: Mnemonica, Ghost: Remote Presence, Hacker,
    Inferior Infiltration, Infiltration, Superior Infiltration, Immunity: Shock, Immunity: Total,
    Immunity: Possession, Inspiring Leadership, Manned, Mechanized Deployment, MetaChemistry, Morat,
    Non-Hackable, Paramedic, Pilot, Regeneration, Religious Troop, Sat-Lock, Sensor, Shasvastii,
    Super-Jump, Total Reaction, Transmutation, Courage, Dogged, No Wound Incapacitation, Assault,
    Berserk, Dual Wield, Poison, Scavenger, Stealth, Surprise Attack,
    Basic Impersonation, Impersonation Plus, Heavyweight, Multiterrain, Aquatic Terrain,
    Desert Terrain, Jungle Terrain, Mountain Terrain, Zero-G Terrain,
    360º Visor, Antipode Control Device, AutoMediKit, Deactivator, Deployable Repeater, ECM,
    Advanced ECM, Escape System, FastPanda, MediKit, Motorcycle, ODD, Repeater, Sniffer, TinBot A,
    TinBot B, X Visor, Hacking Device, Hacking Device Plus, Defensive Hacking Device,
    Assault Hacking Device, EI Hacking Device, EI Assault Hacking Device
"""
SKILLS_AND_EQUIPMENT = [
    *(name.strip() for name in UNLEVELLED.split(",")),
    *(f"{name} L{level}" for name, levels in LEVELS.items() for level in levels),
]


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


def test_every_skill_and_piece_of_equipment_is_on_some_unit_and_open_to_a_player_s_own():
    forms = [form for profile in profiles() for form in (profile, profile.alternate) if form]
    listed = {rule for form in forms for rule in form.rules}

    assert set(SKILLS_AND_EQUIPMENT) - listed == set()
    assert set(SKILLS_AND_EQUIPMENT) - set(RULES.listable) == set()
    assert listed >= {"Frenzy", "Impetuous", "Extremely Impetuous"}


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
