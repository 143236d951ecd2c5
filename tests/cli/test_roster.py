"""`enfilade roster check`."""

import json
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
ARMY = (TESTS / "games/infinity/samples/roster-v1.toml").read_text()
WARBAND = (TESTS / "cli/samples/warband-1.toml").read_text()


@pytest.fixture
def check(enfilade, tmp_path):
    def run(game, text, *flags):
        (tmp_path / "roster").write_bytes(text.encode())
        return enfilade("roster", "check", tmp_path / "roster", "--game", game, *flags)

    return run


def test_a_legal_list_is_shown_with_its_totals(check):
    ran = check("infinity-n3", ARMY)

    assert ran.error is None
    assert ran.out == "Night Watch is legal.\n  Points: 127 of 150\n  SWC: 2.5 of 3\n"


def test_a_warning_is_shown_and_fails_nothing(check):
    ran = check("infinity-n3", ARMY.replace("points = 150", "points = 600"))

    assert ran.error is None
    assert "\nNote: A list of 150 Points or less is broken" in ran.out


def test_an_illegal_list_gets_every_fault_and_a_failing_exit(check):
    ran = check("infinity-n3", ARMY.replace("count = 3", "count = 9"), "--json")

    assert ran.error == 1
    assert json.loads(ran.out)["faults"] == [
        "Combat Group 1 has 11 troopers, and may have 10.",
        "The list spends 187 Points, and has 150.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        WARBAND,
        "\ufeff" + WARBAND.replace("\n", "\r\n"),
        WARBAND.lower().replace("bolt ", " BOLT  "),
    ],
    ids=["clean", "windows", "typed carelessly"],
)
def test_a_legal_roster_is_costed_exactly(check, text):
    ran = check("star-breach", text, "--json")
    assert ran.error is None
    assert [(each["spent"], each["limit"]) for each in json.loads(ran.out)["totals"]] == [
        (25, 40),
        (10, 16),
    ]


def test_an_illegal_roster_fails_with_a_line_for_each_fault(check):
    ran = check(
        "star-breach", WARBAND.replace("Jetpack", "Hat") + '[[soldiers]]\nsoldier = "Medic"\n'
    )
    faults = [line for line in ran.out.splitlines() if line.startswith("- ")]
    assert ran.error == 1
    expected = "Soldier 1 (Okafor): 'Hat' is not among", "only one Medic", "their limit is 16"
    assert all(words in fault for words, fault in zip(expected, faults, strict=True))


def test_a_game_without_rosters_says_so(check):
    assert "only ready-made forces" in check("duel", ARMY).error
