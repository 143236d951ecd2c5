import json
from pathlib import Path

SAMPLE = Path(__file__).parents[1] / "games" / "infinity" / "samples" / "roster-v1.toml"


def check(enfilade, path, *flags):
    return enfilade("roster", "check", path, "--game", "infinity-n3", *flags)


def test_a_legal_list_is_shown_with_its_totals(enfilade):
    ran = check(enfilade, SAMPLE)

    assert ran.error is None
    assert ran.out == "Night Watch is legal.\n  Points: 127 of 150\n  SWC: 2.5 of 3\n"


def test_an_illegal_list_gets_every_fault_and_a_failing_exit(enfilade, tmp_path):
    path = tmp_path / "list.toml"
    path.write_text(SAMPLE.read_text().replace("count = 3", "count = 9"))

    ran = check(enfilade, path, "--json")

    assert ran.error == 1
    assert json.loads(ran.out)["faults"] == [
        "Combat Group 1 has 11 troopers, and may have 10.",
        "The list spends 187 Points, and has 150.",
    ]
