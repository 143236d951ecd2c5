"""Volumes on the table that carry rules, such as smoke."""

from dataclasses import dataclass

from enfilade.geometry import Area, Point, inches, regular_polygon
from enfilade_protocol.views import ZoneView

ENDLESS_HEIGHT = inches(200)
DRAWN_HEIGHT = inches(6)


@dataclass(frozen=True, slots=True)
class Zone:
    """It is lifted at the end of the Player Turn numbered `until`, if it has one.

    `type` is the Type of Terrain of Special Terrain. One with no `label` is not announced.
    """

    label: str
    area: Area
    rules: tuple[str, ...]
    until: int | None = None
    type: str = ""

    def view(self, number: int) -> ZoneView:
        area = self.area
        return ZoneView(
            id=f"volume:{number}",
            label=self.label,
            polygon=area.polygon,
            base=area.base,
            height=DRAWN_HEIGHT if area.height == ENDLESS_HEIGHT else area.height,
            style=area.kind,
        )


def column(centre: Point, radius: int, kind: str) -> Area:
    """A round area from the table up, without a top."""
    return Area(regular_polygon(centre, radius, 24), 0, ENDLESS_HEIGHT, kind)
