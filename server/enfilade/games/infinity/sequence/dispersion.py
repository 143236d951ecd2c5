"""Dispersion: where something comes down after a failed roll."""

from enfilade.engine.match import Match
from enfilade.engine.match_events import Rolled
from enfilade.games.infinity.rolls import D20
from enfilade.games.infinity.table import Table
from enfilade.geometry import Point, Terrain, bearing, inches, point_at_bearing
from enfilade.tabletop import in_inches

DISPERSION = inches(16)
ARROWS = 10


def disperse(match: Match[Table], seat: int, aim: Point) -> Point:
    """The point may be off the table or in a wall: the rule that disperses says what then."""
    dice = match.roll(1, D20)
    result = f"{in_inches(DISPERSION)} along arrow {_arrow(dice.total) + 1}"
    match.emit(Rolled("Dispersion", seat, dice, outcome=result))
    return dispersed(match.table.terrain, aim, dice.total)


def dispersed(terrain: Terrain, aim: Point, face: int) -> Point:
    """Arrow 1 points at the centre of the table, and the others follow clockwise."""
    first = bearing(aim, (terrain.width // 2, terrain.depth // 2, 0))
    return point_at_bearing(aim, first - _arrow(face) * 360 // ARROWS, DISPERSION)


def _arrow(face: int) -> int:
    return (face - 1) % ARROWS
