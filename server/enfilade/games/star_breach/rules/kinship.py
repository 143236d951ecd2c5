"""The warband that a soldier was mustered with, whoever controls it now."""

from collections import defaultdict
from collections.abc import Mapping

from enfilade.engine.state import owner_of
from enfilade.games.star_breach.memos import latest
from enfilade.games.star_breach.table import Soldier, Table


def kin_of(table: Table, soldier: Soldier) -> list[Soldier]:
    """Its whole roster, living or dead."""
    return _rosters(table.soldiers)[owner_of(soldier.id)]


def alpha_of(table: Table, soldier: Soldier) -> Soldier | None:
    return next((each for each in kin_of(table, soldier) if each.profile.role == "alpha"), None)


@latest
def _rosters(soldiers: tuple[Soldier, ...]) -> Mapping[int, list[Soldier]]:
    rosters = defaultdict(list)
    for soldier in soldiers:
        rosters[owner_of(soldier.id)].append(soldier)
    return rosters
