"""A move that enemies lying in Ambush may interrupt."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Step
from enfilade.engine.parameters import Place
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.battle import Spotlit
from enfilade.games.star_breach.events.soldiers import Did
from enfilade.games.star_breach.rulebook import Battle, in_force
from enfilade.games.star_breach.sequence.acts import Act, Payment, allowed, confirm, execute
from enfilade.games.star_breach.sequence.aiming import Aiming, attack_options
from enfilade.games.star_breach.sequence.charges import charges
from enfilade.games.star_breach.sequence.combat import fight
from enfilade.games.star_breach.sequence.movement import Moving, go, route_mark
from enfilade.games.star_breach.sequence.offers import Offer, decide, offer
from enfilade.games.star_breach.sequence.shooting import Attack, resolve_attack
from enfilade.games.star_breach.table import Order, Soldier, Table
from enfilade.geometry import INCH, Point, Travel, check_path, cut_path, overlapping, sight_along
from enfilade.tabletop import Journey, Mover
from enfilade_protocol.prompts import Preview
from enfilade_protocol.views import Mark

CAN_BE_AMBUSHED: Adjust[Soldier, Moving, bool] = Adjust()

_ORDERS = Order.FIRE, Order.COVER_FIRE, Order.ASSAULT
_STOP_SPACING = INCH // 2


@dataclass(frozen=True)
class _Spring:
    ambusher: PieceId
    order: Order
    approach: Journey


def travel(
    match: Battle, piece: PieceId, order: Order, mover: Mover, journey: Journey, verb: str
) -> Step[bool]:
    """Gives whether the soldier got to the end of its path."""
    spring = yield from _offer_ambush(match, match.table[piece], order, mover, journey)
    if spring:
        yield from go(match, piece, spring.approach, verb)
        if not match.table[piece].place or (yield from _sprung(match, spring, piece)):
            return False
        journey, verb = _remainder(journey, spring.approach), "goes on"
    if not _still_open(match.table, piece, journey):
        return False
    yield from go(match, piece, journey, verb)
    return match.table[piece].place is not None


def _still_open(table: Table, piece: PieceId, journey: Journey) -> bool:
    """A reaction may have moved the soldier, or moved another into its way."""
    soldier = table[piece]
    others = (each.body for each in table.standing if each.id != piece)
    taken = any(map(partial(overlapping, soldier.body_at(journey.end)), others))
    return soldier.place == journey.path[0] and not taken


def _offer_ambush(
    match: Battle, quarry: Soldier, order: Order, mover: Mover, journey: Journey
) -> Step[_Spring | None]:
    table = match.table
    ambushers = [enemy for enemy in table.enemies(quarry.seat) if enemy.ambush]
    if not (ambushers and len(journey.path) > 1):
        return None
    if not CAN_BE_AMBUSHED(in_force(table, quarry), Moving(table, order), True):
        return None
    options: dict[int, list[Option[_Spring]]] = {}
    for ambusher in ambushers:
        stops = _stops(mover, journey, ambusher)
        options.setdefault(ambusher.seat, []).extend(_springs(table, ambusher, quarry, stops))
    label = f"{quarry.name} is moving in sight of your Ambush"
    match.emit(Spotlit(quarry.id, (route_mark(quarry, journey),)))
    offers = [Offer(seat, label, theirs) for seat, theirs in options.items()]
    taken = yield from offer(match, "Spring an Ambush", offers)
    return taken[0] if taken else None


def _stops(mover: Mover, journey: Journey, ambusher: Soldier) -> Iterator[Journey]:
    """The move as far as each place where the ambusher sees the mover, and it could halt."""
    (seen,) = sight_along(mover.terrain, mover.body, journey.path, [ambusher.body])
    latest = -_STOP_SPACING
    for sample in seen:
        if sample.distance - latest >= _STOP_SPACING or sample is seen[-1]:
            path = cut_path(journey.path, sample.distance)
            legs = check_path(mover.terrain, mover.body, path, mover.mobility, mover.obstacles)
            if isinstance(legs, Travel):
                latest = sample.distance
                yield Journey(path, legs.cost, legs.drops)


def _springs(
    table: Table, ambusher: Soldier, quarry: Soldier, stops: Iterable[Journey]
) -> list[Option[_Spring]]:
    reached: dict[Order, dict[Point, Journey]] = {order: {} for order in _ORDERS}
    for stop in stops:
        then = table.with_soldier(quarry.id, place=stop.end)
        for order in _ORDERS:
            if any(_strikes(then, ambusher, order, then[quarry.id])):
                reached[order][stop.end] = stop
    return [_spring_option(ambusher, order, where) for order, where in reached.items() if where]


def _spring_option(ambusher: Soldier, order: Order, stops: dict[Point, Journey]) -> Option[_Spring]:
    where = Place("at", "Where to strike", next(iter(stops)), along=tuple(stops))

    def preview(spring: _Spring) -> Preview:
        line = ambusher.at, spring.approach.end
        return Preview(marks=(Mark(style="fire", points=line, seat=ambusher.seat),))

    return Option(
        order,
        f"{ambusher.name}: {order}",
        "attack",
        lambda values: _Spring(ambusher.id, order, stops[values[where]]),
        [where],
        ambusher.id,
        preview=preview,
    )


def _strikes(
    table: Table, ambusher: Soldier, order: Order, quarry: Soldier
) -> Iterator[Option[Act]]:
    """The ways in which the ambusher can strike at the quarry where it stands."""
    if not allowed(table, ambusher, order):
        return
    if order is Order.ASSAULT:
        for route in charges(table, ambusher, [quarry], running=True).values():
            yield _pounce_option(ambusher, quarry, route)
    else:
        shots = attack_options(Aiming(table, ambusher, order, quarry))
        yield from (each for each in shots if not each.barred)


def _pounce_option(ambusher: Soldier, quarry: Soldier, route: Journey) -> Option[Act]:
    def pounce(match: Battle) -> Step[None]:
        yield from go(match, ambusher.id, route, "charges")
        yield from fight(match, ambusher.id, quarry.id)

    return plain_option(Order.ASSAULT, "attack", Act(ambusher.id, Order.ASSAULT, pounce))


def _sprung(match: Battle, spring: _Spring, quarry: PieceId) -> Step[bool]:
    """Gives whether the move is over."""
    table, ambusher = match.table, match.table[spring.ambusher]
    match.emit(Did(ambusher.id, "springs its Ambush.", "warning"))
    options = list(_strikes(table, ambusher, spring.order, table[quarry]))
    title = f"{ambusher.name} strikes from Ambush"
    act = yield from confirm(match, (yield from decide(match, ambusher.seat, title, options)))
    if act is None:
        return not match.table[quarry].place
    suppressed: list[PieceId] = []
    if isinstance(attack := act.perform, Attack):

        def fire(match: Battle) -> Step[None]:
            suppressed.extend((yield from resolve_attack(match, attack)))

        act = act.changed(perform=fire)
    yield from execute(match, act, Payment.EXTRA if ambusher.unspent else Payment.FREE)
    halted = spring.order is Order.COVER_FIRE and quarry in suppressed
    return halted or spring.order is Order.ASSAULT or not match.table[quarry].place


def _remainder(whole: Journey, done: Journey) -> Journey:
    ahead = whole.path[len(done.path) - 1 :]
    path = ahead if ahead[0] == done.end else (done.end, *ahead)
    return Journey(path, whole.cost - done.cost, whole.drops[len(done.drops) :])
