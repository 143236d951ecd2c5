"""A Player Turn: the Tactical Phase, the choice of who acts, and the end of the turn."""

from collections.abc import Iterator
from functools import partial

from enfilade.engine.asking import Ask, Option, Question, barred_option, plain_option
from enfilade.engine.match import Match, Step
from enfilade.games.infinity.army import OrderMarker
from enfilade.games.infinity.events.turn import (
    CommandLost,
    OrdersCounted,
    TacticalPhaseEnded,
    TurnBegan,
    TurnEnded,
)
from enfilade.games.infinity.sequence.activation import likely_options, order_options, usable_orders
from enfilade.games.infinity.sequence.concealment import outlook
from enfilade.games.infinity.sequence.impetuous import (
    impetuous_question,
    impetuous_troopers,
    waive_impetuous_orders,
)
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

_NO_ORDER = "No Order that it could use is left."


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
    if impetuous_troopers(table, seat):
        question = impetuous_question(table, seat, _others(table, seat))
        if not question:
            return waive_impetuous_orders(match, seat)
    elif table.armies[seat].orders or table.scenario.full_rules:
        question = _who_acts(table, seat)
    else:
        return (yield from _end_turn(match))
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


def _who_acts(table: Table, seat: int) -> Question[Deed]:
    """Once nobody has an Order left, nobody is listed to say so."""
    options: list[Option[Deed]] = []
    folded, orderless = {}, list[Option[Deed]]()
    for trooper in table.force(seat):
        if trooper.on_table:
            options += ACTIVATIONS([trooper.profile], (table, trooper))
        if not (trooper.able or trooper.presence == "undeployed"):
            continue
        if any(usable_orders(table, trooper)):
            folded[trooper.id] = partial(order_options, table, trooper)
        elif trooper.able:
            orderless.append(barred_option("No Order", "move", _NO_ORDER, piece=trooper.id))
    options += [*(orderless if folded else ()), *_others(table, seat)]
    end = plain_option("End turn", "pass", _end_turn, hint="Orders that are left are lost.")
    shortlist = partial(likely_options, table)
    return Question("Spend an Order", [*options, end], folded=folded, shortlist=shortlist)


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
