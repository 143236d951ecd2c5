"""Activating one trooper: the Orders that it may use, and its first Skill."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import cast

from enfilade.engine.asking import Option
from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Alternative, Choice, Values, slug
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.infinity.army import OrderKind, OrderMarker
from enfilade.games.infinity.events.states import Granted
from enfilade.games.infinity.events.turn import LieutenantDisclosed, OrderSpent, OrdersRemoved
from enfilade.games.infinity.sequence.concealment import leave_hiding
from enfilade.games.infinity.sequence.declarations import OFFERS, Declaration, Skill
from enfilade.games.infinity.sequence.offers import skill_options
from enfilade.games.infinity.sequence.order import carry_out
from enfilade.games.infinity.sequence.phases import Deed
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.survivors import is_in_touch
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.prompts import Preview

SPENT_FIRST: dict[OrderKind, str] = {
    "Hidden": "Its own secret Order, while it is off the table or hidden.",
    "Irregular": "Only this trooper may use it.",
    "Regular": "From its Combat Group's Order Pool.",
    "Lieutenant": "Spending it tells the enemy who your Lieutenant is.",
}
"""The Orders of the Orders Phase, each with its hint, in the order of preference."""


class Spending(Frozen, frozen=True):
    table: Table
    markers: Sequence[OrderMarker]


ORDER_OPTIONS: Adjust[Trooper, Spending, list[Option[Deed]]] = Adjust()
"""The ways to spend one of these Orders on a trooper. One off the table starts with none."""


class Activation(Frozen, frozen=True):
    """`granted` are the rules that the trooper has for this Order alone."""

    marker: OrderMarker
    first: Declaration
    granted: tuple[str, ...]

    def __call__(self, match: Match[Table]) -> Step[None]:
        trooper = match.table[self.first.piece]
        leave_hiding(match, trooper)
        spend(match, trooper.id, self.marker)
        match.emit(*(Granted(trooper.id, rule) for rule in self.granted))
        yield from carry_out(match, [self.first])


def usable_orders(table: Table, trooper: Trooper) -> Iterator[OrderMarker]:
    pool = trooper.group if is_in_touch(trooper) else None
    for each in table.armies[trooper.seat].orders:
        own = each.holder == trooper.id if each.holder else each.group == pool
        if own and each.kind in SPENT_FIRST:
            yield each


def orders_for(table: Table, trooper: Trooper) -> list[OrderMarker]:
    """One of each kind that it may use, in the order of preference."""
    usable = {each.kind: each for each in usable_orders(table, trooper)}
    return [usable[kind] for kind in SPENT_FIRST if kind in usable]


def order_options(
    table: Table, trooper: Trooper, markers: Sequence[OrderMarker] = ()
) -> list[Option[Deed]]:
    """To be paid for with one of the `markers`, or else with any Order that it may use."""
    markers = markers or orders_for(table, trooper)
    plain = () if trooper.presence == "undeployed" else activations(table, trooper, markers)
    return ORDER_OPTIONS([trooper], Spending(table, markers), [*plain])


def likely_options(table: Table, piece: PieceId, wanted: str) -> Iterable[Option[Deed]]:
    """Some of its `order_options`: an option's id most often begins with its Skill's name."""
    trooper = table[piece]
    if trooper.presence == "undeployed" or ORDER_OPTIONS.concerns(trooper):
        return ()
    return activations(table, trooper, orders_for(table, trooper), _named_in(wanted))


def activations(
    table: Table,
    trooper: Trooper,
    markers: Sequence[OrderMarker],
    skills: Container[Skill] = OFFERS,
) -> Iterator[Option[Activation]]:
    scene = Scene.activating(table, trooper)
    paying = payment(markers)
    for option in skill_options(scene, trooper, skills):
        yield _paid_with(paying, option, trooper.granted)


def spend(match: Match[Table], piece: PieceId, marker: OrderMarker) -> None:
    """Any other kind makes it too late for Impetuous Orders. The Lieutenant's gives it away."""
    seat = match.table[piece].seat
    army = match.table.armies[seat]
    match.emit(OrderSpent(piece, marker))
    if marker.kind != "Impetuous" and (late := army.orders_of("Impetuous")):
        match.emit(OrdersRemoved(seat, tuple(late)))
    if marker.kind == "Lieutenant" and marker.holder and not army.lieutenant_known:
        match.emit(LieutenantDisclosed(marker.holder))


def payment(markers: Sequence[OrderMarker]) -> Choice[OrderMarker]:
    alternatives = [Alternative(m, m.kind, SPENT_FIRST.get(m.kind, "")) for m in markers]
    return Choice("order", "Order to spend", alternatives)


@lru_cache(maxsize=256)
def _named_in(option: str) -> list[Skill]:
    return [skill for skill in OFFERS if option.startswith(slug(skill.name))]


def _paid_with(
    paying: Choice[OrderMarker], option: Option[Declaration], granted: tuple[str, ...]
) -> Option[Activation]:
    """The first Skill's option, with a choice of Order if there is one to make."""
    choosing = len(paying.alternatives) > 1

    def declare(values: Values) -> Activation:
        marker = values[paying] if choosing else paying.alternatives[0].value
        return Activation(marker, option.declare(values), granted)

    def preview(activation: Activation) -> Preview:
        shown = option.preview(activation.first) if option.preview else Preview()
        if activation.marker.kind != "Lieutenant":
            return shown
        return shown.changed(notes=(*shown.notes, SPENT_FIRST["Lieutenant"]))

    parameters = [*option.parameters, paying] if choosing else option.parameters
    return cast("Option[Activation]", option).changed(
        declare=declare, parameters=parameters, preview=preview
    )
