"""Tables that players lay out: oblong, and with scenery in the way."""

from dataclasses import replace

import pytest

from enfilade.engine.errors import Refusal
from enfilade.engine.state import Setup
from enfilade.games.star_breach.game import GAME
from enfilade.games.star_breach.scenarios import SCENARIOS
from enfilade.geometry import INCH, standing_fault
from enfilade_protocol.maps import Feature, TableMap
from tests.games.star_breach.skirmish import Opening, point
from tests.harness import sitting


def feature(kind, x, y, width, depth):
    x, y, width, depth = (each * INCH for each in (x, y, width, depth))
    return Feature(kind=kind, x=x, y=y, width=width, depth=depth, height=2 * INCH)


YARD = TableMap(
    version=1,
    name="Yard",
    width=72 * INCH,
    depth=48 * INCH,
    deployment=8 * INCH,
    features=(feature("crate", 36, 24, 4, 4), feature("crate", 4, 1, 8, 2)),
)


@pytest.fixture
def in_the_yard(monkeypatch):
    monkeypatch.setattr(sitting, "Setup", lambda *a, **k: replace(Setup(*a, **k), map=YARD))


@pytest.mark.usefixtures("in_the_yard")
@pytest.mark.parametrize(
    ("scenario", "players"),
    [("intel-retrieval", 2), ("rescue-mission", 2), ("steal-the-beacon", 4), ("free-for-all", 5)],
)
def test_tokens_and_soldiers_are_set_down_clear_of_the_scenery(scenario, players):
    table = Opening([], scenario, players)
    field = table.until_turn(2 if players == 5 else 1).table
    assert field.tokens
    assert not any(standing_fault(field.terrain, e.body) for e in (*field.tokens, *field.soldiers))


@pytest.mark.usefixtures("in_the_yard")
def test_sectors_and_zones_follow_the_table():
    table = Opening([6, 1], "secure-the-sectors", 2).until_turn(1)
    polygons = {
        each.label: each.polygon for each in SCENARIOS[table.table.scenario].regions(table.table)
    }
    assert polygons["North-east sector"][2] == point(72, 48)[:2]
    assert max(y for _, y in table.table.warbands[0].zone.polygon) == 8 * INCH


def test_a_table_that_is_too_small_is_refused():
    small = YARD.model_copy(update={"depth": 36 * INCH})
    with pytest.raises(Refusal, match="at least 48"):
        GAME.complete(Setup("star-breach", "battle", 4, 0, map=small))
