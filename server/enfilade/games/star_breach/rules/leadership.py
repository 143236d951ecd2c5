"""The Alpha skills that reach other soldiers: Natural Leader and Inspiring Presence."""

from collections.abc import Iterator
from functools import partial

from enfilade.engine.asking import Option
from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Step
from enfilade.engine.parameters import Pieces
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.soldiers import Affected, Did
from enfilade.games.star_breach.rulebook import RULES, Battle, in_force
from enfilade.games.star_breach.sequence.acts import BEFORE_ORDER, Deed, Execution
from enfilade.games.star_breach.sequence.bags import pull_own_die
from enfilade.games.star_breach.sequence.orders import OTHER_USES, give_order
from enfilade.games.star_breach.sequence.rolls import Terms, modifying
from enfilade.games.star_breach.sequence.shots import ATTACK_TERMS, Shot
from enfilade.games.star_breach.sight import near
from enfilade.games.star_breach.table import Effect, Order, Phase, Soldier, Table
from enfilade_protocol.base import Modifier

SKILL_RADIUS: Adjust[Soldier, str, int] = Adjust()
"""How many inches the bearer's skill of this name reaches."""

FOLLOWERS: Adjust[Soldier, Table, int] = Adjust()
"""How many extra dice a Natural Leader draws."""


def friends_in_reach(table: Table, soldier: Soldier, skill: str, inches: int) -> list[Soldier]:
    radius = SKILL_RADIUS(in_force(table, soldier), skill, inches)
    return near(soldier, table.friends(soldier), radius)


NATURAL_LEADER = RULES.define(
    "Natural Leader 1",
    'With its order die, draws one more for a soldier within 6". They act in either order.',
)
RULES.define("Natural Leader 2", "Natural Leader draws up to two more dice.").on(FOLLOWERS)(
    lambda bearer, table, count: 2
)


@NATURAL_LEADER.on(OTHER_USES)
def _offer_to_lead(bearer: Soldier, table: Table) -> Iterator[Option[Deed]]:
    close = friends_in_reach(table, bearer, NATURAL_LEADER.name, 6)
    ready = [each.id for each in close if each.seat == bearer.seat and each.unspent]
    if most := min(FOLLOWERS([bearer], table, 1), len(ready), table.dice_in_bag(bearer.seat)):
        chosen = Pieces("followers", "Followers", ready, most=most, default=ready[:most])
        yield Option(
            "lead",
            "Lead",
            "support",
            lambda values: partial(_lead, bearer.id, values[chosen]),
            [chosen],
            bearer.id,
            NATURAL_LEADER.summary,
        )


def _lead(leader: PieceId, followers: tuple[PieceId, ...], match: Battle) -> Step[None]:
    seat, names = match.table[leader].seat, (match.table[each].name for each in followers)
    match.emit(Did(leader, f"leads {' and '.join(names)}."))
    unspent = {piece: match.table[piece].unspent for piece in (leader, *followers)}
    first = True
    while waiting := [
        match.table[p] for p, left in unspent.items() if match.table[p].unspent == left
    ]:
        if not first:
            pull_own_die(match, seat)
        first = False
        yield from give_order(match, waiting)


INSPIRING_PRESENCE = RULES.define(
    "Inspiring Presence 1",
    'Its Fire, Cover Fire or Advance order gives it and friends within 3" +1 to attack rolls for '
    "the rest of the order phase.",
)
INSPIRED = modifying(RULES.define("Inspired", "+1 to attack rolls."), 1, ATTACK_TERMS)


@RULES.define("Inspiring Presence 2", 'Inspiring Presence reaches 6".').on(SKILL_RADIUS)
def _inspire_further(bearer: Soldier, skill: str, inches: int) -> int:
    return inches + 3 if skill == INSPIRING_PRESENCE.name else inches


def _inspires(table: Table, order: Order) -> bool:
    return table.phase is Phase.ORDERS and order in (Order.FIRE, Order.COVER_FIRE, Order.ADVANCE)


@INSPIRING_PRESENCE.on(BEFORE_ORDER)
def _inspire(bearer: Soldier, execution: Execution) -> None:
    match, table = execution.match, execution.match.table
    if _inspires(table, execution.act.order):
        inspired = bearer, *friends_in_reach(table, bearer, INSPIRING_PRESENCE.name, 3)
        whom = ", ".join(each.name for each in inspired[1:]) or "only itself"
        match.emit(*(Affected(each.id, Effect(INSPIRED.name, table.time)) for each in inspired))
        match.emit(Did(bearer.id, f"inspires {whom}.", "good"))


@INSPIRING_PRESENCE.on(ATTACK_TERMS)
def _foresee_inspiration(bearer: Soldier, shot: Shot, terms: Terms) -> Terms:
    """A preview comes before the order, so it must count the bonus that the order will bring."""
    if _inspires(shot.table, shot.order) and INSPIRED.name not in bearer.rules:
        return *terms, Modifier(label=INSPIRED.name, value=1)
    return terms
