import json
import logging

import pytest
import structlog

from enfilade.api.logs import start_logging


@pytest.fixture
def logged(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    yield lambda: [json.loads(line) for line in capsys.readouterr().err.splitlines()]
    structlog.reset_defaults()


def fail(secret):
    try:
        raise KeyError(secret)
    except KeyError as error:
        structlog.get_logger().error("ours", exc_info=error)
        logging.getLogger("uvicorn.error").exception("theirs")


def test_an_error_is_logged_by_type_and_place_but_not_by_its_words(logged):
    start_logging("info")
    fail("the hidden trooper")

    lines = logged()
    assert [(line["event"], line["error"]) for line in lines] == [
        ("ours", "KeyError"),
        ("theirs", "KeyError"),
    ]
    assert all(line["trace"][-1].endswith(" fail") for line in lines)
    assert "trooper" not in str(lines)


def test_the_debug_level_gives_the_words_too(logged):
    start_logging("debug")
    fail("the hidden trooper")

    assert ["trooper" in line["exception"] for line in logged()] == [True, True]
