"""A Player Turn: the Order count, the choice of who acts, and the end of the turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from enfilade.engine.asking import Option, barred_option, plain_option
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Alternative, Choice, Values
from enfilade.games.infinity.army import OrderKind, OrderMarker
from enfilade.games.infinity.events.turn import (
    LieutenantDisclosed,
    OrderSpent,
    TurnBegan,
    TurnEnded,
)
from enfilade.games.infinity.sequence.concealment import leave_hiding, outlook
from enfilade.games.infinity.sequence.declarations import Declaration, Order
from enfilade.games.infinity.sequence.lieutenant import lacks_lieutenant, replace_lieutenant
from enfilade.games.infinity.sequence.offers import skill_options
from enfilade.games.infinity.sequence.order import carry_out
from enfilade.games.infinity.sequence.phases import (
    TURN_BEGINS,
    TURN_BEGINS_FOR,
    TURN_ENDS,
    TURN_ENDS_FOR,
    Turn,
    in_play,
)
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.prompts import Preview

SPENT_FIRST: dict[OrderKind, str] = {
    "Hidden": "The Order that only this hidden trooper may use.",
    "Irregular": "Only this trooper may use it.",
    "Regular": "From the Order Pool.",
    "Lieutenant": "Spending it tells the enemy who your Lieutenant is.",
}
"""Each kind of Order with its hint, in the order of preference."""


@dataclass(frozen=True, slots=True)
class Activation:
    marker: OrderMarker
    first: Declaration


def tactical_phase(match: Match[Table]) -> Step[None]:
    turn = Turn(match, match.table.active_seat)
    yield from TURN_BEGINS([match.table], turn)
    yield from TURN_BEGINS_FOR(in_play(match.table), turn)
    table, seat = match.table, turn.seat
    leaderless = lacks_lieutenant(table, seat)
    orders = [_order_from(trooper, leaderless) for trooper in table.force(seat) if trooper.able]
    if (lieutenant := table.armies[seat].lieutenant) and not leaderless:
        orders.append(OrderMarker("Lieutenant", lieutenant))
    match.emit(TurnBegan(seat, tuple(orders), leaderless))


def spend_order(match: Match[Table]) -> Step[None]:
    """Where there are secrets a turn never ends by itself: a hidden trooper may have an Order."""
    table, seat = match.table, match.table.active_seat
    army, activation = table.armies[seat], None
    if army.orders or table.scenario.full_rules:
        options = list(_activations(outlook(table, seat), seat))
        activation = yield from match.choose(seat, "Spend an Order", options)
    if activation is None:
        if army.loss_of_lieutenant:
            yield from replace_lieutenant(match, seat)
        yield from TURN_ENDS_FOR(in_play(match.table), Turn(match, seat))
        yield from TURN_ENDS([match.table], Turn(match, seat))
        match.emit(TurnEnded(seat))
        return
    piece = activation.first.piece
    leave_hiding(match, table[piece])
    match.emit(OrderSpent(piece, activation.marker))
    if activation.marker.kind == "Lieutenant" and not army.lieutenant_known:
        match.emit(LieutenantDisclosed(piece))
    yield from carry_out(match, [activation.first])


def _order_from(trooper: Trooper, leaderless: bool) -> OrderMarker:
    if trooper.presence == "hidden":
        return OrderMarker("Hidden", trooper.id)
    if leaderless or trooper.profile.training == "Irregular":
        return OrderMarker("Irregular", trooper.id)
    return OrderMarker("Regular")


def _activations(table: Table, seat: int) -> Iterator[Option[Activation | None]]:
    for trooper in (each for each in table.force(seat) if each.able):
        if markers := _orders_for(table, trooper):
            scene = Scene(table, Order(seat, (trooper.id,)))
            yield from (_paid_with(markers, option) for option in skill_options(scene, trooper))
        else:
            reason = "No Order that this trooper could use is left."
            yield barred_option("Activate", "move", reason, piece=trooper.id)
    yield plain_option("End turn", "pass", None, hint="Orders that are left are lost.")


def _orders_for(table: Table, trooper: Trooper) -> list[OrderMarker]:
    holders = (trooper.id, None) if trooper.on_table else (trooper.id,)
    usable = {
        each.kind: each for each in table.armies[trooper.seat].orders if each.holder in holders
    }
    return [usable[kind] for kind in SPENT_FIRST if kind in usable]


def _paid_with(markers: Sequence[OrderMarker], option: Option[Declaration]) -> Option[Activation]:
    """The first Skill's option, with a choice of Order if there is one to make."""
    alternatives = [Alternative(each, each.kind, SPENT_FIRST[each.kind]) for each in markers]
    payment = Choice("order", "Order to spend", alternatives)
    choosing = len(markers) > 1

    def declare(values: Values) -> Activation:
        return Activation(values[payment] if choosing else markers[0], option.declare(values))

    def preview(activation: Activation) -> Preview:
        shown = option.preview(activation.first) if option.preview else Preview()
        if activation.marker.kind != "Lieutenant":
            return shown
        return shown.model_copy(update={"notes": (*shown.notes, SPENT_FIRST["Lieutenant"])})

    parameters = [*option.parameters, payment] if choosing else option.parameters
    paid = Option(option.id, option.label, option.intent, declare, parameters, option.piece)
    return replace(paid, hint=option.hint, barred=option.barred, preview=preview)
