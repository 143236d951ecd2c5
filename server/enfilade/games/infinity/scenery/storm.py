"""A Storm between the Deployment Zones, which makes visibility there one level worse."""

from dataclasses import replace
from itertools import pairwise

from enfilade.engine.match import Match
from enfilade.games.infinity.events.scenery import ZoneChanged
from enfilade.games.infinity.events.states import ZonePlaced
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.phases import TABLE_SET
from enfilade.games.infinity.sequence.resolution import ORDER_CONCLUDES, Conclusion
from enfilade.games.infinity.special.visibility import (
    LOW_VISIBILITY,
    POOR_VISIBILITY,
    ZERO_VISIBILITY,
)
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.zones import ENDLESS_HEIGHT, Zone
from enfilade.geometry import Area
from enfilade.geometry.generator import apart

STORM = RULES.define("Storm", "Visibility is one level worse between the Deployment Zones.")

_WORSE = dict(pairwise(each.name for each in (LOW_VISIBILITY, POOR_VISIBILITY, ZERO_VISIBILITY)))


@STORM.on(TABLE_SET)
def _break(table: Table, match: Match[Table]) -> None:
    area = Area(table.scenario.no_mans_land, 0, ENDLESS_HEIGHT, "storm")
    match.emit(ZonePlaced(Zone(STORM.name, area, (LOW_VISIBILITY.name, STORM.name))))
    _thicken(match)


@STORM.on(ORDER_CONCLUDES)
def _thicken_new_clouds(table: Table, conclusion: Conclusion) -> None:
    _thicken(conclusion.match)


def _thicken(match: Match[Table]) -> None:
    """Once for each Visibility Zone that reaches into it, which then bears the Storm's rule."""
    table = match.table
    for number, zone in enumerate(table.zones):
        worse = tuple(_WORSE.get(rule, rule) for rule in zone.rules)
        fresh = worse != zone.rules and STORM.name not in zone.rules
        if fresh and not apart(zone.area.polygon, table.scenario.no_mans_land, 0):
            match.emit(ZoneChanged(number, replace(zone, rules=(*worse, STORM.name))))
