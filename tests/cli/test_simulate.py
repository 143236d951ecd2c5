import json

import pytest

INTRODUCTORY = "simulate", "--game", "infinity-n3", "--scenario", "introductory"


def test_one_seed_always_gives_the_same_matches_and_their_logs_verify(enfilade, tmp_path):
    def logs(seed, folder):
        ran = enfilade(*INTRODUCTORY, "--matches", 2, "--seed", seed, "--out", folder, "--json")
        assert json.loads(ran.out)["finished"] == 2
        return [log.read_bytes() for log in sorted(folder.iterdir())]

    first = logs(7, tmp_path / "first")

    assert first == logs(7, tmp_path / "again") != logs(8, tmp_path / "other")
    for log in (tmp_path / "first").iterdir():
        assert enfilade("verify", log).out.startswith("The log is sound")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("simulate", "--game", "chess"), "The game must be one of"),
        ((*INTRODUCTORY, "--players", 3), "The number of players"),
        ((*INTRODUCTORY, "--bots", "oracle"), "The bot must be one of"),
    ],
)
def test_a_match_that_cannot_be_played_is_refused_by_its_cause(enfilade, arguments, cause):
    assert cause in enfilade(*arguments).error
