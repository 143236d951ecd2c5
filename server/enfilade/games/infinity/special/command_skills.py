"""The skills of officers: Advanced Command, Strategos and Executive Order."""

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade.engine.events import TableEvent
from enfilade.engine.match import Match
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.army import OrderMarker, pool_order
from enfilade.games.infinity.events.turn import LieutenantNamed, OrderTransformed
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.deployment import PLACED, RESERVES
from enfilade.games.infinity.sequence.muster import ENLISTED
from enfilade.games.infinity.sequence.order import ORDER_ENDS_FOR
from enfilade.games.infinity.sequence.phases import ORDERS_GIVEN
from enfilade.games.infinity.sequence.states import use_up
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.view import WITHHELD
from enfilade_protocol.narration import Narration, Remark

ADVANCED_COMMAND = RULES.skill("Advanced Command", "Its army has one more Command Token.")
STRATEGOS_1 = RULES.skill(
    "Strategos L1", "As Lieutenant, it adds its Special Lieutenant Order to its Order Pool."
)
STRATEGOS_2 = RULES.skill(
    "Strategos L2",
    "As Lieutenant, it keeps one more trooper back to deploy.",
    grants=(STRATEGOS_1,),
)
STRATEGOS_3 = RULES.skill(
    "Strategos L3", "As Lieutenant, it has the enemy keep one fewer back.", grants=(STRATEGOS_2,)
)
EXECUTIVE_ORDER = RULES.skill(
    "Executive Order", "Becomes the Lieutenant, in secret, when it is first on the table."
)


@dataclass(frozen=True, slots=True)
class TokenGained(TableEvent[Table]):
    seat: int

    def apply(self, table: Table) -> Table:
        army = table.armies[self.seat]
        return table.with_army(
            self.seat, command_tokens=army.command_tokens + 1, extra_tokens=army.extra_tokens + 1
        )

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        text = f"{viewer.player(self.seat)} has an extra Command Token."
        return Remark(text=text, seat=self.seat)


@ADVANCED_COMMAND.on(ENLISTED)
def _extra_token(bearer: Trooper, match: Match[Table]) -> None:
    match.emit(TokenGained(bearer.seat))


@STRATEGOS_1.on(ORDERS_GIVEN)
def _share_its_order(
    bearer: Trooper, table: Table, orders: tuple[OrderMarker, ...]
) -> tuple[OrderMarker, ...]:
    return tuple(pool_order(bearer.group) if each.kind == "Lieutenant" else each for each in orders)


@STRATEGOS_2.on(RESERVES)
def _keep_more_back(bearer: Trooper, seat: int, count: int) -> int:
    return count + (seat == bearer.seat)


@STRATEGOS_3.on(RESERVES)
def _force_the_enemy_s_hand(bearer: Trooper, seat: int, count: int) -> int:
    return count - (seat != bearer.seat)


@EXECUTIVE_ORDER.on(PLACED)
@EXECUTIVE_ORDER.on(ORDER_ENDS_FOR)
def _take_command(bearer: Trooper, match: Match[Table]) -> None:
    """A hidden trooper waits until it has appeared. An unspent Lieutenant Order changes hands."""
    if not bearer.on_table or EXECUTIVE_ORDER.name in bearer.uses:
        return
    use_up(match, bearer.id, EXECUTIVE_ORDER.name)
    army = match.table.armies[bearer.seat]
    if not army.loss_of_lieutenant:
        match.emit(LieutenantNamed(bearer.seat, bearer.id, unnoticed=True))
        for order in army.orders_of("Lieutenant"):
            match.emit(OrderTransformed(bearer.seat, order, order.changed(holder=bearer.id)))


@EXECUTIVE_ORDER.on(WITHHELD)
def _keep_it_quiet(profile: Profile, _: None) -> Iterator[str]:
    yield EXECUTIVE_ORDER.name
