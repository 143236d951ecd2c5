import json
import shutil

import pytest

from enfilade.engine.errors import Refusal
from enfilade.games.infinity.armoury import armoury
from enfilade.games.infinity.catalogue import factions
from enfilade.games.infinity.game import GAME
from enfilade.games.infinity.importing.glossary import Glossary
from enfilade.games.infinity.importing.importer import import_folder
from enfilade.games.infinity.importing.library import FILE_NAME, load
from enfilade.games.infinity.profiles import Band
from enfilade.games.infinity.rosters import enlist, ready_for, review
from enfilade.games.infinity.scenarios import SCENARIOS
from tests.games.infinity.battle import shoot
from tests.games.infinity.imports import LEAGUE, MAYANET, SAMPLES, report, uninstalled  # noqa: F401
from tests.harness.sitting import Sitting

pytestmark = pytest.mark.usefixtures("report")


def profile(unit, option):
    (found,) = (each for each in factions()[LEAGUE].units if each.name == unit)
    return found.entry(next(each for each in found.options if each.name == option)).profile()


def faults(*lines):
    troopers = [{"unit": "Docker", "option": "Lieutenant"}, *lines]
    return review({"faction": LEAGUE, "points": 150, "troopers": troopers}).faults


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(MAYANET, tmp_path / "mayanet")


def test_every_option_is_playable_or_listed_with_what_it_needs():
    _, report = import_folder(MAYANET)  # noqa: F811

    assert (report.units, report.options, report.playable) == (4, 11, 6)
    assert {(each.unit, each.option): each.needs for each in report.unplayable} == {
        ("Docker", "Plague"): ("Bilge ammunition",),
        ("Docker", "Porter"): ("Stevedore L1",),
        ("Docker", "Marine"): ("A Sectorial Army that offers it",),
        ("Lurker", "Limpet"): ("G: Tethered",),
        ("Freebooter", "Default"): ("A readable MOV",),
    }
    assert report.corrected == {"Camoflage": "Camouflage"}


def test_a_profile_takes_our_names_and_its_own_marks():
    lurker, breacher = profile("Lurker", "Rifle"), profile("Docker", "Breacher")

    assert (lurker.training, lurker.fury, lurker.mov) == ("Irregular", "Frenzy", (4, 2))
    assert (lurker.skills, lurker.is_machine) == (("Camouflage", "Courage"), True)
    assert {each.name: each.copies for each in breacher.weapons} == {
        "Rifle": 1,
        "Light Shotgun": 1,
        "Pistol": 2,
        "AP CC Weapon": 1,
    }


def test_a_weapon_that_is_only_a_profile_is_made_and_can_be_fired(battle):
    line, burst = armoury()["Harpoon Gun"].modes
    shooter, target = battle.active((10, 10), weapons=["Harpoon Gun"]), battle.reactive((10, 30))

    battle.order(shooter, shoot({target: 2}, "Harpoon Gun (Line)"), dice=[14, 20, 20, 20])

    assert (battle.needed(shooter), battle.saves(target)) == (15, 2)
    assert line.traits == ("Anti-materiel", "Suppressive Fire")
    assert (burst.damage, burst.adds_ph, burst.ranges) == (-1, True, (Band(8, 3),))
    assert (burst.impact_template, burst.uses, burst.traits) == (
        "Circular",
        2,
        ("Throwing Weapon",),
    )


@pytest.mark.parametrize(
    "printed", ["Martial Arts L6", "EVO Hacking Device", "Inferior Infiltration"]
)
def test_a_level_or_a_variant_is_never_taken_for_a_misspelling(printed):
    known = "Martial Arts L5", "EI Hacking Device", "Hacking Device", "Superior Infiltration"

    assert Glossary.of(known).find(printed) is None


def test_a_negative_swc_adds_to_the_allowance():
    roster = {
        "faction": LEAGUE,
        "points": 150,
        "troopers": [{"unit": "Docker", "option": "Lieutenant"}],
    }

    assert [(each.spent, each.limit) for each in review(roster).totals] == [(10, 150), (0, 4)]


def test_a_roster_is_told_what_an_option_needs_and_offered_no_hidden_one():
    assert "Stevedore L1" in faults({"unit": "Docker", "option": "Porter"})[0]
    assert "has no option" in faults({"unit": "Docker", "option": "Marine"})[0]


def test_an_army_sets_the_ava_and_units_may_share_one():
    assert not faults({"unit": "Wrack", "count": 2})
    assert (
        "AVA is 2"
        in faults({"unit": "Wrack", "count": 2}, {"unit": "Lurker", "option": "Rifle"})[0]
    )


