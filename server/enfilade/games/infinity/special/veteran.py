"""Veteran, and Morat."""

from collections.abc import Iterator

from enfilade.games.infinity.army import OrderMarker, pool_order
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.lieutenant import training
from enfilade.games.infinity.sequence.phases import ORDERS_GIVEN
from enfilade.games.infinity.sequence.states import LAPSES
from enfilade.games.infinity.special.isolated import ISOLATED
from enfilade.games.infinity.special.religious_troop import RELIGIOUS_TROOP
from enfilade.games.infinity.special.sixth_sense import SIXTH_SENSE_2
from enfilade.games.infinity.special.valor import NO_WOUND_INCAPACITATION
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

VETERAN_1 = RULES.skill(
    "Veteran L1", "Stays Regular in Loss of Lieutenant, and ignores Retreat! and Isolated."
)
VETERAN_2 = RULES.skill(
    "Veteran L2",
    "Adds Sixth Sense L2 and No Wound Incapacitation.",
    grants=(VETERAN_1, SIXTH_SENSE_2, NO_WOUND_INCAPACITATION),
)
MORAT = RULES.skill(
    "Morat", "A Veteran, and a Religious Troop.", grants=(VETERAN_1, RELIGIOUS_TROOP)
)


@VETERAN_1.on(ORDERS_GIVEN)
def _keep_discipline(
    bearer: Trooper, table: Table, orders: tuple[OrderMarker, ...]
) -> tuple[OrderMarker, ...]:
    if training(table, bearer) == "Irregular":
        return orders
    return tuple(pool_order(bearer.group) if each.kind == "Irregular" else each for each in orders)


@VETERAN_1.on(LAPSES)
def _carry_on(bearer: Trooper, table: Table) -> Iterator[str]:
    yield ISOLATED.name
