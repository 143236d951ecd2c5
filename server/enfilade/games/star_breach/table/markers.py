"""What lies on the table besides soldiers and scenery."""

from dataclasses import dataclass

from enfilade.engine.state import PieceId
from enfilade.games.star_breach.table.timing import Time
from enfilade.geometry import MM, Cylinder, Point

TOKEN_HEIGHT = 10 * MM


@dataclass(frozen=True, slots=True)
class Token:
    """Something on the table that is no soldier, and the seat whose it is, if any.

    While it has a `carrier` it is wherever that soldier is, and `at` is where it last lay.
    """

    id: str
    label: str
    at: Point
    radius: int
    seat: int | None = None
    carrier: PieceId | None = None

    @property
    def body(self) -> Cylinder:
        return Cylinder(self.at, self.radius, TOKEN_HEIGHT)


@dataclass(frozen=True, slots=True)
class Cloud:
    """Smoke: it blocks sight but not movement, `until` a phase is over."""

    body: Cylinder
    until: Time
