"""Airborne Deployment: waiting off the table, and coming on by an Order. Levels add ways in."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, barred_option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Gather
from enfilade.engine.match import Match, Step
from enfilade.engine.parameters import Alternative, Placeable, Placed, Placement, Values
from enfilade.games.infinity.army import OrderMarker
from enfilade.games.infinity.events.turn import OrderTransformed, TokenSpent
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.activation import ORDER_OPTIONS, Spending, spend
from enfilade.games.infinity.sequence.concealment import set_down
from enfilade.games.infinity.sequence.declarations import Declaration, Order, Skill
from enfilade.games.infinity.sequence.deployment import PLACED, STANCES, Stance, stances
from enfilade.games.infinity.sequence.entry import footprints, forwards
from enfilade.games.infinity.sequence.impetuous import impetuous_troopers
from enfilade.games.infinity.sequence.lieutenant import own_order, training
from enfilade.games.infinity.sequence.offers import BARS_SKILL, Offering
from enfilade.games.infinity.sequence.order import carry_out
from enfilade.games.infinity.sequence.phases import ORDERS_GIVEN, Deed
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.special.coordinated_orders import MOST_FOLLOWERS
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Point, Polygon
from enfilade_protocol.prompts import Preview

AIRBORNE = RULES.define(
    "Airborne Deployment", "May wait off the table in secret, and come on with an Order of its own."
)
_WAITING = Alternative(Stance("undeployed"), "Off the table", "The enemy does not know of it.")


@dataclass(frozen=True)
class WayIn(ABC):
    """Troopers whose ways in have the same `skill` may arrive together."""

    skill: Skill
    zones: tuple[Polygon, ...]

    @abstractmethod
    def suggest(self, table: Table, trooper: Trooper, beside: Sequence[Trooper]) -> Point | None:
        """A legal place near those who arrive with it, if there is one."""

    @abstractmethod
    def settle(self, table: Table, trooper: Trooper) -> Point:
        """The place of a trooper as its player put it. Raises `Refusal`."""

    @abstractmethod
    def check(self, table: Table, troopers: Sequence[Trooper]) -> None:
        """Raises `Refusal` unless they may arrive there in one Order."""

    def preview(self, table: Table, troopers: Sequence[Trooper]) -> Preview:
        return footprints(troopers)

    def descend(self, match: Match[Table], order: Order) -> Step[None] | None:
        """What happens between its declaration and the enemy's AROs."""
        return None


WAYS_IN: Gather[Trooper, Table, WayIn] = Gather()
"""How an airborne trooper may come onto the table."""


@dataclass(frozen=True, slots=True)
class Arrival:
    """The troopers as they would stand, each with the Order that it spends."""

    way: WayIn
    troopers: Sequence[Trooper]
    markers: Sequence[OrderMarker]

    def __call__(self, match: Match[Table]) -> Step[None]:
        seat, pieces = self.troopers[0].seat, tuple(each.id for each in self.troopers)
        if len(pieces) > 1:
            match.emit(TokenSpent(seat, "give a Coordinated Order"))
        for each, marker in zip(self.troopers, self.markers, strict=True):
            set_down(match, each, each.at, each.facing, each.presence, each.guise)
            spend(match, each.id, marker)
            if marker.kind == "Impetuous":
                match.emit(OrderTransformed(seat, _own(each), own_order(match.table, each)))
        first = [Declaration(self.way.skill, piece) for piece in pieces]
        yield from carry_out(match, first, entrance=self._enter)

    def _enter(self, match: Match[Table], order: Order) -> Step[None]:
        yield from self.way.descend(match, order) or ()
        yield from PLACED([match.table[piece] for piece in order.actors], match)


@AIRBORNE.on(STANCES)
def _wait(bearer: Trooper, table: Table) -> Iterator[Alternative[Stance]]:
    yield _WAITING


@AIRBORNE.on(ORDERS_GIVEN)
def _order_to_arrive(
    bearer: Trooper, table: Table, orders: tuple[OrderMarker, ...]
) -> tuple[OrderMarker, ...]:
    return (_own(bearer), *orders) if bearer.presence == "undeployed" else orders


