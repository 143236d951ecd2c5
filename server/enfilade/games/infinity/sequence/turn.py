"""A Player Turn: the Tactical Phase, the choice of who acts, and the end of the turn."""

from collections.abc import Callable, Iterator
from functools import partial

from enfilade.engine.asking import Ask, Option, Question, barred_option, plain_option
from enfilade.engine.match import Match, Step
from enfilade.engine.state import PieceId
from enfilade.games.infinity.army import OrderMarker
from enfilade.games.infinity.events.turn import (
    CommandLost,
    OrdersCounted,
    TacticalPhaseEnded,
    TurnBegan,
    TurnEnded,
)
from enfilade.games.infinity.sequence.activation import order_options, orders_for
from enfilade.games.infinity.sequence.concealment import outlook
from enfilade.games.infinity.sequence.impetuous import impetuous_options
from enfilade.games.infinity.sequence.lieutenant import (
    lacks_lieutenant,
    own_order,
    replace_lieutenant,
)
from enfilade.games.infinity.sequence.phases import (
    ACTIVATIONS,
    BETWEEN_ORDERS,
    BETWEEN_ORDERS_FOR,
    COUNTING_ORDERS,
    GIVES_ORDERS,
    ORDERS_COUNTED,
    ORDERS_GIVEN,
    TURN_BEGINS,
    TURN_BEGINS_FOR,
    TURN_ENDS,
    TURN_ENDS_FOR,
    Deed,
    Turn,
    in_play,
)
from enfilade.games.infinity.sequence.states import expire, settle
from enfilade.games.infinity.sequence.survivors import survivors
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper


def tactical_phase(match: Match[Table]) -> Step[None]:
    seat = match.table.active_seat
    turn = Turn(match, seat)
    match.emit(TurnBegan(seat))
    yield from TURN_BEGINS([match.table], turn)
    yield from TURN_BEGINS_FOR(in_play(match.table), turn)
    if match.table.armies[seat].retreating or lacks_lieutenant(match.table, seat):
        match.emit(CommandLost(seat))
    settle(match)
    yield from COUNTING_ORDERS([match.table], turn)
    match.emit(OrdersCounted(seat, tuple(_count_orders(match.table, seat))))
    yield from ORDERS_COUNTED([match.table], turn)
    match.emit(TacticalPhaseEnded())


def spend_order(match: Match[Table]) -> Step[None]:
    """Where there are secrets a turn never ends by itself: a hidden trooper may have an Order."""
    seat = match.table.active_seat
    table = outlook(match.table, seat)
    deed: Deed = _end_turn
    army = table.armies[seat]
    if impetuous := list(impetuous_options(table, seat)):
        deed = yield from match.choose(seat, "Impetuous Phase", [*impetuous, *_others(table, seat)])
    elif army.orders or table.scenario.full_rules:
        end = plain_option("End turn", "pass", _end_turn, hint="Orders that are left are lost.")
        options = [*_activations(table, seat), *_others(table, seat), end]
        question = Question("Spend an Order", options, folded=dict(_ready(table, seat)))
        (deed,) = yield from match.ask(Ask(seat, question.label, [question]))
    yield from deed(match) or ()


def _count_orders(table: Table, seat: int) -> Iterator[OrderMarker]:
    for trooper in survivors(table, seat):
        if GIVES_ORDERS([trooper], table, True):
            yield from ORDERS_GIVEN([trooper], table, tuple(_own_orders(table, trooper)))


def _own_orders(table: Table, trooper: Trooper) -> Iterator[OrderMarker]:
    army = table.armies[trooper.seat]
    if trooper.on_table:
        yield own_order(table, trooper)
    elif trooper.able:
        yield OrderMarker("Hidden", trooper.id)
    if trooper.id == army.lieutenant and not army.loss_of_lieutenant:
        yield OrderMarker("Lieutenant", trooper.id)


def _activations(table: Table, seat: int) -> Iterator[Option[Deed]]:
    for trooper in (each for each in table.force(seat) if each.on_table):
        yield from ACTIVATIONS([trooper.profile], (table, trooper))
    for trooper in (t for t in table.force(seat) if t.able or t.presence == "undeployed"):
        markers = orders_for(table, trooper)
        if markers and not trooper.able:
            yield from order_options(table, trooper, markers)
        elif not markers and trooper.able:
            reason = "No Order that this trooper could use is left."
            yield barred_option("No Order", "move", reason, piece=trooper.id)


def _ready(table: Table, seat: int) -> Iterator[tuple[PieceId, Callable[[], list[Option[Deed]]]]]:
    for trooper in table.force(seat):
        if trooper.able and (markers := orders_for(table, trooper)):
            yield trooper.id, partial(order_options, table, trooper, markers)


def _others(table: Table, seat: int) -> list[Option[Deed]]:
    return BETWEEN_ORDERS([table], seat) + BETWEEN_ORDERS_FOR(table.force(seat), table)


def _end_turn(match: Match[Table]) -> Step[None]:
    seat = match.table.active_seat
    army, turn = match.table.armies[seat], Turn(match, seat)
    yield from TURN_ENDS_FOR(in_play(match.table), turn)
    yield from TURN_ENDS([match.table], turn)
    expire(match)
    plays_again = match.table.round != match.table.scenario.rounds
    if army.loss_of_lieutenant and not army.retreating and plays_again:
        yield from replace_lieutenant(match, seat)
    match.emit(TurnEnded(seat))
