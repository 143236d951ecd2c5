"""Warband rules that wait for the Alpha's death."""

from enfilade.engine.hooks import Rule
from enfilade.games.star_breach.rulebook import CIRCUMSTANCES
from enfilade.games.star_breach.rules.kinship import kin_of
from enfilade.games.star_breach.table import Soldier, Table


def mourning(rule: Rule, effect: Rule) -> Rule:
    """Makes a rule give an effect for the rest of the battle once its warband's Alpha has died."""

    @rule.on(CIRCUMSTANCES)
    def _mourn(bearer: Soldier, table: Table) -> list[str]:
        alphas = (each for each in kin_of(table, bearer) if each.profile.role == "alpha")
        lost = any(alpha.revivals or not alpha.alive for alpha in alphas)
        return [effect.name] if lost else []

    return rule
