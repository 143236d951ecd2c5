import tomllib
from pathlib import Path
from random import Random

import pytest

from enfilade.engine.errors import Refusal
from enfilade.engine.state import Setup
from enfilade.games.infinity.catalogue import factions
from enfilade.games.infinity.game import GAME
from enfilade.games.infinity.rosters import enlist, review
from enfilade.games.infinity.scenarios import INTRODUCTORY, SCENARIOS, SKIRMISH
from tests.harness.sitting import Sitting

SAMPLE = (Path(__file__).parent / "samples" / "roster-v1.toml").read_text()
LEADER = ("Warden", "Lieutenant")


def roster(*lines, **fields):
    troopers = [
        dict(zip(("unit", "option", "count", "group"), each, strict=False)) for each in lines
    ]
    return {"faction": "Meridian Compact", "troopers": troopers} | fields


def faults(*lines, **fields):
    return list(review(roster(*lines, **fields)).faults)


def own_unit(**changes):
    data = tomllib.loads(SAMPLE)
    data["units"][0] |= changes
    return data


def totals(data):
    return [(each.spent, each.limit) for each in review(data).totals]


def test_the_first_format_is_read_and_played_with_a_player_s_own_unit():
    data = tomllib.loads(SAMPLE)
    assert (review(data).faults, totals(data)) == ((), [(127, 150), (2.5, 3)])

    sitting = Sitting(GAME, "skirmish", forces=[data, "ashfall-reavers"], paranoid=False)

    owl = sitting.table["s0.6"]
    assert (owl.profile.equipment, owl.group, owl.profile.cost) == (("X Visor",), 1, 28)
    assert [option.piece for option in sitting.prompt(0).questions[0].options] == ["s0.0"]


@pytest.mark.parametrize("retype", [str.upper, str.lower, lambda text: text.replace("i", " i ")])
def test_letter_case_and_spaces_in_names_do_not_matter(retype):
    def retyped(value):
        if isinstance(value, dict):
            return {retype(key): retyped(each) for key, each in value.items()}
        if isinstance(value, list):
            return [retyped(each) for each in value]
        return retype(value) if isinstance(value, str) else value

    def kits(data):
        profiles = [recruit.entry.profile() for recruit in enlist(SKIRMISH, data).recruits]
        return [(each.type, each.rules, each.weapons, each.cost) for each in profiles]

    assert kits(retyped(tomllib.loads(SAMPLE))) == kits(tomllib.loads(SAMPLE))


@pytest.mark.rule("n3.army-points")
def test_costs_may_reach_the_points_and_not_pass_them():
    lines = LEADER, ("Warden", "Combi Rifle", 9)

    assert faults(*lines, points=100) == []
    assert faults(*lines, points=99) == ["The list spends 100 Points, and has 99."]


def test_a_list_that_would_start_in_retreat_is_legal_with_a_warning():
    lines = LEADER, ("Warden", "Combi Rifle", 4)
    small, enough = (review(roster(*lines, points=points)) for points in (197, 196))

    assert (small.faults, enough.warnings) == ((), ())
    assert [each.partition(":")[0] for each in small.warnings] == [
        "A list of 50 Points or less is broken before it fights"
    ]


@pytest.mark.rule("n3.swc")
def test_fifty_points_give_one_swc_and_some_lieutenants_give_another():
    guns = ("Warden", "HMG", 7)

    assert faults(LEADER, guns) == ["The list spends 7 SWC, and has 6."]
    assert faults(("Signals Officer", "Lieutenant"), guns) == []


@pytest.mark.rule("n3.availability")
def test_ava_counts_all_of_a_unit_s_load_outs():
    lines = LEADER, ("Glass Agent", "Combi Rifle", 2)

    assert faults(*lines) == []
    assert faults(*lines, ("Glass Agent", "Spitfire")) == [
        "The list has 3 of Glass Agent, whose AVA is 2."
    ]


@pytest.mark.rule("n3.combat-groups")
def test_a_group_holds_ten():
    assert faults(LEADER, ("Warden", "Combi Rifle", 10, 2)) == []
    assert faults(LEADER, ("Warden", "Combi Rifle", 10)) == [
        "Combat Group 1 has 11 troopers, and may have 10."
    ]


@pytest.mark.rule("n3.army-lieutenant", "n3.lieutenant")
@pytest.mark.parametrize(
    ("line", "fault"), [(("Warden", "HMG"), "needs a Lieutenant"), ((*LEADER, 2), "only one")]
)
def test_a_list_has_exactly_one_lieutenant(line, fault):
    (found,) = faults(line)

    assert fault in found


@pytest.mark.rule("n3.army-remotes")
def test_a_remote_needs_a_tag_in_any_group():
    lines = LEADER, ("Picket Drone", "HMG")

    assert faults(*lines) == ["The list has a Remote, so it needs a TAG or a Hacker."]
    assert faults(*lines, ("Corvette", "Spitfire", 1, 2)) == []


def test_every_fault_is_reported_at_once_malformed_lines_among_them():
    lines = ("Wardn", "HMG"), ("Warden", "HGM"), ("Warden", "HMG", "two"), ("Arbiter", "HMG", 5)

    found = faults(*lines, ("Bulwark",), colour="red")

    causes = "troopers 3, count", "colour", "mean Warden", "no option 'HGM'", "Bulwark needs"
    causes += "AVA is 1", "325 Points", "7.5 SWC"
    assert [cause in fault for cause, fault in zip(causes, found, strict=True)] == [True] * 8


@pytest.mark.parametrize(
    ("force", "reason"),
    [
        ("meridian-patrol", "must be one of"),
        ({}, "faction: Field required"),
        (roster(), "has no troopers"),
        (roster(LEADER, faction="Meridian Compat"), "Did you mean Meridian Compact"),
        (roster(LEADER, version=2), "version: Input should be 1"),
        (roster(*[LEADER] * 41), "at most 40"),
        (roster(LEADER, ("Bulwark", "HMG", 4)), "186 Points, and has 150"),
        (own_unit(weapons=["Spork", "Pistl"]), "no weapon called 'Spork'.*Did you mean Pistol"),
        (own_unit(skills=["Flight"]), "Night Owl: 'Flight' is not implemented"),
        (own_unit(skills=["Sepsitorized"]), "'Sepsitorized' is not"),
        (own_unit(bs="good"), "units 1, bs"),
        (own_unit(options=[{"name": "A", "cost": 9}, {"name": "a", "cost": 9}]), "same name"),
    ],
)
def test_a_faulty_force_is_refused_with_its_cause(force, reason):
    with pytest.raises(Refusal, match=reason):
        enlist(SKIRMISH, force)


def test_the_introductory_game_takes_three_plain_troopers():
    with pytest.raises(Refusal, match=r"3 troopers, not 7.*no special skills"):
        enlist(INTRODUCTORY, tomllib.loads(SAMPLE))


def test_drafts_are_legal_and_between_them_field_every_unit():
    chance, fielded = Random(0), set()
    for scenario in [*SCENARIOS.values()] * 25:
        drafted = GAME.rosters.draft(Setup("infinity-n3", scenario.id, 2, 0), chance)
        fielded |= {recruit.unit.name for recruit in enlist(scenario, drafted).recruits}

    assert fielded >= {unit.name for faction in factions().values() for unit in faction.units}


@pytest.mark.parametrize(("name", "is_refused"), [("Zero Pain", False), ("Sepsitorized", True)])
def test_an_own_unit_may_list_any_skill_but_no_state(name, is_refused):
    found = review(own_unit(skills=[name])).faults

    assert any("not implemented" in fault for fault in found) == is_refused
