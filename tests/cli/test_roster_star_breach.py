import json
from pathlib import Path

import pytest

SAMPLE = (Path(__file__).parent / "samples" / "warband-1.toml").read_text()


@pytest.fixture
def check(enfilade, tmp_path):
    def run(text, *flags):
        (tmp_path / "roster").write_bytes(text.encode())
        return enfilade("roster", "check", tmp_path / "roster", "--game", "star-breach", *flags)

    return run


@pytest.mark.parametrize(
    "text",
    [SAMPLE, "\ufeff" + SAMPLE.replace("\n", "\r\n"), SAMPLE.lower().replace("bolt ", " BOLT  ")],
    ids=["clean", "windows", "typed carelessly"],
)
def test_a_legal_roster_is_costed_exactly(check, text):
    ran = check(text, "--json")
    assert ran.error is None
    assert [(each["spent"], each["limit"]) for each in json.loads(ran.out)["totals"]] == [
        (25, 40),
        (10, 16),
    ]


def test_an_illegal_roster_fails_with_a_line_for_each_fault(check):
    ran = check(SAMPLE.replace("Jetpack", "Hat") + '[[soldiers]]\nsoldier = "Medic"\n')
    faults = [line for line in ran.out.splitlines() if line.startswith("- ")]
    assert ran.error == 1
    expected = "Soldier 1 (Okafor): 'Hat' is not among", "only one Medic", "their limit is 16"
    assert all(words in fault for words, fault in zip(expected, faults, strict=True))
