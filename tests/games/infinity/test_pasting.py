import pytest

from enfilade.engine.errors import Refusal
from enfilade.engine.rosters import read_any
from enfilade.games.infinity.pasting.reading import read_pasted
from enfilade.games.infinity.rosters import review
from tests.games.infinity.imports import LEAGUE, SAMPLES, report, uninstalled  # noqa: F401

pytestmark = pytest.mark.usefixtures("report")

FORUM_POST = (SAMPLES / "pasted-list.txt").read_text("utf-8")


def paste(text):
    return read_any(text, read_pasted)


def troopers(reading):
    return [tuple(line.values()) for line in reading.roster["troopers"]]


@pytest.mark.parametrize(
    "text",
    [FORUM_POST, FORUM_POST.lower(), FORUM_POST.replace("\n", " \r\n\r\n").replace(" ", "\xa0")],
    ids=["as printed", "lower case", "spaced out"],
)
def test_a_forum_post_is_a_legal_list(text):
    reading = paste(text)

    assert troopers(reading) == [
        ("Docker", "Lieutenant", 1, 1),
        ("Docker", "Combi Rifle", 1, 1),
        ("Docker", "Breacher", 1, 1),
        ("Lurker", "Rifle", 1, 2),
    ]
    assert (reading.roster["faction"], reading.roster["points"]) == (LEAGUE, 150)
    assert (reading.doubts, review(reading.roster).faults) == ((), ())


@pytest.mark.parametrize(
    ("line", "option", "count"),
    [
        ("Docker Lt.", "Lieutenant", 1),
        ("- 3x Dockers Combi Rifle", "Combi Rifle", 3),
        ("2 Dockers (20|0)", "Combi Rifle", 2),
        ("1. **Docker** Harpoon x2, 18 pts, 1 SWC", "Harpoon", 2),
        ("Docker (Stevedore L1) Combi Rifle", "Porter", 1),
    ],
)
def test_a_line_may_be_typed_in_short(line, option, count):
    assert troopers(paste(line)) == [("Docker", option, count, 1)]


@pytest.mark.parametrize(
    ("line", "reason", "nearest"),
    [
        ("Docker", "more than one option", "Combi Rifle"),
        ("Dokker Harpon Gun", "no such trooper", "Harpoon"),
        ("Docker Harpoon Gun, Smoke Grenades (1 | 18)", "no such trooper", "Harpoon"),
        ("Docker Harpoon Gun (1 | 17)", "another price", "Harpoon"),
    ],
)
def test_an_unclear_line_gets_its_nearest_matches_and_no_guess(line, reason, nearest):
    reading = paste(f"{line}\nDocker Lieutenant")

    (doubt,) = reading.doubts
    assert troopers(reading) == [("Docker", "Lieutenant", 1, 1)]
    assert (doubt.line, doubt.nearest[0]["option"]) == (1, nearest)
    assert reason in str(doubt)
    assert f"Nearest: Docker, {nearest}" in str(doubt)


def test_our_own_factions_can_be_pasted_with_a_size():
    reading = paste("Night Watch, 200 points\nWarden Lieutenant\nBulwark HMG")

    assert (reading.roster["faction"], reading.roster["points"]) == ("Meridian Compact", 200)
    assert len(troopers(reading)) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gr4NdGlkZXdhdGVyASCBLAIBAQAKAAEBAQACAwEEAA%3D%3D", "Army code"),
        ("https://example.invalid/army/list/gr4NdGlkZXdhdGVyASCBLAIBAQAKAAEBAQ", "Army code"),
        ("DRAGOON Combi Rifle (0 | 10)", "catalog import"),
        ("Docker\n" * 201, "may have 200 lines"),
        ("Docker\n" * 51, "may have 40 troopers"),
        ('name = Lance\nfaction = "A"', "not valid TOML"),
        (" \n", "empty"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_list_is_refused_by_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        paste(text)
