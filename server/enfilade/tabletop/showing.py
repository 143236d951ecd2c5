"""Geometry as players see it."""

from enfilade.engine.viewer import Viewer
from enfilade.geometry import INCH, Point, Terrain, regular_polygon
from enfilade_protocol.views import LadderView, Mark, PrismView, TableView, ZoneView


def in_inches(length: int) -> str:
    """A length to a tenth of an inch: 4″, 3.5″."""
    return f"{round(length / INCH, 1):g}″"


def circle_mark(centre: Point, radius: int, seat: int) -> Mark:
    points = tuple((x, y, centre[2]) for x, y in regular_polygon(centre, radius, 24))
    return Mark(style="area", points=points, seat=seat)


def terrain_views(viewer: Viewer, terrain: Terrain) -> tuple[TableView | ZoneView, ...]:
    """The table and its areas."""
    prisms = tuple(
        PrismView(
            polygon=prism.polygon,
            base=prism.base,
            height=prism.height,
            style=prism.kind,
            building=prism.building,
        )
        for prism in terrain.prisms
    )
    ladders = tuple(LadderView(foot=ladder.foot, top=ladder.top) for ladder in terrain.ladders)
    zones = (
        ZoneView(
            id=f"area:{number}",
            label=area.kind.capitalize(),
            polygon=area.polygon,
            base=area.base,
            height=area.height,
            style=area.kind,
        )
        for number, area in enumerate(terrain.areas)
    )
    table = TableView(width=terrain.width, depth=terrain.depth, prisms=prisms, ladders=ladders)
    return table, *zones
