"""The Order Expenditure Sequence, from the first Skill to the Conclusion."""

from collections.abc import Sequence

from enfilade.engine.asking import Ask, Question
from enfilade.engine.match import Match, Step
from enfilade.games.infinity.events.order import Declared, OrderEnded
from enfilade.games.infinity.sequence.concealment import gives_away, leave_hiding, outlook, reveal
from enfilade.games.infinity.sequence.declarations import Declaration, Order
from enfilade.games.infinity.sequence.offers import skill_options
from enfilade.games.infinity.sequence.reactions import aro_window
from enfilade.games.infinity.sequence.resolution import resolve
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Table


def carry_out(match: Match[Table], first: Sequence[Declaration]) -> Step[None]:
    """An Order that has been paid for, given the first Skill of each trooper that it activates."""
    order = Order(match.table.active_seat, tuple(each.piece for each in first))
    order = declare(match, order, first)
    window = yield from aro_window(match, order, spent=())
    order = declare(match, order, window.declarations)
    second = yield from _second_skills(match, order)
    may_give_aros = any(_changes_anything(match.table, each) for each in second)
    order = declare(match, order, second)
    if may_give_aros:
        window = yield from aro_window(match, order, window.spent)
        order = declare(match, order, window.declarations)
    yield from resolve(match, order)
    match.emit(OrderEnded())


def declare(match: Match[Table], order: Order, declarations: Sequence[Declaration]) -> Order:
    """Says each declaration aloud, after revealing whoever it gives away."""
    for declaration in declarations:
        piece, aro = declaration.piece, declaration.piece not in order.actors
        leave_hiding(match, match.table[piece])
        if gives_away(match.table, declaration):
            faced = declaration.targets or (order.actors if aro else ())
            reveal(match, match.table[piece], match.table[faced[0]] if faced else None)
        order = order.adding(declaration)
        sketches = tuple(declaration.sketches(Scene(match.table, order)))
        match.emit(Declared(piece, declaration.describe(match.table), aro, sketches))
        declaration.begin(match)
    return order


def _second_skills(match: Match[Table], order: Order) -> Step[list[Declaration]]:
    """Nothing follows an Entire Order. What a model cannot choose, it is not asked."""
    scene = Scene(outlook(match.table, order.seat), order)
    questions = []
    for trooper in (scene.table[actor] for actor in order.actors):
        options = list(skill_options(scene, trooper))
        if sum(not option.barred for option in options) > (0 if trooper.concealed else 1):
            questions.append(Question(f"{trooper.true_name}: second Skill", options, trooper.id))
    if not questions:
        return []
    return (yield from match.ask(Ask(order.seat, "Declare the second Skill", questions)))


def _changes_anything(table: Table, second: Declaration) -> bool:
    """Whether anyone, seen or hidden, could gain an ARO by it."""
    return bool(second.path) or not second.skill.movement or gives_away(table, second)
