"""The places where a soldier could score, as its player is told of them."""

from collections.abc import Iterator

from enfilade.games.star_breach.edges import EDGES, edge_length, edge_offsets, edge_point
from enfilade.games.star_breach.table import Soldier, Table
from enfilade.geometry import INCH, TOLERANCE
from enfilade_protocol.sight import Goal

_ASIDE = 0, -7 * INCH, 7 * INCH, -14 * INCH, 14 * INCH


def races(
    table: Table, soldier: Soldier, label: str, points: int, deed: str | None = None
) -> Iterator[Goal]:
    """A goal for each token of a kind that lies on the table, and is not the soldier's own."""
    for token in table.tokens:
        if token.label == label and not token.carrier and token.seat != soldier.seat:
            near = token.radius + soldier.profile.radius
            yield Goal(label=label, kind="race", at=token.at, within=near, points=points, deed=deed)


def edge_errands(table: Table, soldier: Soldier, edge: int, points: int) -> Iterator[Goal]:
    """The nearest place on an edge, and others to each side in case that one is guarded."""
    return (edge_errand(table, soldier, edge, points, aside) for aside in _ASIDE)


def edge_errand(table: Table, soldier: Soldier, edge: int, points: int, aside: int = 0) -> Goal:
    along, _ = edge_offsets(table.terrain, edge, soldier.at)
    radius = soldier.profile.radius
    along = max(radius, min(along + aside, edge_length(table.terrain, edge) - radius))
    at = edge_point(table.terrain, edge, along, radius)
    return Goal(label=f"{EDGES[edge]} edge", kind="errand", at=at, within=TOLERANCE, points=points)


def errands_to_any_edge(table: Table, soldier: Soldier, points: int) -> Iterator[Goal]:
    return (edge_errand(table, soldier, edge, points) for edge in range(len(EDGES)))
