"""The Isolated state."""

from collections.abc import Iterator

from enfilade.games.infinity.army import OrderMarker
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.phases import ORDERS_GIVEN
from enfilade.games.infinity.sequence.survivors import CUT_OFF
from enfilade.games.infinity.special.ammunition import COMMS_EQUIPMENT
from enfilade.games.infinity.special.incapacity import switches_off
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

ISOLATED = RULES.define(
    "Isolated", "Is Irregular, cannot draw on its Order Pool, and gives no command as Lieutenant."
)
switches_off(ISOLATED, COMMS_EQUIPMENT)


@ISOLATED.on(CUT_OFF)
def _out_of_contact(bearer: Trooper, _: None) -> Iterator[str]:
    yield ISOLATED.name


@ISOLATED.on(ORDERS_GIVEN)
def _keep_its_order(
    bearer: Trooper, table: Table, orders: tuple[OrderMarker, ...]
) -> tuple[OrderMarker, ...]:
    own = OrderMarker("Irregular", bearer.id)
    return tuple(own if order.kind == "Regular" else order for order in orders)
