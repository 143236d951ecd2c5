"""Going Down: by choice, to lie in Ambush, under fire, or by force."""

from functools import partial

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.hooks import Adjust, Gather
from enfilade.engine.match import Step
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.soldiers import Did, OrderGiven, PostureChanged
from enfilade.games.star_breach.rulebook import Battle, in_force
from enfilade.games.star_breach.sequence.acts import Act, Deed, allowed
from enfilade.games.star_breach.sequence.offers import Offer, offer
from enfilade.games.star_breach.table import Order, Soldier, Table

WHILE_DOWN: Gather[Soldier, Table, Option[Deed]] = Gather()
"""What the bearer may do as it goes Down by choice. Asked again after each one that it takes."""

CAN_BE_PINNED: Adjust[Soldier, Table, bool] = Adjust()
"""Whether a hit from area fire forces the bearer Down."""


def down_option(soldier: Soldier) -> Option[Act]:
    act = Act(soldier.id, Order.DOWN, partial(_go_down, soldier.id))
    hint = "Keep waiting in Ambush." if soldier.ambush else "Take cover until the turn ends."
    return plain_option(Order.DOWN, "defend", act, piece=soldier.id, hint=hint)


def ambush_option(soldier: Soldier) -> Option[Act]:
    act = Act(soldier.id, Order.AMBUSH, partial(_lie_in_wait, soldier.id))
    hint = "Go Down, and interrupt one enemy move in sight, this turn or the next."
    return plain_option(Order.AMBUSH, "defend", act, piece=soldier.id, hint=hint)


def hit_the_dirt(match: Battle, piece: PieceId, text: str) -> None:
    """A Down order that takes a die from the bag and allows no relic."""
    posture = PostureChanged(piece, down=True, ambush=match.table[piece].ambush)
    match.emit(OrderGiven(piece, Order.DOWN), posture, Did(piece, text))


def can_go_down(table: Table, soldier: Soldier) -> bool:
    """Whether it could take a Down order out of sequence."""
    return soldier.unspent > 0 and allowed(table, soldier, Order.DOWN)


def can_be_pinned(table: Table, soldier: Soldier) -> bool:
    return can_go_down(table, soldier) and CAN_BE_PINNED(in_force(table, soldier), table, True)


def pin(match: Battle, piece: PieceId) -> None:
    if can_be_pinned(match.table, match.table[piece]):
        hit_the_dirt(match, piece, "is forced Down, and loses its order.")


def _go_down(piece: PieceId, match: Battle) -> Step[None]:
    posture = PostureChanged(piece, down=True, ambush=match.table[piece].ambush)
    match.emit(posture, Did(piece, "goes Down."))
    yield from _use_the_pause(match, piece)


def _lie_in_wait(piece: PieceId, match: Battle) -> Step[None]:
    posture = PostureChanged(piece, down=True, ambush=match.table.turn + 1)
    match.emit(posture, Did(piece, "lies in Ambush."))
    yield from _use_the_pause(match, piece)


def _use_the_pause(match: Battle, piece: PieceId) -> Step[None]:
    while (soldier := match.table[piece]).place:
        options = WHILE_DOWN(in_force(match.table, soldier), match.table)
        offers = [Offer(soldier.seat, f"{soldier.name} is Down", options, piece)]
        taken = yield from offer(match, "Use a relic", offers, reaction=False)
        if not taken:
            return
        yield from taken[0](match) or ()
