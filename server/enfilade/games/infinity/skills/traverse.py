"""Climbing Plus, sideways: along a wall and round its outer corners, gaining or losing height."""

from collections.abc import Iterator
from contextlib import suppress

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.parameters import Facing, Number, Place, Values
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.movement import mover
from enfilade.games.infinity.skills.climb import Climb
from enfilade.games.infinity.skills.jump import trespasses
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import INCH, TOLERANCE, Point, inches, path_length, touching
from enfilade.geometry.walls import along_wall, holds_on
from enfilade.tabletop import Journey, in_inches


def traverse_options(
    table: Table, trooper: Trooper, skill: Skill, limit: int, *, hanging: bool
) -> Iterator[Option[Declaration]]:
    """It ends on the wall, so one that starts at its foot must go up."""
    ways = along_wall(table.terrain, trooper.body, limit)
    routes = {way[n]: way[: n + 1] for way in ways for n in range(1, len(way))}
    if not routes:
        return
    most = limit // INCH
    least = -min(most, (trooper.at[2] - 1) // INCH) if hanging else 1
    place = Place("along", "Along the wall to", next(iter(routes)), along=tuple(routes))
    rise = Number("rise", "Inches up, or down", least, most, max(least, 0))
    facing = Facing("facing", "Facing", trooper.id, trooper.facing)

    def journey(to: Point, height: int) -> Journey:
        level, climb = routes[to], inches(height)
        path = tuple((x, y, z + climb * n // (len(level) - 1)) for n, (x, y, z) in enumerate(level))
        if (length := path_length(path)) > limit + TOLERANCE:
            raise Refusal(f"That is {in_inches(length)}, and it can move {in_inches(limit)}.")
        bodies = [trooper.body.moved_to(at) for at in path[1:]]
        if not all(holds_on(table.terrain, body) for body in bodies):
            raise Refusal("There is no clear wall to hold on to all that way.")
        for other in (each for each in table.standing if each.id != trooper.id):
            passed = bodies if other.seat != trooper.seat else bodies[-1:]
            if any(touching(body, other.body) for body in passed):
                raise Refusal("Another model is in the way.")
        for reason in trespasses(mover(table, trooper, limit), path):
            raise Refusal(reason)
        return Journey(path, length)

    def declare(values: Values) -> Climb:
        route = journey(values[place], values[rise])
        return Climb(skill, trooper.id, route, values[facing], hangs=True)

    with suppress(Refusal):
        journey(place.default, rise.default)
        name = f"{skill.name}: sideways"
        yield Option(name, name, "move", declare, [place, rise, facing])
