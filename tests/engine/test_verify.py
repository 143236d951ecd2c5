import json
from dataclasses import dataclass

import pytest

from enfilade.engine.events import Event, EventCodec
from enfilade.engine.verify import verify
from enfilade_protocol.logfile import Entry, LogError, read_log
from tests.harness.duel import DUEL
from tests.harness.forgery import forged
from tests.harness.sitting import Sitting


@pytest.fixture(scope="module")
def log():
    sitting = Sitting(DUEL, paranoid=False)
    sitting.play_out()
    return sitting.log.decode()


def check(text):
    return verify(lambda _: DUEL, read_log(text))


def other_face(data):
    data["dice"]["faces"][0] = data["dice"]["faces"][0] % 6 + 1


def test_a_whole_log_verifies_however_its_lines_are_spaced(log):
    respaced = "\r\n\r\n".join(json.dumps(json.loads(line)) for line in log.splitlines())
    assert check(respaced).state == check(log).state


def test_an_altered_event_is_named(log):
    n = next(entry.n for entry in read_log(log) if entry.type == "Seated")
    with pytest.raises(LogError, match=rf"Event {n} \(Seated\) has been altered"):
        check(log.replace('"Red"', '"Rex"', 1))


def test_any_missing_line_is_named(log):
    lines = log.splitlines()
    for n in range(len(lines) - 1):
        with pytest.raises(LogError, match=rf"Event {n} is missing"):
            check("\n".join(lines[: n + 1] + lines[n + 2 :]))


@pytest.mark.parametrize(
    ("kind", "change", "fault"),
    [
        ("Drawn", other_face, "do not come from the seed"),
        ("Drawn", lambda data: data["dice"].update(index=5), "next dice"),
        ("Rolled", other_face, "never drawn"),
        ("Closed", lambda data: data.update(seed="luckier"), "another seed"),
        ("Closed", lambda data: data.update(summary_hash="0"), "closing hash"),
        ("Seated", lambda data: data.update(seat=9), "does not fit"),
        ("Struck", lambda data: data.update(points="many"), "is faulty: points"),
    ],
)
def test_a_forgery_with_a_sound_chain_is_caught(log, kind, change, fault):
    text, n = forged(log, kind, change)
    with pytest.raises(LogError, match=rf"Event {n} \({kind}\).*{fault}"):
        check(text)


def test_a_forged_result_breaks_the_closing_hash(log):
    text, _ = forged(log, "Struck", lambda data: data.update(points=99))
    with pytest.raises(LogError, match="closing hash"):
        check(text)


def test_a_changed_nonce_changes_the_dice_that_follow(log):
    def caught(nonce):
        try:
            check(forged(log, "Answered", lambda data: data.update(nonce=nonce))[0])
        except LogError as error:
            return "do not come from the seed" in str(error)

    assert any(caught(nonce) for nonce in "abc")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "not an Enfilade log"),
        ("[1, 2]", "not an Enfilade log"),
        ('{"format":"enfilade-log","version":9}', "version 9"),
        ('{"format":"enfilade-log","version":1}', "must open the match"),
        ('{"format":"enfilade-log","version":1}\n{"n":', r"Event 0 \(line 2\) is unreadable"),
    ],
)
def test_a_file_that_is_no_log_is_refused(text, fault):
    with pytest.raises(LogError, match=fault):
        check(text)


@dataclass(frozen=True)
class Hurt(Event):
    VERSION = 3
    wounds: int
    source: str

    @classmethod
    def upcast(cls, version, data):
        return {"wounds": data["damage"]} if version == 1 else {**data, "source": "unknown"}


def stored(version, **data):
    return Entry(n=7, seq=2, type="Hurt", v=version, data=data, hash="")


def test_an_old_event_is_upcast_through_every_version():
    assert EventCodec([Hurt]).load(stored(1, damage=2)) == Hurt(2, "unknown")


def test_an_event_from_a_later_program_is_declined():
    with pytest.raises(LogError, match="later Enfilade"):
        EventCodec([Hurt]).load(stored(4))
