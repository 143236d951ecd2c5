"""The Impetuous Phase: it lasts while any trooper that is fit to act holds an Impetuous Order."""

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
    held = {marker.holder: marker for marker in table.armies[seat].orders_of("Impetuous")}
    holders = (each for each in table.force(seat) if each.id in held) if held else ()
    return [(t, held[t.id]) for t in holders if t.able or t.presence == "undeployed"]


def impetuous_question(table: Table, seat: int, others: Sequence[Option[Deed]]) -> Question[Deed]:
    """Troopers are folded, but for the first that must act: its Move is the default."""
    waiting = impetuous_troopers(table, seat)
    folded = {each.id: partial(_options, table, each, marker) for each, marker in waiting}
    for piece in (each.id for each, marker in waiting if marker.compulsory):
        options = folded[piece]()
        if not all(option.barred for option in options):
            del folded[piece]
            return Question(_PHASE, [*options, *others], folded=folded)
    left = table.armies[seat].orders_of("Impetuous")
    deed = partial(_cancel, markers=left, what="the Impetuous Orders that are left")
    hint = "Cancel the Impetuous Orders that are left, at no cost."
    end = plain_option("End the Impetuous Phase", "pass", deed, hint=hint)
    return Question(_PHASE, [end, *others], folded=folded)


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
    """The enemy hears nothing if all the Orders were of troopers that it has not seen."""
    table, seat = match.table, match.table.active_seat
    in_view = any(not each.holder or table[each.holder].tag for each in markers)
    text = f"{match.player(seat)} cancels {what}."
    match.emit(OrdersRemoved(seat, tuple(markers)))
    match.emit(Noted(text, seat, only_to=None if in_view else seat))
