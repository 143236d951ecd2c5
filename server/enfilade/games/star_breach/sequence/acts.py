"""What every order and special action goes through, whoever gives it and why."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from enfilade.engine.asking import Option, barred_option
from enfilade.engine.hooks import Adjust, Gather, Trigger
from enfilade.engine.match import Step
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.star_breach.events.battle import HandSet, Spotlit
from enfilade.games.star_breach.events.soldiers import ActionTaken, OrderGiven, PostureChanged
from enfilade.games.star_breach.rulebook import (
    Announce,
    Battle,
    Canvass,
    in_force,
    warband_in_force,
)
from enfilade.games.star_breach.table import Declaration, Order, Phase, Soldier, Table, Warband
from enfilade_protocol.prompts import Intent

ACTORS = 3

INTENTS: dict[Order, Intent] = {
    Order.DOWN: "defend",
    Order.AMBUSH: "defend",
    Order.MEND: "support",
    Order.ADVANCE: "move",
    Order.RUN: "move",
}
TAXING = (Order.COVER_FIRE, Order.RUN, Order.ASSAULT)
"""The orders that leave no time for a special action."""

Deed = Callable[[Battle], Step[None] | None]
"""Something that has been decided, and has only to be done."""


class Act(Frozen, frozen=True):
    """An order or action as declared. `against` is the assailant, if it answers an Assault."""

    soldier: PieceId
    order: Order
    perform: Deed
    against: PieceId | None = None
    declaration: Declaration | None = None


class Payment(Enum):
    HAND = auto()
    """The die that was drawn."""
    EXTRA = auto()
    """A die from the bag in the order phase, and a special action after it."""
    FREE = auto()


class Execution(NamedTuple):
    match: Battle
    act: Act
    payment: Payment


class Proposal(NamedTuple):
    table: Table
    order: Order


ORDER_BARS: Gather[Soldier, Proposal, str] = Gather()
"""Why the bearer may not take an order or action."""

INSTEAD_OF_A_SHOT: Gather[Soldier, Proposal, Option[Act]] = Gather()
"""What the bearer may do in place of the shot of a Fire order, an Advance or Focus Fire."""

DECLARED: Canvass[Battle, Act | None] = Canvass()
"""Every warband hears an act before it is paid for. Another may take its place, or none."""

ORDER_AWAITED: Announce[Execution] = Announce()
"""Every warband hears that an order or action stands, and is about to be paid for."""

BEFORE_ORDER: Trigger[Soldier, Execution] = Trigger()
"""The bearer has been given an order or action, and has yet to perform it."""

AFTER_ORDER: Trigger[Soldier, Execution] = Trigger()
"""The bearer has performed an order or action, and is still on the table."""

ORDER_WATCHED: Announce[Execution] = Announce()
"""Every warband hears that an order or action is over, with all that followed from it."""

MAY_ACT: Adjust[Soldier, Table, bool] = Adjust()
"""Whether the bearer is of a kind that takes special actions."""

TOO_BUSY: Adjust[Soldier, Table, bool] = Adjust()
"""Whether this turn's order has cost the bearer its special action."""

MOST_ACTORS: Adjust[Warband, Table, int] = Adjust()


def confirm(match: Battle, act: Act) -> Step[Act | None]:
    """The act as it stands once those whom it threatens have had their say."""
    return DECLARED(match.table, match, act)


def carry_out(match: Battle, act: Act, payment: Payment) -> Step[None]:
    if confirmed := (yield from confirm(match, act)):
        yield from execute(match, confirmed, payment)


def execute(match: Battle, act: Act, payment: Payment) -> Step[None]:
    """Pays for a confirmed act, and performs it."""
    execution = Execution(match, act, payment)
    yield from ORDER_AWAITED(match.table, execution)
    earlier = Spotlit(match.table.acting, match.table.marks)
    match.emit(Spotlit(act.soldier, earlier.marks))
    if payment is Payment.HAND:
        hand = list(match.table.hand)
        hand.remove(match.table[act.soldier].seat)
        match.emit(HandSet(tuple(hand)))
    (rise_for if payment is Payment.FREE else spend)(match, act.soldier, act.order)
    yield from BEFORE_ORDER(in_force(match.table, match.table[act.soldier]), execution)
    if match.table[act.soldier].place:
        yield from act.perform(match) or ()
    match.emit(earlier)
    if (soldier := match.table[act.soldier]).place:
        yield from AFTER_ORDER(in_force(match.table, soldier), execution)
    yield from ORDER_WATCHED(match.table, execution)


def spend(match: Battle, piece: PieceId, order: Order) -> None:
    """The soldier uses up an order die or, in the special phase, its action."""
    paid = ActionTaken if match.table.phase is Phase.SPECIAL else OrderGiven
    match.emit(paid(piece, order))
    rise_for(match, piece, order)


def rise_for(match: Battle, piece: PieceId, order: Order) -> None:
    """A soldier that is Down gets up to act, unless it only mends as its special action."""
    mends = order is Order.MEND and match.table.phase is Phase.SPECIAL
    if match.table[piece].down and order not in (Order.DOWN, Order.AMBUSH) and not mends:
        match.emit(PostureChanged(piece, down=False))


def allowed(table: Table, soldier: Soldier, order: Order) -> bool:
    return not ORDER_BARS(in_force(table, soldier), Proposal(table, order))


def unless_barred(
    table: Table, soldier: Soldier, order: Order, options: Iterator[Option[Act]]
) -> Iterable[Option[Act]]:
    """The options for an order, or one that says why a rule forbids it."""
    bars = ORDER_BARS(in_force(table, soldier), Proposal(table, order))
    return [barred(soldier, order, bars[0])] if bars else options


def barred(soldier: Soldier, order: Order, reason: str) -> Option[Act]:
    return barred_option(order, INTENTS.get(order, "attack"), reason, piece=soldier.id)


def actions_left(table: Table, seat: int) -> int:
    most = MOST_ACTORS(warband_in_force(table, seat), table, ACTORS)
    return most - sum(soldier.acted for soldier in table.roster(seat))


def takes_actions(table: Table, soldier: Soldier) -> bool:
    return MAY_ACT(in_force(table, soldier), table, soldier.profile.role != "soldier")


def forfeits_action(table: Table, soldier: Soldier, order: Order) -> bool:
    """Whether the order would cost the soldier a special action that it could still take."""
    return (
        table.phase is Phase.ORDERS
        and takes_actions(table, soldier)
        and not _too_busy(table, soldier, soldier.orders)
        and _too_busy(table, soldier, (order,))
    )


def _too_busy(table: Table, soldier: Soldier, orders: Iterable[Order]) -> bool:
    return TOO_BUSY(in_force(table, soldier), table, any(order in TAXING for order in orders))


def ready_soldiers(table: Table, seat: int) -> list[Soldier]:
    """Those that can still pay for an order or, in the special phase, for an action."""
    if table.phase is not Phase.SPECIAL:
        return [each for each in table.roster(seat) if each.unspent > 0]
    if seat not in table.queue:
        return []
    ready = [each for each in table.roster(seat) if _has_an_action(table, each)]
    return ready if ready and actions_left(table, seat) > 0 else []


def is_ready(table: Table, soldier: Soldier) -> bool:
    return any(each.id == soldier.id for each in ready_soldiers(table, soldier.seat))


def _has_an_action(table: Table, soldier: Soldier) -> bool:
    if soldier.acted or not soldier.place:
        return False
    return takes_actions(table, soldier) and not _too_busy(table, soldier, soldier.orders)
