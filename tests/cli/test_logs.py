"""`enfilade replay` and `enfilade verify`."""

import lzma
import re
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from enfilade.cli import files
from enfilade.engine import match_events
from enfilade.engine.conduct import events as conduct_events
from enfilade.engine.events import events_in
from enfilade_protocol.messages import Frame
from tests.harness import sitting as sittings
from tests.harness.duel import DUEL
from tests.harness.sitting import Sitting

SAMPLES = Path(__file__).with_name("samples") / "logs"
DUEL_LOG = SAMPLES / "duel-1.jsonl"


def unpacked(sample):
    return lzma.decompress(sample.read_bytes()) if sample.suffix == ".xz" else sample.read_bytes()


def played(folder):
    sitting, log = Sitting(DUEL, paranoid=False), folder / "duel.jsonl"
    sitting.play_out()
    log.write_bytes(sitting.log)
    return sitting, log


@pytest.mark.parametrize("log", sorted(SAMPLES.iterdir()), ids=lambda log: log.name)
def test_a_frozen_log_still_folds_to_its_closing_hash_and_replays(enfilade, tmp_path, log):
    """A sample is never written again: a change that breaks one needs an upcast."""
    frozen, log = log, tmp_path / "log.jsonl"
    log.write_bytes(unpacked(frozen))
    assert enfilade("verify", log).out.startswith("The log is sound")
    last = enfilade("replay", log, "--json").out.splitlines()[-1]
    assert '"stage":"over"' in last


def test_the_frozen_logs_hold_every_event_of_the_engine():
    text = b"".join(map(unpacked, SAMPLES.iterdir())).decode()
    events = {event.__name__ for event in events_in(match_events, conduct_events)}

    assert events - set(re.findall(r'"type":"(\w+)","v"', text)) == set()


@pytest.mark.parametrize(("name", "audience"), [("seat:1", 1), (" Spectator", "spectator")])
def test_a_replay_in_json_is_the_frames_that_were_sent(enfilade, tmp_path, name, audience):
    sitting, log = played(tmp_path)

    lines = enfilade("replay", log, "--as", name, "--json").out.splitlines()

    assert list(map(TypeAdapter(Frame).validate_json, lines)) == sitting.frames[audience]


def test_a_replay_in_words_tells_each_audience_only_its_own_secret_rolls(enfilade):
    told = [
        enfilade("replay", DUEL_LOG, "--as", each).out for each in ("all", "seat:0", "spectator")
    ]

    assert [words.count("Luck") for words in told] == [2, 1, 0]
    assert all(words.count("Strike") == 3 for words in told)


def test_a_name_in_a_log_cannot_drive_the_terminal(enfilade, tmp_path, monkeypatch):
    monkeypatch.setattr(sittings, "NAMES", ["Red\u202e", "Blue\u202e"])
    _, log = played(tmp_path)

    words = enfilade("replay", log).out

    assert "scores" in words
    assert "\u202e" not in words


def test_a_log_as_windows_saves_it_is_the_same_log(enfilade, tmp_path):
    saved = tmp_path / "saved.jsonl"
    saved.write_text(DUEL_LOG.read_text() + "\n\n", encoding="utf-8-sig", newline="\r\n")

    for command in "verify", "replay":
        assert enfilade(command, saved) == enfilade(command, DUEL_LOG)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda log: log.replace(b'"Blue"', b'"Bleu"'), "(Seated) has been altered"),
        (lambda log: b"".join(log.splitlines(True)[:9]), "Event 8 is missing"),
        (lambda log: log[:-20], "is unreadable"),
        (lambda log: log.replace(b'"version":1', b'"version":2', 1), "has version 2"),
        (lambda log: log.decode().encode("utf-16"), "save it as UTF-8"),
        (lambda log: b"", "not an Enfilade log"),
    ],
)
def test_verify_fails_with_the_cause(enfilade, tmp_path, spoil, cause):
    spoiled = tmp_path / "spoiled.jsonl"
    spoiled.write_bytes(spoil(DUEL_LOG.read_bytes()))

    result = enfilade("verify", spoiled)

    assert cause in result.error
    assert result.out == ""


def test_what_cannot_be_replayed_is_named(enfilade, tmp_path, monkeypatch):
    assert "nowhere.jsonl" in enfilade("replay", tmp_path / "nowhere.jsonl").error
    assert "seats 0 to 1" in enfilade("replay", DUEL_LOG, "--as", "seat:2").error
    assert "must be all, spectator" in enfilade("replay", DUEL_LOG, "--as", "red").error
    monkeypatch.setattr(files, "MOST_LOG_BYTES", 1000)
    assert "limit of 1,000 bytes" in enfilade("replay", DUEL_LOG).error
