"""The sight tools. A game says who sees what; this turns that into a `Sight` for a player."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from enfilade.engine.errors import Refusal
from enfilade.engine.state import PieceId
from enfilade.engine.viewer import Viewer
from enfilade.geometry import INCH, Point, Terrain, nearest_on_path, path_length, surfaces_at
from enfilade.tabletop.showing import in_inches
from enfilade_protocol.sight import Sight, Survey, Watcher

FIELD_STEP = INCH
LONGEST_PATH = 100 * INCH


def surveyed(viewer: Viewer, terrain: Terrain, survey: Survey, known: Iterable[PieceId]) -> PieceId:
    """The piece that a survey is about. An unknown one is refused just as a secret one is."""
    piece = viewer.handles(known).get(survey.piece)
    if piece is None:
        raise Refusal("There is no such piece.")
    if not all(0 <= x <= terrain.width and 0 <= y <= terrain.depth for x, y, _ in survey.path):
        raise Refusal("That is off the table.")
    if path_length(survey.path) > LONGEST_PATH:
        raise Refusal(f"A path to look along is at most {in_inches(LONGEST_PATH)}.")
    return piece


def sight_of(
    viewer: Viewer,
    terrain: Terrain,
    survey: Survey,
    sightings: Mapping[PieceId, Sequence[Point]],
    sees: Callable[[Point], bool],
) -> Sight:
    """`sightings` has the places of the path that each enemy sees, in order.

    `sees` says whether the piece, at the path's end, would see its like standing at a place.
    """
    watchers = tuple(
        Watcher(
            piece=handle,
            first=places[0],
            after=nearest_on_path(survey.path, places[0]).distance,
            at_end=places[-1][:2] == survey.path[-1][:2],
        )
        for handle, piece in viewer.handles(sightings).items()
        if (places := sightings[piece])
    )
    if not survey.field:
        return Sight(watchers=watchers)
    return Sight(watchers=watchers, field=tuple(filter(sees, _squares(terrain))), step=FIELD_STEP)


def _squares(terrain: Terrain) -> list[Point]:
    """The middle of each square of the table, on every floor that it has."""
    return [
        (x, y, z)
        for x in range(FIELD_STEP // 2, terrain.width, FIELD_STEP)
        for y in range(FIELD_STEP // 2, terrain.depth, FIELD_STEP)
        for z in surfaces_at(terrain, x, y)
    ]
