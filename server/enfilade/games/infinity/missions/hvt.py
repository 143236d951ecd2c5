"""The HVT: a neutral civilian that each player deploys, for the enemy's Classified Objectives."""

from collections.abc import Iterator

from enfilade.engine.errors import Refusal
from enfilade.engine.match import Match, Step
from enfilade.games.infinity.profiles import Profile
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.concealment import add_piece, set_down
from enfilade.games.infinity.sequence.deployment import DEPLOYMENT_BEGINS
from enfilade.games.infinity.sequence.entry import ask_place, forwards, obstacles_to_deploy
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.zones import ENDLESS_HEIGHT
from enfilade.geometry import (
    MM,
    Cylinder,
    Point,
    base_touches,
    inches,
    nearest_standing_place,
    prisms_near,
    rectangle,
)
from enfilade.tabletop import check_deployment

CIVILIAN = Profile("HVT")

HVT = RULES.define("HVT", "Each side deploys a neutral civilian. No attack may harm it.")


def hvts(table: Table, seat: int) -> Iterator[Trooper]:
    """The one that this seat deployed, while it stands."""
    return (each for each in table.standing if each.role == "neutral" and each.seat == seat)


@HVT.on(DEPLOYMENT_BEGINS)
def _deploy(_: Table, context: tuple[Match[Table], int]) -> Step[None]:
    match, seat = context
    civilian = add_piece(match, match.table.force(seat)[0], CIVILIAN, "neutral")
    table, scenario = match.table, match.table.scenario
    margin = scenario.zone_depth + inches(4)
    band = rectangle(0, margin, scenario.width, scenario.depth - margin)
    around = obstacles_to_deploy(table, civilian, aloof=True)

    def settle(placed: Trooper) -> Point:
        check_deployment(table.terrain, [band], [(CIVILIAN.name, placed.body)], around)
        if not _in_the_open(table, placed.body):
            raise Refusal("The HVT may not be on or inside scenery.")
        return placed.at

    wanted = scenario.width // 2, scenario.depth - margin if table.armies[seat].edge else margin, 0
    suggested = nearest_standing_place(
        table.terrain,
        civilian.body.moved_to(wanted),
        around,
        inside=band,
        accept=lambda at: _in_the_open(table, civilian.body.moved_to(at)),
    )
    if suggested:
        title = "Deploy your HVT, at least 4″ outside both Deployment Zones"
        at = yield from ask_place(match, title, civilian.changed(at=suggested), [band], settle)
        set_down(match, civilian, at, forwards(table, seat), "model", "")


def _in_the_open(table: Table, body: Cylinder) -> bool:
    site = table.scenario.mission and table.scenario.mission.site
    if body.at[2] or (site and base_touches(body, site)):
        return False
    near = prisms_near(table.terrain, Cylinder(body.at, body.radius, ENDLESS_HEIGHT), MM)
    return not any(each.kind == "roof" and base_touches(body, each.polygon) for each in near)
