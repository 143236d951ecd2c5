"""Changes of place that are no order: free moves, shoves and teleports. None can be ambushed."""

from collections.abc import Callable, Iterable

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Step
from enfilade.engine.parameters import Place, Values
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.star_breach.events.soldiers import Placed
from enfilade.games.star_breach.rulebook import Battle, in_force
from enfilade.games.star_breach.sequence.acts import Deed
from enfilade.games.star_breach.sequence.movement import (
    ENEMY_GAP,
    WALKING,
    go,
    mover_for,
    notice_move,
    obstacles_for,
    preview_journey,
)
from enfilade.games.star_breach.table import Order, Soldier, Table
from enfilade.geometry import (
    INCH,
    TOLERANCE,
    Cylinder,
    Path,
    Point,
    Polygon,
    Terrain,
    base_inside,
    gap,
    gap_to_table_edge,
    horizontal_distance,
    nearest_standing_place,
    point_at_bearing,
    prisms_near,
    standing_fault,
    surfaces_at,
    within,
)
from enfilade.tabletop import Journey, Mover, in_inches
from enfilade_protocol.prompts import Preview

MAY_BE_DISPLACED: Adjust[Soldier, Table, bool] = Adjust()
"""Whether psychic abilities can move the bearer."""

_FLIGHT_STEP = INCH // 8


class _Move(Frozen, frozen=True):
    piece: PieceId
    journey: Journey
    verb: str
    pusher: Soldier | None

    def __call__(self, match: Battle) -> Step[None]:
        return go(match, self.piece, self.journey, self.verb, self.pusher)


def displaceable(table: Table, soldiers: Iterable[Soldier]) -> list[Soldier]:
    return [each for each in soldiers if MAY_BE_DISPLACED(in_force(table, each), table, True)]


def free_mover(table: Table, soldier: Soldier, inches: int) -> Mover:
    """A walk of a set length, whatever the soldier's movement."""
    return mover_for(table, soldier, Order.ADVANCE, running=False).changed(limit=inches * INCH)


def forced_mover(table: Table, soldier: Soldier, limit: int) -> Mover:
    """A move against the soldier's will, which none of its own gear helps."""
    return Mover(table.terrain, soldier.body, limit, WALKING, obstacles_for(table, soldier))


def free_move_option(
    table: Table, soldier: Soldier, label: str, inches: int, verb: str, default: Path = ()
) -> Option[Deed]:
    return move_by_option(table, soldier, free_mover(table, soldier, inches), label, verb, default)


def move_by_option(
    table: Table,
    soldier: Soldier,
    mover: Mover,
    label: str,
    verb: str,
    default: Path = (),
    pusher: Soldier | None = None,
) -> Option[Deed]:
    route = mover.parameter(soldier.id, default=default)

    def declare(values: Values) -> Deed:
        return _Move(soldier.id, values[route], verb, pusher)

    def preview(move: _Move) -> Preview:
        return preview_journey(table, soldier, move.journey)

    hint = f"{soldier.name} moves up to {in_inches(mover.limit)}."
    return Option(label, label, "move", declare, [route], soldier.id, hint, preview=preview)


def fling(match: Battle, piece: PieceId, facing: int, length: int, by: Soldier) -> Step[bool]:
    """Throws a soldier in a level line, to fall where it ends. Gives whether it hit scenery."""
    table, soldier = match.table, match.table[piece]
    end, crashed = _flight(table, soldier, facing, length)
    z, floor = end[2], floor_under(table.terrain, end)
    rest = landing(table, soldier, floor, accept=lambda at: at[2] <= z) or soldier.at
    path = tuple(dict.fromkeys((soldier.at, (*rest[:2], z), rest)))
    journey = Journey(path, horizontal_distance(soldier.at, rest), (z - rest[2],))
    yield from go(match, piece, journey, "is thrown", by)
    return crashed and match.table[piece].place is not None


def _flight(table: Table, soldier: Soldier, facing: int, length: int) -> tuple[Point, bool]:
    at, enemies = soldier.at, [each.body for each in table.enemies(soldier.seat)]
    for along in (*range(_FLIGHT_STEP, length, _FLIGHT_STEP), length):
        here = soldier.body_at(at)
        ahead = soldier.body_at(point_at_bearing(soldier.at, facing, along))
        if any(prism.top > at[2] for prism in prisms_near(table.terrain, ahead, -TOLERANCE)):
            return at, True
        crowding = any(gap(ahead, each) < min(ENEMY_GAP, gap(here, each)) for each in enemies)
        if crowding or gap_to_table_edge(table.terrain, ahead) < 0:
            break
        at = ahead.at
    return at, False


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


def nearest_place(table: Table, soldier: Soldier, wanted: Point) -> Point:
    """A `landing` with no conditions, of which there is always one."""
    place = landing(table, soldier, wanted)
    assert place is not None, "a table is never full"
    return place


def floor_under(terrain: Terrain, point: Point) -> Point:
    x, y, z = point
    return x, y, max((level for level in surfaces_at(terrain, x, y) if level <= z), default=z)


def check_landing(table: Table, soldier: Soldier, at: Point) -> None:
    """Raises `Refusal` unless the soldier may be set down just there."""
    if fault := standing_fault(table.terrain, soldier.body_at(at), obstacles_for(table, soldier)):
        raise Refusal(fault.reason)


def landing_option(
    table: Table,
    soldier: Soldier,
    label: str,
    default: Point,
    *,
    inside: Polygon | None = None,
    around: tuple[Cylinder, int] | None = None,
) -> Option[Point]:
    """Any legal place, `inside` an outline or within a distance `around` something."""
    radius = soldier.profile.radius
    origin, reach = (
        (around[0].at, around[0].radius + around[1] + radius) if around else (None, None)
    )
    where = Place("at", "Place", default, origin, reach, radius=radius)

    def declare(values: Values) -> Point:
        body = soldier.body_at(values[where])
        if inside and not base_inside(body, inside):
            raise Refusal("The whole base must be inside the zone.")
        if around and not within(body, *around):
            raise Refusal(f"That place is more than {in_inches(around[1])} away.")
        check_landing(table, soldier, body.at)
        return body.at

    return Option(label, label, "move", declare, [where], soldier.id if soldier.place else None)


def keep_clear(match: Battle, piece: PieceId) -> Step[None]:
    """A soldier that finds itself too close to an enemy steps to the nearest legal place."""
    soldier = match.table[piece]
    if (at := landing(match.table, soldier, soldier.at)) and at != soldier.at:
        yield from appear(match, piece, at, "steps clear.")


def appear(match: Battle, piece: PieceId, at: Point, text: str) -> Step[None]:
    match.emit(Placed(piece, at, text))
    yield from notice_move(match, piece)
