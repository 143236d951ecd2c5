"""The warband that a soldier was mustered with, whoever controls it now, and its Alpha."""

from collections.abc import Iterable

from enfilade.engine.hooks import Rule
from enfilade.engine.state import owner_of
from enfilade.games.star_breach.memos import per_roll_call
from enfilade.games.star_breach.rulebook import CIRCUMSTANCES
from enfilade.games.star_breach.table import Soldier, Table


def kin_of(table: Table, seat: int) -> list[Soldier]:
    """All that a seat brought, living or dead."""
    return table.called(table.roll_call.kin[seat])


def alphas_among(soldiers: Iterable[Soldier]) -> list[Soldier]:
    return [each for each in soldiers if each.profile.role == "alpha"]


def alpha_of(table: Table, soldier: Soldier) -> Soldier | None:
    return next(iter(alphas_among(kin_of(table, owner_of(soldier.id)))), None)


def mourning(rule: Rule, effect: Rule) -> Rule:
    """Makes a rule give an effect for the rest of the battle once its warband's Alpha has died."""

    @rule.on(CIRCUMSTANCES)
    def _mourn(bearer: Soldier, table: Table) -> list[str]:
        return [effect.name] if _is_bereaved(table, owner_of(bearer.id)) else []

    return rule


@per_roll_call
def _is_bereaved(table: Table, seat: int) -> bool:
    return any(alpha.has_fallen for alpha in alphas_among(kin_of(table, seat)))
