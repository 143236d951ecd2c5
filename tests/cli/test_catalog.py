import json

import pytest

SHOW = "catalog", "show", "--game", "star-breach"


def row(warband, kind, name, *keys):
    (found,) = (each for each in warband[kind] if each["name"] == name)
    return [found[key] for key in keys]


def test_json_has_base_values_and_null_where_there_is_no_number(enfilade):
    warbands = {
        each["name"]: each for each in json.loads(enfilade(*SHOW, "--json").out)["warbands"]
    }
    assert (len(warbands), sum(len(each["soldiers"]) for each in warbands.values())) == (20, 177)

    terrors, coven = warbands["Terrors of Abaddon"], warbands["Coven Empire"]
    assert row(terrors, "soldiers", "Changeling", *"miha", "cost") == [6, None, 10, 0, 10]
    assert row(terrors, "weapons", "Fire Blade", "cost", "range", "rolls", "damage") == [
        0,
        None,
        None,
        4,
    ]
    assert row(terrors, "relics", "Black Mirror", "cost") == [3]
    assert row(coven, "weapons", "Pulse Jezail (m)", "damage") == [5]


def test_one_warband_is_readable_with_its_rules_and_load_outs(enfilade, monkeypatch):
    monkeypatch.setenv("COLUMNS", "160")
    out = enfilade(*SHOW, "--warband", "legion of MANKIND").out
    assert "Overwatch: Once a turn" in out
    assert "skills: Natural Leader 1, 1 free and 1 at 3 each" in out
    assert "abilities: all of Order" in out
    assert "Coven" not in out


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--warband", "orks"], "not among the warbands"),
        (["--game", "chess"], "must be star-breach"),
    ],
)
def test_an_unknown_name_is_refused(enfilade, flags, reason):
    assert reason in enfilade(*SHOW, *flags).error