def test_a_faction_comes_with_a_legal_list_of_each_size():
    for scenario in (each for each in SCENARIOS.values() if each.points):
        (force,) = (key for key, each in ready_for(scenario).items() if each.faction == LEAGUE)

        assert enlist(scenario, force).faction == LEAGUE


def test_a_sectorial_army_is_a_faction_of_its_own(folder):
    marines = {"army": LEAGUE, "name": "Marines", "units": [{"id": 1, "ava": "5"}]}
    (folder / "Marines_Army.JSON").write_text(json.dumps([marines]), "utf-8-sig")

    library, report = import_folder(folder)  # noqa: F811

    assert (report.factions, report.playable) == (("Marines", LEAGUE), 7)
    assert library.factions[0].units[0].ava == 5


@pytest.mark.parametrize(
    ("name", "clean", "untidy"),
    [
        ("tide_army.json", f'"{LEAGUE}"', f'"{LEAGUE}\\u0000"'),
        ("weapons.json", '"attr": "PH"', '"attr": "ph"'),
    ],
)
def test_control_characters_and_an_attribute_s_case_change_nothing(folder, name, clean, untidy):
    text = (folder / name).read_text()
    assert clean in text
    (folder / name).write_text(text.replace(clean, untidy))

    assert import_folder(folder) == import_folder(MAYANET)


def with_a_kennel(folder, **handler):
    """Installs a unit that is a handler and three hounds."""
    figures = {"type": "WB", "mov": "4-4", "arm": 1, "bts": 0, "w": 1, "s": 2}
    figures |= {"cc": 13, "bs": 11, "ph": 11, "wip": 13}
    hound = figures | {"name": "Hound", "spec": ["Antipode"], "independent": {"cost": "6"}}
    lead = figures | {"spec": ["Antipode Control Device"], "independent": {"cost": "12"}} | handler
    options = [{"id": 1, "code": "Default", "cost": "30", "bsw": ["Rifle"], "spec": ["Lieutenant"]}]
    unit = {"id": 90, "army": "Hunt", "name": "Kennel", "profiles": [lead, *[hound] * 3]}
    (folder / "hunt_units.json").write_text(json.dumps([unit | {"childs": options}]))
    library, imported = import_folder(folder)
    library.install()
    return imported


@pytest.mark.rule("n3.antipode")
def test_a_unit_of_several_troopers_is_bought_once_and_musters_them_all(folder):
    with_a_kennel(folder)
    force = {"faction": "Hunt", "troopers": [{"unit": "Kennel"}]}

    table = Sitting(GAME, "skirmish", forces=[force, force]).table

    assert review(force).totals[0].spent == 30
    assert [(t.profile.name, t.profile.cost, len(t.profile.weapons)) for t in table.force(0)] == [
        ("Kennel", 12, 1),
        *[("Hound", 6, 0)] * 3,
    ]


def test_every_departure_from_the_files_is_reported(folder):
    assumed = with_a_kennel(folder, cube="2", type="LI", s="").assumed

    assert {text for text, touched in assumed.items() if "Kennel" in touched.units} == {
        "Cube 2.0 is played as a plain Cube",
        "Light Infantry with no Silhouette is played as S2",
    }


def test_units_without_an_army_file_make_their_own_faction(folder):
    (folder / "tide_army.json").unlink()

    assert import_folder(folder)[1].factions == (LEAGUE,)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("tide_units.json", "[{", "tide_units.json is not valid JSON.*line 1"),
        ("tide_units.json", "[" * 100_000, "not valid JSON"),
        ("tide_units.json", "{}", "must hold a JSON list"),
        ("tide_units.json", "[]", "has no units"),
        ("tide_units.json", '[{"id": 1}]', "entry 1: childs"),
        ("more_units.json", '[{"id": 1, "name": "Twin", "childs": []}]', "Two units have the id 1"),
        ("tide_army.json", '[{"army": "A", "units": [{"id": 9}]}]', "unit 9 that no file defines"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_read_is_refused_by_its_cause(folder, name, text, cause):
    (folder / name).write_text(text)

    with pytest.raises(Refusal, match=cause):
        import_folder(folder)


def test_a_library_of_version_1_can_still_be_installed(tmp_path):
    shutil.copy(SAMPLES / "library-v1.json", tmp_path / FILE_NAME)

    load(tmp_path).install()

    assert not faults({"unit": "Docker", "option": "Harpoon"})
