"""Whom the usual auras reach."""

from enfilade.engine.hooks import Rule
from enfilade.games.star_breach.rulebook import Aura
from enfilade.games.star_breach.sight import sees
from enfilade.games.star_breach.table import Soldier, Table
from enfilade.geometry import INCH, within


def over_friends(table: Table, source: Soldier, inches: int, rule: Rule) -> Aura:
    """The source is among them."""

    def reaches(soldier: Soldier) -> bool:
        friendly = not table.opposed(source.seat, soldier.seat)
        return friendly and within(source.body, soldier.body, inches * INCH)

    return Aura(rule, reaches)


def over_enemies(
    table: Table, source: Soldier, inches: int, rule: Rule, *, in_sight: bool = False
) -> Aura:
    def reaches(soldier: Soldier) -> bool:
        return (
            table.opposed(source.seat, soldier.seat)
            and within(source.body, soldier.body, inches * INCH)
            and (not in_sight or sees(table, source, soldier))
        )

    return Aura(rule, reaches)
