"""The Impetuous Phase: it lasts while any trooper that is fit to act holds an Impetuous Order.

To end it is a decision, and a clock shows every decision to the enemy. So it does not wait for an
unseen trooper that is free to stay away: that one keeps its Order until any other kind is spent.
"""

from collections.abc import Sequence
from functools import partial

from enfilade.engine.asking import Option, Question, barred_option, plain_option
from enfilade.engine.match import Match
from enfilade.engine.match_events import Noted
from enfilade.games.infinity.army import OrderMarker, pool_order
from enfilade.games.infinity.events.turn import OrdersRemoved
from enfilade.games.infinity.sequence.activation import order_options
from enfilade.games.infinity.sequence.phases import Deed
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

IMPETUOUS_ORDER = "Impetuous Order"
"""The rule that a trooper has while it spends one."""
_PHASE = "Impetuous Phase"


def impetuous_troopers(table: Table, seat: int) -> list[tuple[Trooper, OrderMarker]]:
    """Those for whom the phase waits."""
    return [(t, marker) for t, marker in _holders(table, seat) if t.tag or marker.compulsory]


def _holders(table: Table, seat: int) -> list[tuple[Trooper, OrderMarker]]:
    held = {marker.holder: marker for marker in table.armies[seat].orders_of("Impetuous")}
    holders = (each for each in table.force(seat) if each.id in held) if held else ()
    return [(t, held[t.id]) for t in holders if t.able or t.presence == "undeployed"]


def impetuous_question(
    table: Table, seat: int, others: Sequence[Option[Deed]]
) -> Question[Deed] | None:
    """Troopers are folded, but for the first that must act: its Move is the default.

    None if the phase waits only for unseen troopers whose Orders allow them nothing.
    """
    waiting = _holders(table, seat)
    folded = {each.id: partial(_options, table, each, marker) for each, marker in waiting}
    for piece in (each.id for each, marker in waiting if marker.compulsory):
        options = folded[piece]()
        if not all(option.barred for option in options):
            del folded[piece]
            return Question(_PHASE, [*options, *others], folded=folded)
    if not any(each.tag for each, _ in waiting):
        return None
    left = table.armies[seat].orders_of("Impetuous")
    deed = partial(_cancel, markers=left, what="the Impetuous Orders that are left")
    hint = "Cancel the Impetuous Orders that are left, at no cost."
    end = plain_option("End the Impetuous Phase", "pass", deed, hint=hint)
    return Question(_PHASE, [end, *others], folded=folded)


def waive_impetuous_orders(match: Match[Table], seat: int) -> None:
    markers = tuple(marker for _, marker in impetuous_troopers(match.table, seat))
    match.emit(OrdersRemoved(seat, markers))


def _options(table: Table, trooper: Trooper, marker: OrderMarker) -> list[Option[Deed]]:
    """An Order that allows its trooper nothing is not compulsory."""
    rushing = table.granting(trooper.id, IMPETUOUS_ORDER)
    options = order_options(rushing, rushing[trooper.id], [marker])
    # The default is the first, and a Move needs no choice to be legal.
    options.sort(key=lambda option: option.id != "Move")
    if marker.compulsory and not all(option.barred for option in options):
        options.append(_restraint(table, trooper, marker))
    reason = "This Order allows it nothing."
    return options or [barred_option(IMPETUOUS_ORDER, "move", reason, piece=trooper.id)]


def _restraint(table: Table, trooper: Trooper, marker: OrderMarker) -> Option[Deed]:
    price = pool_order(trooper.group)
    name = trooper.name if trooper.on_table else "a trooper that is not on the table"
    what = f"the Impetuous Order of {name}, for a Regular Order"
    deed = partial(_cancel, markers=(marker, price), what=what)
    hint = "This costs a Regular Order from its Combat Group's Order Pool."
    option = plain_option("Cancel its Impetuous Order", "defend", deed, piece=trooper.id, hint=hint)
    if price in table.armies[trooper.seat].orders:
        return option
    return option.changed(barred="Its Order Pool has no Regular Order to pay with.")


def _cancel(match: Match[Table], markers: Sequence[OrderMarker], what: str) -> None:
    seat = match.table.active_seat
    match.emit(OrdersRemoved(seat, tuple(markers)))
    match.emit(Noted(f"{match.player(seat)} cancels {what}.", seat))
