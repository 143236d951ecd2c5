"""The alternative deployment: each soldier moves on from its edge with its first order."""

from collections.abc import Iterator
from functools import partial

from enfilade.engine.asking import Option
from enfilade.engine.parameters import Place, Values
from enfilade.engine.state import Setup
from enfilade.games.star_breach.edges import edge_point, frontage
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.sequence.acts import ORDER_BARS, Deed, Proposal
from enfilade.games.star_breach.sequence.displacement import appear, nearest_place
from enfilade.games.star_breach.sequence.movement import MOVE_LIMIT, Moving
from enfilade.games.star_breach.sequence.orders import PREPARATIONS
from enfilade.games.star_breach.table import Order, Soldier, Table
from enfilade.geometry import INCH
from enfilade_protocol.lobby import SettingInfo
from enfilade_protocol.prompts import Alternative

DEPLOYMENT = SettingInfo(
    id="deployment",
    label="Deployment",
    alternatives=(
        Alternative(id="standard", label="Standard"),
        Alternative(id="alternative", label="Move on in the first turn (two players only)"),
    ),
)

ALTERNATIVE_DEPLOYMENT = RULES.define(
    "Alternative Deployment", "In the first turn, comes on at its edge with an Advance or a Run."
)


def moves_on(setup: Setup) -> bool:
    return setup.players == 2 and setup.settings.get(DEPLOYMENT.id) == "alternative"


@ALTERNATIVE_DEPLOYMENT.on(PREPARATIONS)
def _come_on(bearer: Soldier, table: Table) -> Iterator[Option[Deed]]:
    zone, radius = table.warbands[bearer.seat].zone, bearer.profile.radius
    if bearer.place or bearer.orders or table.turn != 1 or zone is None:
        return
    start, end = frontage(table.terrain, zone)
    spots = range(start + radius, end - radius + 1, INCH // 2)
    stops = tuple(edge_point(table.terrain, zone.edge, along, radius) for along in spots)
    roster = [soldier.id for soldier in table.roster(bearer.seat)]
    suggested = stops[len(stops) * (roster.index(bearer.id) + 1) // (len(roster) + 1)]
    where = Place("at", "Where it comes on", suggested, along=stops, radius=radius)

    def declare(values: Values) -> Deed:
        at = nearest_place(table, bearer, values[where])
        return partial(appear, piece=bearer.id, at=at, text="comes onto the table.")

    hint = "Start at your edge, then Advance or Run."
    yield Option("come-on", f"Bring on {bearer.name}", "move", declare, [where], bearer.id, hint)


@ALTERNATIVE_DEPLOYMENT.on(ORDER_BARS)
def _advance_or_run_first(bearer: Soldier, proposal: Proposal) -> Iterator[str]:
    first = proposal.table.turn == 1 and not bearer.orders
    if first and proposal.order not in (Order.ADVANCE, Order.RUN, Order.ASSAULT):
        yield "A soldier comes onto the table with an Advance or a Run."


@ALTERNATIVE_DEPLOYMENT.on(MOVE_LIMIT)
def _measured_from_the_edge(bearer: Soldier, moving: Moving, limit: int) -> int:
    """It starts wholly on the table, so its base has already come that far."""
    first = moving.table.turn == 1 and not bearer.orders
    return max(0, limit - 2 * bearer.profile.radius) if first else limit
