"""Who still counts for an army, and whom its command can reach."""

import math

from enfilade.engine.hooks import Adjust, Gather
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

CUT_OFF: Gather[Trooper, None, str] = Gather()
"""Why a trooper can neither draw on its Order Pool nor give command."""

RECKONED: Adjust[Trooper, None, bool] = Adjust()
"""Whether a trooper is no casualty while the game lasts, whatever it is at the end."""


def is_in_touch(trooper: Trooper) -> bool:
    return trooper.on_table and not CUT_OFF([trooper], None)


def survivors(table: Table, seat: int) -> list[Trooper]:
    """Those not yet deployed, and those evacuated, are among them."""
    return [trooper for trooper in table.force(seat) if trooper.survives]


def victory_points(table: Table, seat: int) -> int:
    return table.troopers.worth[seat]


def reckoned(table: Table, seat: int) -> list[Trooper]:
    return [each for each in table.force(seat) if RECKONED([each], None, each.survives)]


def breaking_point(points: int) -> int:
    """An army that is worth no more than this is broken."""
    return math.ceil(points / 4)


def is_broken(table: Table, seat: int) -> bool:
    worth = sum(trooper.profile.cost for trooper in reckoned(table, seat))
    return worth <= breaking_point(table.scenario.points)
