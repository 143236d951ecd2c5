"""Giving an order or a special action: the choices, and one step for each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from enfilade.engine.asking import Ask, Option, Question, plain_option
from enfilade.engine.hooks import Gather
from enfilade.engine.match import Step
from enfilade.engine.parameters import slug
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.battle import QueueSet
from enfilade.games.star_breach.events.soldiers import Did
from enfilade.games.star_breach.rulebook import Battle, in_force
from enfilade.games.star_breach.sequence.acts import (
    TAXING,
    Act,
    Deed,
    Payment,
    Proposal,
    carry_out,
    forfeits_action,
    ready_soldiers,
    unless_barred,
)
from enfilade.games.star_breach.sequence.aiming import Aiming, attack_options
from enfilade.games.star_breach.sequence.declarations import remembered
from enfilade.games.star_breach.sequence.down import ambush_option, down_option
from enfilade.games.star_breach.sequence.manoeuvres import assault_option, move_option, shot_options
from enfilade.games.star_breach.sequence.mending import mend_option
from enfilade.games.star_breach.table import Order, Soldier, Table
from enfilade_protocol.prompts import Odds, Preview

_FOLDED = Order.FIRE, Order.COVER_FIRE, Order.ADVANCE, Order.RUN, Order.ASSAULT, Order.MEND
ORDERS = Order.DOWN, *_FOLDED
ACTIONS = Order.FOCUS_FIRE, Order.ASSAULT, Order.AMBUSH, Order.MEND

OTHER_WAYS: Gather[Soldier, Proposal, Option[Act]] = Gather()
"""More ways for the bearer to take an order or action."""

PREPARATIONS: Gather[Soldier, Table, Option[Deed]] = Gather()
"""What the bearer may do on being handed a die, before its order is chosen."""

OTHER_USES: Gather[Soldier, Table, Option[Deed]] = Gather()
"""What the bearer may do with a drawn die instead of one plain order. The deed must spend it."""


def options_for(table: Table, soldier: Soldier, orders: Iterable[Order]) -> list[Option[Act]]:
    return list(_each_option(table, soldier, orders))


def open_options(table: Table, soldier: Soldier, orders: Iterable[Order]) -> list[Option[Act]]:
    """The options for these orders, of which at least one can be taken."""
    options = options_for(table, soldier, orders)
    return [*options, _idle_option(soldier)] if all(each.barred for each in options) else options


def play_die(match: Battle) -> Step[None]:
    """The owner of the first die in hand gives it to one of its soldiers."""
    table, seat = match.table, match.table.hand[0]
    yield from give_order(match, ready_soldiers(table, seat), open_handed=True)


def give_order(
    match: Battle, soldiers: Sequence[Soldier], *, open_handed: bool = False
) -> Step[None]:
    """One of these soldiers takes a die from the hand. `open_handed` allows its other uses.

    Going Down is listed at once, so that there is a default. The other orders are folded.
    """
    table = match.table
    options: list[Option[Act | Deed]] = []
    folded: dict[PieceId, Callable[[], Sequence[Option[Act]]]] = {}
    for soldier in soldiers:
        if soldier.place:
            listed = options_for(table, soldier, [Order.DOWN])
            if all(each.barred for each in listed):
                listed = open_options(table, soldier, ORDERS)
            else:
                folded[soldier.id] = partial(options_for, table, soldier, _FOLDED)
            options += listed
        bearer = in_force(table, soldier)
        options += [_then_order(each, soldier, open_handed) for each in PREPARATIONS(bearer, table)]
        options += OTHER_USES(bearer, table) if open_handed else []
    title = f"Give an order to {soldiers[0].name}" if len(soldiers) == 1 else "Give an order"
    question = Question(title, options, folded=folded, shortlist=partial(_named, table, _FOLDED))
    (choice,) = yield from match.ask(Ask(soldiers[0].seat, title, [question]))
    if isinstance(choice, Act):
        yield from carry_out(match, choice, Payment.HAND)
    else:
        yield from choice(match) or ()


def take_special_action(match: Battle) -> Step[None]:
    """The next seat in the queue acts and goes to the back, or passes and leaves it."""
    table = match.table
    seat, *rest = table.queue
    ready = ready_soldiers(table, seat)
    act: Act | None = None
    if any(_can_act(table, soldier) for soldier in ready):
        passing = plain_option("Pass", "pass", None, hint="No more actions this turn.")
        folded = {each.id: partial(options_for, table, each, ACTIONS) for each in ready}
        question: Question[Act | None] = Question(
            "Take a special action",
            [passing],
            folded=folded,
            shortlist=partial(_named, table, ACTIONS),
        )
        (act,) = yield from match.ask(Ask(seat, question.label, [question]))
    if act:
        yield from carry_out(match, act, Payment.EXTRA)
    match.emit(QueueSet((*rest, seat) if act else tuple(rest)))


def _each_option(table: Table, soldier: Soldier, orders: Iterable[Order]) -> Iterator[Option[Act]]:
    for order in orders:
        for option in unless_barred(table, soldier, order, _ways(table, soldier, order)):
            yield remembered(_priced(table, soldier, option) if order in TAXING else option)


def _named(
    table: Table, orders: Sequence[Order], piece: PieceId, wanted: str
) -> Iterator[Option[Act]]:
    """Most ids start with their order. Casts stand in for a shot, whose order is listed first."""
    named = [order for order in orders if wanted.startswith(slug(order))]
    return _each_option(table, table[piece], named or orders[:1])


def _can_act(table: Table, soldier: Soldier) -> bool:
    """An Ambush is tried first, since it is seldom barred and takes the least working out."""
    return any(not each.barred for each in _each_option(table, soldier, (Order.AMBUSH, *ACTIONS)))


def _ways(table: Table, soldier: Soldier, order: Order) -> Iterator[Option[Act]]:
    match order:
        case Order.DOWN:
            yield down_option(soldier)
        case Order.AMBUSH:
            yield ambush_option(soldier)
        case Order.MEND:
            yield mend_option(table, soldier)
        case Order.ADVANCE | Order.RUN:
            yield move_option(table, soldier, order)
        case Order.ASSAULT:
            yield assault_option(table, soldier)
        case Order.FIRE | Order.FOCUS_FIRE:
            yield from shot_options(table, soldier, order)
        case Order.COVER_FIRE:
            yield from attack_options(Aiming(table, soldier, order))
    yield from OTHER_WAYS(in_force(table, soldier), Proposal(table, order))


def _priced(table: Table, soldier: Soldier, option: Option[Act]) -> Option[Act]:
    """With a preview that warns if the special action would be lost."""

    def preview(act: Act) -> Preview:
        shown = option.preview(act) if option.preview else Preview()
        if not forfeits_action(table, soldier, act.order):
            return shown
        label = f"{soldier.name} loses its special action"
        price = Odds(label=label, chance=1, wanted=False, piece=soldier.id, stake="action")
        return shown.changed(odds=(*shown.odds, price))

    return option if option.barred else option.changed(preview=preview)


def _idle_option(soldier: Soldier) -> Option[Act]:
    """A die that no order can use is spent on one that does nothing."""
    order = next(o for o in (Order.FIRE, Order.COVER_FIRE, Order.MEND) if o not in soldier.orders)
    act = Act(soldier.id, order, lambda match: match.emit(Did(soldier.id, "stands idle.")))
    return plain_option("Stand idle", "pass", act, piece=soldier.id, hint="No order is possible.")


def _then_order(option: Option[Deed], soldier: Soldier, open_handed: bool) -> Option[Deed]:
    def prepare(deed: Deed, match: Battle) -> Step[None]:
        yield from deed(match) or ()
        if match.table[soldier.id].place:
            yield from give_order(match, [match.table[soldier.id]], open_handed=open_handed)

    return option.changed(declare=lambda values: partial(prepare, option.declare(values)))
