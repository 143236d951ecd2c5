"""The Order Expenditure Sequence, from the first Skill to the Conclusion."""

from collections.abc import Callable, Sequence

from enfilade.engine.asking import Ask, Question
from enfilade.engine.hooks import Gather, Trigger
from enfilade.engine.match import Match, Step
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.infinity.events.order import Declared, OrderEnded
from enfilade.games.infinity.sequence.casualties import count_casualties
from enfilade.games.infinity.sequence.concealment import gives_away, leave_hiding, outlook, reveal
from enfilade.games.infinity.sequence.declarations import Declaration, Order
from enfilade.games.infinity.sequence.offers import skill_options
from enfilade.games.infinity.sequence.reactions import (
    WEAPON_HEARD,
    aro_window,
    is_waited_for,
    weapons_used,
)
from enfilade.games.infinity.sequence.resolution import resolve
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import cancel, settle
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper

SecondSkills = Callable[[Match[Table], Order], Step[list[Declaration]]]


class Provocation(Frozen, frozen=True):
    scene: Scene
    declaration: Declaration


SET_OFF: Gather[Trooper, Provocation, Declaration] = Gather()
"""What a piece that has declared nothing does by itself, at once, when an enemy declares."""

GIVES_UP: Gather[Trooper, Declaration, str] = Gather()
"""The states that a trooper leaves by declaring this."""

ORDER_ENDS_FOR: Trigger[Trooper, Match[Table]] = Trigger()
"""The last moment of an Order, for every piece on the table."""


def carry_out(
    match: Match[Table],
    first: Sequence[Declaration],
    *,
    spearhead: PieceId | None = None,
    second: SecondSkills | None = None,
    entrance: Callable[[Match[Table], Order], Step[None]] | None = None,
) -> Step[None]:
    """An Order that has been paid for, given the first Skill of each trooper that it activates.

    `second` asks for the second Skills, in an Order that does not leave them free. `entrance`
    is what happens once the first are declared, before anything on the table can answer them.
    """
    order = Order(match.table.active_seat, tuple(each.piece for each in first), spearhead=spearhead)
    order = _announce(match, order, first)
    if entrance:
        yield from entrance(match, order)
    order = _provoke(match, order, first)
    if not all(each.unnoticed for each in first):
        order = yield from _aros(match, order)
    seconds = yield from (second or _second_skills)(match, order)
    may_give_aros = is_waited_for(order) or any(_changes_anything(match.table, s) for s in seconds)
    terrain = match.table.terrain
    order = declare(match, order, seconds)
    if may_give_aros or match.table.terrain is not terrain:
        order = yield from _aros(match, order)
    yield from resolve(match, order)
    yield from _postponed_aros(match, order)
    yield from ORDER_ENDS_FOR(match.table.standing, match)
    yield from count_casualties(match)
    settle(match)
    match.emit(OrderEnded())


def declare(match: Match[Table], order: Order, declarations: Sequence[Declaration]) -> Order:
    return _provoke(match, _announce(match, order, declarations), declarations)


def _announce(match: Match[Table], order: Order, declarations: Sequence[Declaration]) -> Order:
    """Says each declaration aloud, after revealing whoever it gives away."""
    for declaration in (part for each in declarations for part in each.parts):
        piece, aro = declaration.piece, declaration.piece not in order.actors
        leave_hiding(match, match.table[piece])
        if gives_away(match.table, declaration):
            faced = declaration.targets or (order.actors if aro else ())
            turns = faced and not order.route_of(piece)
            reveal(match, match.table[piece], match.table[faced[0]] if turns else None)
        order = order.adding(declaration)
        sketches = tuple(declaration.sketches(Scene(match.table, order)))
        match.emit(Declared(piece, declaration.describe(match.table), aro, sketches))
        for state in GIVES_UP([match.table[piece]], declaration):
            cancel(match, piece, state)
        declaration.begin(match)
    return order


def _provoke(match: Match[Table], order: Order, declarations: Sequence[Declaration]) -> Order:
    for declaration in (part for each in declarations for part in each.parts):
        if declaration.provokes:
            order = set_off(match, order, declaration)
    return order


def set_off(match: Match[Table], order: Order, declaration: Declaration) -> Order:
    """Declares whatever the enemy's pieces do by themselves in answer to a trooper."""
    provoker = match.table[declaration.piece]
    if provoker.role != "trooper" or provoker.disguised:
        return order
    for piece in SET_OFF.concerned(match.table.standing):
        if piece.seat != provoker.seat and not order.by(piece.id):
            provocation = Provocation(Scene(match.table, order), declaration)
            order = declare(match, order, SET_OFF([match.table[piece.id]], provocation))
    return order


def resolve_afterwards(match: Match[Table], order: Order, since: Order) -> Step[None]:
    """Resolves by themselves the declarations that were added to an Order already resolved."""
    if late := order.declarations[len(since.declarations) :]:
        yield from resolve(match, order.changed(declarations=late))


def _aros(match: Match[Table], order: Order) -> Step[Order]:
    window = yield from aro_window(match, order)
    order = declare(match, order, window.declarations)
    for skill in dict.fromkeys(each.skill for each in window.declarations):
        if skill.prompts:
            prompted = yield from skill.prompts(match, order)
            order = declare(match, order, prompted)
    acted = (each.piece for each in order.declarations if not each.awaited)
    return order.changed(spent=(*window.spent, *acted))


def _postponed_aros(match: Match[Table], order: Order) -> Step[None]:
    """For those whom a weapon kept from hearing the attack until it had been resolved."""
    if not any(WEAPON_HEARD.concerned(weapons_used(order, actor)) for actor in order.actors):
        return
    actors = [match.table[actor] for actor in order.actors]
    if all(actor.able and actor.seat == order.seat for actor in actors):
        resolved = order.changed(resolved=True)
        answered = yield from _aros(match, resolved)
        yield from resolve_afterwards(match, answered, resolved)


def _second_skills(match: Match[Table], order: Order) -> Step[list[Declaration]]:
    """Nothing follows an Entire Order. What a model cannot choose, it is not asked."""
    scene = Scene(outlook(match.table, order.seat), order)
    questions = []
    for trooper in (scene.table[actor] for actor in order.actors):
        options = list(skill_options(scene, trooper))
        choices = [option for option in options if not option.barred]
        if any(trooper.concealed or option.intent != "pass" for option in choices):
            questions.append(Question(f"{trooper.true_name}: second Skill", options, trooper.id))
    if not questions:
        return []
    return (yield from match.ask(Ask(order.seat, "Declare the second Skill", questions)))


def _changes_anything(table: Table, second: Declaration) -> bool:
    """Whether anyone, seen or hidden, could gain an ARO by it."""
    return bool(second.path) or not second.skill.movement or gives_away(table, second)
