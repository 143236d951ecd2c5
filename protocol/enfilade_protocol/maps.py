"""Tables that players lay out themselves: the format, and what the server says of one."""

from typing import Annotated, Literal

from pydantic import Field

from enfilade_protocol.base import Degrees, Model, Name, Sent
from enfilade_protocol.views import TableView, ZoneView

MOST_FEATURES = 120
MOST_MAP_CHARACTERS = 60_000

_INCH = 254

Span = Annotated[int, Field(ge=24 * _INCH, le=72 * _INCH)]
Coordinate = Annotated[int, Field(ge=-120 * _INCH, le=120 * _INCH)]
"""It may be off the table, so that a table can be made smaller before its scenery is moved."""
Extent = Annotated[int, Field(ge=40, le=24 * _INCH)]

FeatureKind = Literal[
    "building", "crate", "wall", "barrier", "pillar", "walkway", "rubble", "woods"
]
Side = Literal["front", "right", "back", "left"]
"""Until a feature is turned, its front faces the near edge of the table, where y is 0."""


class Feature(Model):
    """One piece of scenery, with its middle at `x` and `y`, turned counter-clockwise.

    If it `stacks`, it rests on any larger feature that it overlaps. Only a building has `doors`
    and `windows`.
    """

    kind: FeatureKind
    x: Coordinate
    y: Coordinate
    width: Extent
    depth: Extent
    height: Annotated[int, Field(ge=30, le=8 * _INCH)]
    turn: Degrees = 0
    stacks: bool = True
    doors: Annotated[tuple[Side, ...], Field(max_length=4)] = ()
    windows: Annotated[tuple[Side, ...], Field(max_length=4)] = ()
    ladders: Annotated[tuple[Side, ...], Field(max_length=4)] = ()


class TableMap(Model):
    """With a `deployment` depth, the zones along the edges are that deep, not the game's own."""

    version: Literal[1]
    name: Name
    width: Span
    depth: Span
    deployment: Annotated[int, Field(ge=3 * _INCH, le=24 * _INCH)] | None = None
    features: Annotated[tuple[Feature, ...], Field(max_length=MOST_FEATURES)] = ()


class MapFile(Sent):
    """`POST /api/maps/read`: a map as it was pasted or uploaded."""

    text: Annotated[str, Field(max_length=MOST_MAP_CHARACTERS)]


class MapWish(Sent):
    """`POST /api/maps/generate`."""

    width: Span
    depth: Span
    seed: Annotated[int, Field(ge=0, lt=2**31)]


class MapFault(Model):
    """`feature` is the place in the map's list of the one at fault, if it is one."""

    reason: str
    feature: int | None = None


class MapReview(Model):
    """`POST /api/maps/review`: the table as a match would show it. `levels` has the height at
    which each feature stands. A map with `faults` cannot be played."""

    table: TableView
    zones: tuple[ZoneView, ...]
    levels: tuple[int, ...]
    faults: tuple[MapFault, ...]


class ReadyMap(Model):
    id: str
    summary: str
    map: TableMap


class Atlas(Model):
    """`GET /api/maps`."""

    maps: tuple[ReadyMap, ...]