@AIRBORNE.on(ORDER_OPTIONS)
def _offer_arrival(
    bearer: Trooper, spending: Spending, options: list[Option[Deed]]
) -> list[Option[Deed]]:
    if bearer.presence != "undeployed":
        return options
    table, arrivals = spending.table, []
    # The Impetuous Order is never the worse one to spend, since the trooper then keeps its own.
    rush = [m for m in table.armies[bearer.seat].orders_of("Impetuous") if m.holder == bearer.id]
    for way in WAYS_IN([bearer], table):
        label = way.skill.name
        option = _option(table, label, [(bearer, way)], rush or spending.markers[:1])
        if reason := _bar(table, bearer, way) or (not option and "There is no room to arrive."):
            option = barred_option(label, "move", reason)
        arrivals += [option.changed(piece=bearer.id)] if option else []
    return [*arrivals, *_arrivals_together(bearer, table)]


def _arrivals_together(bearer: Trooper, table: Table) -> Iterator[Option[Deed]]:
    """Each spends its own Order. The option goes with the first of those who may take part."""
    army = table.armies[bearer.seat]
    if not army.may_command:
        return
    team = [
        each
        for each in table.force(bearer.seat)
        if each.presence == "undeployed"
        and _own(each) in army.orders
        and (each.group, training(table, each)) == (bearer.group, training(table, bearer))
    ]
    if len(team) < 2 or impetuous_troopers(table, bearer.seat):
        return
    ways = [(t, way) for t in team for way in WAYS_IN([t], table) if not _bar(table, t, way)]
    for skill in (way.skill for trooper, way in ways if trooper.id == bearer.id):
        alike = [(trooper, way) for trooper, way in ways if way.skill is skill]
        alike.sort(key=lambda each: len(each[1].zones))
        if len(alike) > 1 and alike[0][0].id == bearer.id:
            option = _option(table, f"Coordinated Order: {skill.name}", alike)
            hint = "For a Command Token, up to four arrive together, each with its own Order."
            yield from [option.changed(piece=bearer.id, hint=hint)] if option else ()


def _own(trooper: Trooper) -> OrderMarker:
    return OrderMarker("Hidden", trooper.id)


def _bar(table: Table, trooper: Trooper, way: WayIn) -> str:
    offering = Offering(Scene.activating(table, trooper), way.skill)
    return next(iter(BARS_SKILL([trooper], offering)), "")


def _option(
    table: Table,
    label: str,
    team: Sequence[tuple[Trooper, WayIn]],
    markers: Sequence[OrderMarker] = (),
) -> Option[Deed] | None:
    """None if no legal places are found to suggest."""
    ways, lead = {trooper.id: way for trooper, way in team}, team[0][1]
    fewest = min(len(team), 2)

    def arrive(placed: Sequence[Placed[Stance]]) -> Arrival:
        coming = [(each, each.mode or Stance()) for each in placed if each.mode != _WAITING.value]
        if not fewest <= len(coming) <= 1 + MOST_FOLLOWERS:
            raise Refusal("From two to four troopers arrive in a Coordinated Order.")
        troopers: list[Trooper] = []
        for each, stance in coming:
            trooper = table[each.piece].changed(at=each.at, facing=each.facing)
            at = ways[trooper.id].settle(table.with_pieces(*troopers), trooper)
            troopers.append(trooper.changed(at=at, presence=stance.presence, guise=stance.guise))
        lead.check(table, troopers)
        return Arrival(lead, troopers, markers or [*map(_own, troopers)])

    def declare(values: Values) -> Arrival:
        return arrive(values[placement])

    suggested = list(_suggestions(table, team))
    try:
        arrive([Placed(each.piece, each.at, 0, each.modes[0].value) for each in suggested])
    except Refusal:
        return None
    zones = tuple(dict.fromkeys(zone for way in ways.values() for zone in way.zones))
    placement = Placement("spots", "Where it arrives", suggested, zones)
    option = Option(label, label, "move", declare, [placement], hint=lead.skill.summary)
    return option.changed(preview=lambda arrival: lead.preview(table, arrival.troopers))


def _suggestions(
    table: Table, team: Sequence[tuple[Trooper, WayIn]]
) -> Iterator[Placeable[Stance]]:
    """The first two come by default."""
    before: list[Trooper] = []
    for trooper, way in team:
        if at := way.suggest(table.with_pieces(*before), trooper, before):
            seen = [s for s in stances(table, trooper) if s.value.presence in ("marker", "model")]
            modes = [_WAITING, *seen] if before[1:] else seen + [_WAITING] * (len(team) > 1)
            before.append(trooper.changed(at=at, presence="model"))
            yield Placeable(trooper.id, at, forwards(table, trooper.seat), modes)
