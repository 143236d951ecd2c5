"""The warband that a soldier was mustered with, whoever controls it now."""

from enfilade.engine.state import owner_of
from enfilade.games.star_breach.table import Soldier, Table


def kin_of(table: Table, soldier: Soldier) -> list[Soldier]:
    """Its whole roster, living or dead."""
    return table.called(table.roll_call.kin[owner_of(soldier.id)])


def alpha_of(table: Table, soldier: Soldier) -> Soldier | None:
    return next((each for each in kin_of(table, soldier) if each.profile.role == "alpha"), None)
