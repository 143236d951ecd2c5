"""What scenarios do with tokens: place them, reach them, carry them and drop them."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Rule
from enfilade.engine.match import Step
from enfilade.engine.parameters import Place, Values
from enfilade.engine.state import owner_of
from enfilade.games.star_breach.edges import edge_offsets
from enfilade.games.star_breach.events.battle import TokenSet
from enfilade.games.star_breach.events.soldiers import Did
from enfilade.games.star_breach.rulebook import Battle
from enfilade.games.star_breach.sequence.acts import Execution
from enfilade.games.star_breach.sequence.wounds import ON_DYING, Hit
from enfilade.games.star_breach.table import TOKEN_HEIGHT, Order, Phase, Soldier, Table, Token
from enfilade.geometry import (
    INCH,
    MM,
    TOLERANCE,
    Cylinder,
    Point,
    Terrain,
    gap,
    gap_to_table_edge,
    nearest_standing_place,
    standing_fault,
    surfaces_at,
    touching,
)
from enfilade.tabletop import in_inches

RADIUS = 25 * MM // 2
SPACING = 6 * INCH


def centre_of(terrain: Terrain) -> Point:
    return terrain.width // 2, terrain.depth // 2, 0


def clear_spot(terrain: Terrain, wanted: Point) -> Point:
    """The nearest place where a token does not lie inside scenery."""
    return nearest_standing_place(terrain, Cylinder(wanted, RADIUS, TOKEN_HEIGHT)) or wanted


def clear_centre(terrain: Terrain) -> Point:
    return clear_spot(terrain, centre_of(terrain))


def resting(terrain: Terrain, token: Token) -> Token | None:
    """The token on the lowest level that has room for it, just there."""
    x, y, _ = token.at
    levels = (replace(token, at=(x, y, z)) for z in sorted(surfaces_at(terrain, x, y)))
    return next((each for each in levels if not standing_fault(terrain, each.body)), None)


def in_contact(table: Table, soldier: Soldier, label: str) -> list[Token]:
    """The tokens of a kind that lie on the table and touch the soldier's base."""
    lying = (token for token in table.tokens if token.label == label and not token.carrier)
    return [token for token in lying if _loyal(soldier) and touching(soldier.body, token.body)]


def is_a_move(execution: Execution) -> bool:
    """Whether it is an Advance or a Run order. An Assault order is a Run."""
    if execution.act.order is Order.ASSAULT:
        return execution.match.table.phase is not Phase.SPECIAL
    return execution.act.order in (Order.ADVANCE, Order.RUN)


def reached(soldier: Soldier, execution: Execution, label: str) -> list[Token]:
    """The tokens that an Advance or a Run has left the soldier touching."""
    return in_contact(execution.match.table, soldier, label) if is_a_move(execution) else []


def crouched_at(soldier: Soldier, execution: Execution, label: str) -> list[Token]:
    """The tokens beside which the soldier has gone Down by choice, if only to lie in Ambush."""
    down = execution.act.order in (Order.DOWN, Order.AMBUSH)
    return in_contact(execution.match.table, soldier, label) if down else []


def carried_by(table: Table, soldier: Soldier) -> list[Token]:
    return [token for token in table.tokens if token.carrier == soldier.id]


def pick_up(match: Battle, soldier: Soldier, token: Token) -> None:
    carried = replace(token, seat=soldier.seat, carrier=soldier.id)
    match.emit(TokenSet(carried), Did(soldier.id, f"picks up the {token.label.lower()}.", "good"))


def dropping_at_death(rule: Rule) -> Rule:
    """Makes a scenario's rule leave what a casualty carried where it fell."""

    @rule.on(ON_DYING)
    def _drop(fallen: Soldier, hit: Hit) -> None:
        for token in carried_by(hit.match.table, fallen):
            dropped = replace(token, at=fallen.at, seat=None, carrier=None)
            hit.match.emit(TokenSet(dropped), Did(fallen.id, f"drops the {token.label.lower()}."))

    return rule


def touches_any_edge(table: Table, soldier: Soldier) -> bool:
    return _loyal(soldier) and gap_to_table_edge(table.terrain, soldier.body) <= TOLERANCE


def touches_edge(table: Table, soldier: Soldier, edge: int) -> bool:
    _, inward = edge_offsets(table.terrain, edge, soldier.at)
    return _loyal(soldier) and inward <= soldier.profile.radius + TOLERANCE


def place_token(
    match: Battle, seat: int, token: Token, rule: str, allowed: Callable[[Token], bool]
) -> Step[None]:
    """The seat puts it where `allowed`, and 6" from the others or else as far as any spot is."""
    table = match.table

    def room(placed: Token) -> int:
        return min((gap(placed.body, other.body) for other in table.tokens), default=SPACING)

    spots = (replace(token, at=at) for at in _every_inch(table.terrain))
    roomiest = sorted(filter(allowed, spots), key=room, reverse=True)
    suggested = next(filter(None, (resting(table.terrain, each) for each in roomiest)))
    least = min(SPACING, room(suggested))
    where = Place("at", "Place", suggested.at, radius=token.radius)

    def declare(values: Values) -> Token:
        placed = replace(token, at=values[where])
        if not allowed(placed):
            raise Refusal(rule)
        if room(placed) < least - TOLERANCE:
            raise Refusal(f"It must be at least {in_inches(least)} from the others.")
        if fault := standing_fault(table.terrain, placed.body):
            raise Refusal(fault.reason)
        return placed

    hint = f"{rule} It must be {in_inches(least)} from the others."
    option = Option("place", "Place", "move", declare, [where], hint=hint)
    placed = yield from match.choose(seat, f"Place a token: {token.label}", [option])
    match.emit(TokenSet(placed))


def _loyal(soldier: Soldier) -> bool:
    """A soldier under an enemy's control does nothing for either side's objectives."""
    return soldier.seat == owner_of(soldier.id)


def _every_inch(terrain: Terrain) -> Iterator[Point]:
    xs, ys = (range(SPACING, size - SPACING + 1, INCH) for size in (terrain.width, terrain.depth))
    return ((x, y, 0) for x in xs for y in ys)
