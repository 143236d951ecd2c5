"""Weapons that are aimed in their own way: smoke, corridors, homing missiles and two modes."""

from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.field import CloudRaised
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.sequence.aiming import FIRE_MODES, SPOTTERS, SPREAD, Aiming, Salvo
from enfilade.games.star_breach.sequence.shooting import AREA_RADIUS, DISCHARGED, Discharge, Spread
from enfilade.games.star_breach.table import Cloud, Soldier, Table
from enfilade.geometry import (
    INCH,
    TOLERANCE,
    Cylinder,
    Point,
    bearing,
    gap_to_point,
    nearest_on_path,
    point_at_bearing,
)
from enfilade_protocol.views import Mark

SMOKE = RULES.define(
    "Smoke",
    'No roll. Its cloud, 4" wide and 6" high, blocks sight until the next turn ends, and gives '
    "cover to those inside.",
)


@SMOKE.on(DISCHARGED)
def _billow(bearer: Soldier, discharge: Discharge) -> None:
    match, volley = discharge
    body = Cylinder(volley.aim, AREA_RADIUS, 6 * INCH)
    match.emit(CloudRaised(Cloud(body, match.table.next_turn_end)))


class _Corridor(Spread):
    """It starts at the shooter's base, so it spares the shooter and those behind it."""

    def caught(self, table: Table, shooter: Soldier, aim: Point) -> tuple[PieceId, ...]:
        return tuple(
            each.id
            for each in table.standing
            if (abreast := nearest_on_path((shooter.at, aim), each.at)).distance > 0
            and gap_to_point(each.body, abreast.at) <= AREA_RADIUS + TOLERANCE
        )

    def mark(self, shooter: Soldier, aim: Point) -> Mark:
        facing = bearing(shooter.at, aim)
        cap = (point_at_bearing(aim, facing + turn, AREA_RADIUS) for turn in range(-90, 91, 30))
        mouth = (point_at_bearing(shooter.at, facing + turn, AREA_RADIUS) for turn in (90, -90))
        return Mark(style="area", points=(*cap, *mouth), seat=shooter.seat)


RULES.define("Corridor", 'Its area is 4" wide, all the way from the shooter to the aim.').on(
    SPREAD
)(lambda bearer, aiming, spread: _Corridor())

RULES.define("Homing", "May be aimed at any point that a friend sees.").on(SPOTTERS)(
    lambda bearer, aiming: aiming.table.friends(bearer)
)


@RULES.define("Focusable", "May instead make 3 rolls at one target.").on(FIRE_MODES)
def _focus(bearer: Soldier, aiming: Aiming, modes: Salvo) -> Salvo:
    return *modes, modes[0].changed(name=f"Focused {modes[0].name}", rolls=3, area=False)
