"""The state of a battle. Only events change it."""

from enfilade.games.star_breach.table.holders import Effect, Holder, Use
from enfilade.games.star_breach.table.markers import TOKEN_HEIGHT, Cloud, Token
from enfilade.games.star_breach.table.orders import Declaration, Given, Order, Pile
from enfilade.games.star_breach.table.roll_call import RollCall
from enfilade.games.star_breach.table.scene import Scene
from enfilade.games.star_breach.table.soldiers import Harm, Soldier
from enfilade.games.star_breach.table.table import Precedent, Table
from enfilade.games.star_breach.table.timing import Phase, Time
from enfilade.games.star_breach.table.warbands import Luck, Objective, Warband, Zone

__all__ = [
    "TOKEN_HEIGHT",
    "Cloud",
    "Declaration",
    "Effect",
    "Given",
    "Harm",
    "Holder",
    "Luck",
    "Objective",
    "Order",
    "Phase",
    "Pile",
    "Precedent",
    "RollCall",
    "Scene",
    "Soldier",
    "Table",
    "Time",
    "Token",
    "Use",
    "Warband",
    "Zone",
]
