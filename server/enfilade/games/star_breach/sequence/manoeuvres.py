"""The orders that move: Advance, Run and Assault."""

from collections.abc import Iterator

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Step
from enfilade.engine.parameters import Pieces, Values
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.star_breach.events.battle import Spotlit
from enfilade.games.star_breach.events.soldiers import Did
from enfilade.games.star_breach.rulebook import Battle, in_force
from enfilade.games.star_breach.sequence.acts import (
    INSTEAD_OF_A_SHOT,
    Act,
    Payment,
    Proposal,
    barred,
    carry_out,
    confirm,
    is_ready,
    unless_barred,
)
from enfilade.games.star_breach.sequence.aiming import Aiming, attack_options
from enfilade.games.star_breach.sequence.ambush import travel
from enfilade.games.star_breach.sequence.charges import charges, preview_charge
from enfilade.games.star_breach.sequence.combat import fight
from enfilade.games.star_breach.sequence.movement import (
    hindrance,
    mover_for,
    preview_journey,
    route_mark,
)
from enfilade.games.star_breach.sequence.offers import Offer, decide, offer
from enfilade.games.star_breach.table import Order, Phase, Soldier, Table
from enfilade.tabletop import Journey, Mover, in_inches
from enfilade_protocol.prompts import Preview

PROVOKES_FIRE: Adjust[Soldier, Table, bool] = Adjust()
"""Whether the target of the bearer's Assault may Fire in answer."""


class Manoeuvre(Frozen, frozen=True):
    """A declared move, and the `target` of an Assault. Calling it with the match performs it."""

    soldier: PieceId
    order: Order
    mover: Mover
    journey: Journey
    target: PieceId | None = None

    def __call__(self, match: Battle) -> Step[None]:
        if self.target:
            yield from self._assault(match, self.target)
            return
        if len(self.journey.path) == 1:
            match.emit(Did(self.soldier, f"holds its ground ({self.order})."))
        advancing = self.order is Order.ADVANCE
        yield from self._travel(match, "advances" if advancing else "runs")
        if advancing and match.table[self.soldier].place:
            yield from _shoot_on_the_move(match, match.table[self.soldier])

    def _travel(self, match: Battle, verb: str) -> Step[bool]:
        return travel(match, self.soldier, self.order, self.mover, self.journey, verb)

    def _assault(self, match: Battle, target: PieceId) -> Step[None]:
        assailant, defender = match.table[self.soldier], match.table[target]
        match.emit(
            Did(assailant.id, f"assaults {match.player(defender.seat)}’s {defender.name}."),
            Spotlit(assailant.id, (route_mark(assailant, self.journey),)),
        )
        yield from _offer_response(match, defender, assailant)
        unmoved = all(match.table[each.id].place == each.place for each in (assailant, defender))
        if unmoved and (yield from self._travel(match, "charges")):
            yield from fight(match, assailant.id, target)


def move_option(table: Table, soldier: Soldier, order: Order) -> Option[Act]:
    """Advance or Run."""
    running = order is Order.RUN
    mover = mover_for(table, soldier, order, running=running)
    if running and (reason := hindrance(mover)):
        return barred(soldier, order, reason)
    route = mover.parameter(soldier.id)

    def declare(values: Values) -> Act:
        return Act(soldier.id, order, Manoeuvre(soldier.id, order, mover, values[route]))

    def preview(act: Act) -> Preview:
        assert isinstance(act.perform, Manoeuvre)
        return preview_journey(table, soldier, act.perform.journey)

    extra = "climbing and jumping" if running else "then shoot if you wish"
    hint = f"Move up to {in_inches(mover.limit)}, {extra}."
    return Option(order, order, "move", declare, [route], soldier.id, hint, preview=preview)


def assault_option(table: Table, soldier: Soldier, *, running: bool = False) -> Option[Act]:
    """As an order it is a Run; as a special action, a move of the ordinary length."""
    order, running = Order.ASSAULT, running or table.phase is not Phase.SPECIAL
    mover = mover_for(table, soldier, order, running=running)
    if reason := hindrance(mover):
        return barred(soldier, order, reason)
    routes = charges(table, soldier, table.enemies(soldier.seat), running=running)
    if not routes:
        reach = in_inches(mover.limit)
        return barred(soldier, order, f'No enemy in sight, less than 3" up, is within {reach}.')
    nearest = min(routes, key=lambda enemy: routes[enemy].cost)
    target = Pieces("target", "Target", routes, default=[nearest])

    def declare(values: Values) -> Act:
        (enemy,) = values[target]
        return Act(soldier.id, order, Manoeuvre(soldier.id, order, mover, routes[enemy], enemy))

    def preview(act: Act) -> Preview:
        assert isinstance(act.perform, Manoeuvre)
        assert act.perform.target
        return preview_charge(table, soldier, table[act.perform.target], act.perform.journey)

    hint = "Charge into close combat."
    return Option(order, order, "attack", declare, [target], soldier.id, hint, preview=preview)


def shot_options(table: Table, soldier: Soldier, order: Order) -> Iterator[Option[Act]]:
    """The shots of a Fire order, an Advance or Focus Fire, and whatever may take their place."""
    yield from attack_options(Aiming(table, soldier, order))
    yield from INSTEAD_OF_A_SHOT(in_force(table, soldier), Proposal(table, order))


def fire_options(
    table: Table, soldier: Soldier, assailant: Soldier | None = None
) -> list[Option[Act]]:
    """A Fire order out of sequence, which cannot be a cast if it answers an Assault."""
    if assailant is None:
        options = shot_options(table, soldier, Order.FIRE)
    else:
        options = attack_options(Aiming(table, soldier, Order.FIRE, assailant, response=True))
    return list(unless_barred(table, soldier, Order.FIRE, options))


def _offer_response(match: Battle, defender: Soldier, assailant: Soldier) -> Step[None]:
    table = match.table
    if is_ready(table, defender) and PROVOKES_FIRE(in_force(table, assailant), table, True):
        label = f"{assailant.name} is assaulting {defender.name}"
        options = fire_options(table, defender, assailant)
        offers = [Offer(defender.seat, label, options, defender.id)]
        for act in (yield from offer(match, "Fire at an assailant", offers)):
            yield from carry_out(match, act, Payment.EXTRA)


def _shoot_on_the_move(match: Battle, soldier: Soldier) -> Step[None]:
    shots = shot_options(match.table, soldier, Order.ADVANCE)
    options: list[Option[Act | None]] = [shot for shot in shots if not shot.barred]
    options.append(plain_option("Hold fire", "pass", None))
    act = yield from decide(match, soldier.seat, f"{soldier.name} may shoot", options)
    if act and (act := (yield from confirm(match, act))):
        yield from act.perform(match) or ()
