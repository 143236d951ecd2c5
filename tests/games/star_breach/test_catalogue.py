from random import Random

import pytest

from enfilade.engine.errors import Refusal
from enfilade.games.star_breach import catalogue
from enfilade.games.star_breach.catalogue import warband_lists
from enfilade.games.star_breach.outfitting import outfit
from enfilade.games.star_breach.recruiting import random_recruit
from enfilade.games.star_breach.rulebook import RULES
from tests.games.star_breach.enlistment import mustered
from tests.games.star_breach.seance import fielded


@pytest.mark.parametrize("warband", warband_lists().values(), ids=warband_lists())
def test_every_entry_can_be_fielded_and_every_size_has_a_roster(warband):
    chance = Random(1)
    for entry in warband.soldiers * 5:
        profile = outfit(warband, random_recruit(warband, entry, chance))
        assert profile.cost >= entry.cost
        assert RULES.expand(profile.abilities) == profile.abilities
    assert [roster.credits for roster in warband.rosters] == [120, 90, 60, 40]


@pytest.mark.parametrize("rule", ["Overwatch", "Compact"])
def test_a_list_that_names_an_unknown_rule_fails_to_load(rule, tmp_path, monkeypatch):
    legion = (catalogue._DATA / "warbands" / "legion.toml").read_text()
    (tmp_path / "warbands").mkdir()
    (tmp_path / "warbands" / "legion.toml").write_text(legion.replace(rule, "Lucky"))
    monkeypatch.setattr(catalogue, "_DATA", tmp_path)
    with pytest.raises(ValueError, match="'Lucky' is not implemented"):
        warband_lists.__wrapped__()


def test_abilities_are_issued_bought_or_picked_from_one_school():
    oracle = fielded("lorani", soldier="L'Orani Oracle")
    seer = fielded(
        "syndicate", soldier="Clairvoyant", primary="Bolt Rifle", abilities=["hack", "Freeze"]
    )
    deputy = fielded(
        "marshals", soldier="Psycher Deputy", primary="Bolt Rifle", abilities=["Collide"]
    )
    assert (len(oracle.abilities), seer.cost, deputy.abilities) == (10, 16, ("Collide",))


DEPUTY = {"soldier": "Psycher Deputy", "primary": "Bolt Rifle"}


@pytest.mark.parametrize(
    ("warband", "recruit", "reason"),
    [
        ("marshals", DEPUTY | {"abilities": ["Heal", "Hack"]}, "'Hack' is not among the abilities"),
        ("marshals", DEPUTY | {"abilities": ["Heal", "Heal"]}, "Heal twice"),
        ("marshals", DEPUTY | {"school": "Time"}, "not among the schools"),
        ("marshals", DEPUTY | {"primary": "Claws and Teeth"}, "not among the primary weapons"),
        ("marshals", DEPUTY | {"variant": "Wartime"}, "not among its variants"),
        ("hive-cult", {"soldier": "Pure-Gene Brute", "relics": ["Ancient Unity Script"]}, "relics"),
    ],
)
def test_what_an_entry_does_not_allow_is_refused(warband, recruit, reason):
    with pytest.raises(Refusal, match=reason):
        fielded(warband, **recruit)


def test_a_unique_relic_is_one_to_a_warband():
    gear = {"primary": "Bolt Rifle", "relics": ["Token of the Resistance"]}
    with pytest.raises(Refusal, match="only one Token of the Resistance"):
        mustered("resistance", gear | {"soldier": "Squad Leader"}, gear | {"soldier": "Hired Gun"})


def test_every_warband_rule_reaches_its_soldiers_and_no_other_warband_lists_it():
    lists = warband_lists().values()
    rules = [rule for warband in lists for rule in warband.rules]
    assert len(set(rules)) == len(rules) == 2 * len(lists) + 1
    for warband in lists:
        profile = outfit(warband, random_recruit(warband, warband.soldiers[-1], Random(1)))
        assert set(warband.rules) <= set(profile.traits)
