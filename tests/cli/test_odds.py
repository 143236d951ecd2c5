import json
from pathlib import Path

import pytest

SAMPLE = Path(__file__).parent / "samples" / "exchanges.jsonl"
SOUND = '{"active": {"target": 1, "damage": 10}}'


@pytest.fixture
def batch(enfilade, tmp_path):
    def run(text):
        (path := tmp_path / "batch.jsonl").write_bytes(text.encode())
        return enfilade("odds", "--game", "infinity-n3", "--batch", path)

    return run


def test_a_batch_gets_a_line_for_each_line(batch):
    clean = batch(SAMPLE.read_text()).out

    assert [json.loads(line) for line in clean.splitlines()] == [
        {"active": [0.275, 0, 0], "reactive": [0, 0, 0]},
        {"active": [0.0475, 0.02375, 0], "reactive": [0, 0, 0]},
        {"active": [0.05, 0.025, 0.0125], "reactive": [0, 0, 0]},
    ]
    assert batch("\ufeff" + SAMPLE.read_text().lower().replace("\n", "\r\n\r\n")).out == clean


@pytest.mark.parametrize(
    ("ammo", "wounds", "states"),
    [
        *((ammo, [0.05, 0, 0], {}) for ammo in ("N", "AP", "Shock", "Breaker", "Nanotech", "K1")),
        *((ammo, [0.05, 0.025, 0], {}) for ammo in ("DA", "DT", "Plasma", "ap + da")),
        ("EXP", [0.05, 0.0375, 0.0125], {}),
        ("Monofilament", [0.05] * 3, {}),
        ("E/M", [0] * 3, {"Isolated": 0.05}),
        ("Flash", [0] * 3, {"Blinded": 0.05}),
        ("Adhesive", [0] * 3, {"Immobilized-2": 0.05}),
    ],
)
def test_every_ammunition_has_odds(batch, ammo, wounds, states):
    exchange = {"active": {"target": 1, "ammo": ammo, "damage": 14, "armor": 4}}

    told = json.loads(batch(json.dumps(exchange)).out)

    assert (told["active"], told.get("states", {}).get("active", {})) == (wounds, states)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Odds", "Invalid JSON"),
        ('{"active": {"target": 1}}', "needs its damage"),
        ('{"active": {"target": 1, "damage": 9, "ammo": "T2"}}', "'T2' is not one of"),
        ('{"active": {"target": 1, "damage": 9, "burst": 999}}', "active.burst"),
        ("[" * 5000, "Invalid JSON"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_line_is_named_and_nothing_is_printed(batch, line, cause):
    result = batch(f"{SOUND}\n{line}\n")

    assert result.out == ""
    assert "line 2" in result.error
    assert cause in result.error


def test_the_friendly_form_applies_the_weapon_s_own_rules(enfilade):
    result = enfilade("odds", "multi rifle (AP) on 10, B1", "ARM 5, W 2, cover")

    assert result.out.splitlines() == [
        " 20.75%  The reactive trooper is wounded",
        "  0.00%  The reactive trooper is Unconscious or Dead",
        "  0.00%  The reactive trooper is Dead",
    ]


def test_a_direct_template_is_dodged_but_not_outshot(enfilade):
    def suffered(reply):
        told = json.loads(enfilade("odds", "Chain Rifle", f"{reply}, cover", "--json").out)
        return told["reactive_is"]["Unconscious or Dead"]

    assert (suffered("Dodge on 10"), suffered("Rifle on 10")) == (0.325, 0.65)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "either two troopers"),
        (["Combi Rifel on 12"], "Did you mean Combi Rifle"),
        (["HMG"], "final Attribute"),
        (["HMG on 12, armour 3"], "'armour 3' is none of these"),
        (["Dodge on 12"], "Neither trooper attacks"),
        (["HMG on 12", "--game", "star-breach"], "only for infinity-n3"),
    ],
)
def test_a_faulty_question_gets_its_cause(enfilade, arguments, cause):
    assert cause in enfilade("odds", *arguments).error
