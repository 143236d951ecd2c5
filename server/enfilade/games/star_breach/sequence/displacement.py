"""Changes of place that are no order: free moves, shoves and teleports. None can be ambushed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.match import Step
from enfilade.engine.parameters import Values
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.soldiers import Placed
from enfilade.games.star_breach.rulebook import Battle, in_force
from enfilade.games.star_breach.sequence.acts import Deed
from enfilade.games.star_breach.sequence.movement import (
    MOVED,
    WALKING,
    go,
    mover_for,
    obstacles_for,
    preview_journey,
)
from enfilade.games.star_breach.table import Order, Soldier, Table
from enfilade.geometry import (
    INCH,
    Path,
    Point,
    Polygon,
    nearest_standing_place,
    standing_fault,
)
from enfilade.tabletop import Journey, Mover
from enfilade_protocol.prompts import Preview


def free_mover(table: Table, soldier: Soldier, inches: int) -> Mover:
    """A walk of a set length, whatever the soldier's movement."""
    return replace(mover_for(table, soldier, Order.ADVANCE, running=False), limit=inches * INCH)


def forced_mover(table: Table, soldier: Soldier, limit: int) -> Mover:
    """A move against the soldier's will, which none of its own gear helps."""
    return Mover(table.terrain, soldier.body, limit, WALKING, obstacles_for(table, soldier))


def free_move_option(
    table: Table, soldier: Soldier, label: str, inches: int, verb: str, default: Path = ()
) -> Option[Deed]:
    route = free_mover(table, soldier, inches).parameter(soldier.id, default=default)

    def declare(values: Values) -> Deed:
        return partial(go, piece=soldier.id, journey=values[route], verb=verb)

    def preview(deed: partial[Step[None]]) -> Preview:
        journey: Journey = deed.keywords["journey"]
        return preview_journey(table, soldier, journey)

    hint = f'Move up to {inches}".'
    return Option(label, label, "move", declare, [route], soldier.id, hint, preview=preview)


def landing(
    table: Table,
    soldier: Soldier,
    wanted: Point,
    *,
    inside: Polygon | None = None,
    accept: Callable[[Point], bool] | None = None,
) -> Point | None:
    """The nearest place to the one wanted where the soldier may be set down."""
    body, obstacles = soldier.body_at(wanted), obstacles_for(table, soldier)
    return nearest_standing_place(table.terrain, body, obstacles, inside=inside, accept=accept)


def check_landing(table: Table, soldier: Soldier, at: Point) -> None:
    """Raises `Refusal` unless the soldier may be set down just there."""
    if fault := standing_fault(table.terrain, soldier.body_at(at), obstacles_for(table, soldier)):
        raise Refusal(fault.reason)


def appear(match: Battle, piece: PieceId, at: Point, text: str) -> Step[None]:
    match.emit(Placed(piece, at, text))
    yield from MOVED(in_force(match.table, match.table[piece]), match)
