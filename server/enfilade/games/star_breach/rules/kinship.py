"""The warband that a soldier was mustered with, whoever controls it now."""

from enfilade.engine.state import owner_of
from enfilade.games.star_breach.memos import per_table
from enfilade.games.star_breach.table import Soldier, Table


def kin_of(table: Table, soldier: Soldier) -> list[Soldier]:
    """Its whole roster, living or dead."""
    return _rosters(table)[owner_of(soldier.id)]


def alpha_of(table: Table, soldier: Soldier) -> Soldier | None:
    return next((each for each in kin_of(table, soldier) if each.profile.role == "alpha"), None)


@per_table
def _rosters(table: Table) -> list[list[Soldier]]:
    rosters: list[list[Soldier]] = [[] for _ in table.warbands]
    for soldier in table.soldiers:
        rosters[owner_of(soldier.id)].append(soldier)
    return rosters
