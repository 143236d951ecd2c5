"""The typed parameters of an option: how each is shown to a seat, and how its value is read.

A step deals only in private piece ids. These classes translate to and from the seat's handles,
and list pieces in public order.
"""

import math
import re
from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, Literal, TypeVar
from zlib import crc32

from pydantic import StrictInt, TypeAdapter, ValidationError

from enfilade.engine.errors import Refusal
from enfilade.engine.state import Frozen, PieceId
from enfilade.engine.viewer import Viewer
from enfilade_protocol import prompts as wire
from enfilade_protocol.base import Degrees, Point, Polygon

V = TypeVar("V")
W = TypeVar("W")

_INTEGER: TypeAdapter[int] = TypeAdapter(StrictInt)
_DEGREES: TypeAdapter[int] = TypeAdapter(Degrees)
_POINT: TypeAdapter[Point] = TypeAdapter(Point)
_PATH: TypeAdapter[tuple[Point, ...]] = TypeAdapter(wire.Path)
_HANDLES: TypeAdapter[tuple[str, ...]] = TypeAdapter(tuple[str, ...])
_SHARES: TypeAdapter[dict[str, int]] = TypeAdapter(dict[str, int])
_SPOTS: TypeAdapter[tuple[wire.Spot, ...]] = TypeAdapter(tuple[wire.Spot, ...])


@lru_cache(maxsize=8192)
def slug(label: str) -> str:
    """A label as an id: "Combi Rifle" gives "combi-rifle". Long ones stay distinct."""
    whole = re.sub(r"[^a-z0-9_.]+", "-", label.lower()).strip("-")
    return whole if len(whole) <= 50 else f"{whole[:41]}-{crc32(whole.encode()):08x}"


class Parameter(Frozen, Generic[V], frozen=True, eq=False):
    """`name` keys the value in an answer, and `label` is what the player reads."""

    name: str
    label: str

    @abstractmethod
    def show(self, viewer: Viewer) -> wire.AnyParameter: ...

    @abstractmethod
    def read(self, value: wire.Value, viewer: Viewer) -> V:
        """The value as the step wants it. Raises `Refusal` if it is not one of those offered."""

    def _shaped(self, adapter: TypeAdapter[W], value: wire.Value, shape: str) -> W:
        try:
            return adapter.validate_python(value)
        except ValidationError:
            raise Refusal(f"{self.label}: the value must be {shape}.", "malformed") from None

    def _among(self, offered: Mapping[str, W], key: object) -> W:
        if not isinstance(key, str) or key not in offered:
            raise Refusal(f"{self.label}: that is not one of those offered.")
        return offered[key]


class Values:
    """The values that a player gave, looked up by the parameter itself so that they are typed."""

    def __init__(self, values: Mapping[Parameter[Any], Any]) -> None:
        self._values = values

    def __getitem__(self, parameter: Parameter[V]) -> V:
        value: V = self._values[parameter]
        return value


class Alternative(Frozen, Generic[V], frozen=True):
    value: V
    label: str
    hint: str = ""
    polygon: Polygon | None = None

    def show(self) -> wire.Alternative:
        return wire.Alternative(
            id=slug(self.label), label=self.label, hint=self.hint, polygon=self.polygon
        )


def _by_id(alternatives: Sequence[Alternative[V]]) -> dict[str, V]:
    return {slug(alternative.label): alternative.value for alternative in alternatives}


class Choice(Parameter[V], frozen=True, eq=False):
    """One of several alternatives, whose labels differ. The first is the default."""

    alternatives: Sequence[Alternative[V]]

    def show(self, viewer: Viewer) -> wire.ChoiceParameter:
        shown = tuple(alternative.show() for alternative in self.alternatives)
        return wire.ChoiceParameter(
            name=self.name, label=self.label, alternatives=shown, default=shown[0].id
        )

    def read(self, value: wire.Value, viewer: Viewer) -> V:
        return self._among(_by_id(self.alternatives), value)


class Pieces(Parameter[tuple[PieceId, ...]], frozen=True, eq=False):
    """From `least` to `most` of the candidates. With no `default`, the first in public order."""

    candidates: Collection[PieceId]
    least: int = 1
    most: int = 1
    default: Sequence[PieceId] = ()

    def show(self, viewer: Viewer) -> wire.PiecesParameter:
        handles = tuple(viewer.handles(self.candidates))
        return wire.PiecesParameter(
            name=self.name,
            label=self.label,
            candidates=handles,
            least=self.least,
            most=self.most,
            default=tuple(viewer.handles(self.default)) or handles[: self.least],
        )

    def read(self, value: wire.Value, viewer: Viewer) -> tuple[PieceId, ...]:
        offered = viewer.handles(self.candidates)
        handles = self._shaped(_HANDLES, value, "a list of pieces")
        chosen = tuple(self._among(offered, handle) for handle in handles)
        if len(set(chosen)) != len(chosen):
            raise Refusal(f"{self.label}: each may be chosen only once.")
        if not self.least <= len(chosen) <= self.most:
            span = self.least if self.least == self.most else f"from {self.least} to {self.most}"
            raise Refusal(f"{self.label}: choose {span}.")
        return chosen


class Split(Parameter[dict[PieceId, int]], frozen=True, eq=False):
    """From one to `total` shots, shared among candidates. By default, all at the `favourite`."""

    candidates: Collection[PieceId]
    total: int
    favourite: PieceId | None = None

    def show(self, viewer: Viewer) -> wire.SplitParameter:
        handles = tuple(viewer.handles(self.candidates))
        favourite = viewer.handle(self.favourite) if self.favourite else handles[0]
        return wire.SplitParameter(
            name=self.name,
            label=self.label,
            candidates=handles,
            total=self.total,
            default={favourite: self.total},
        )

    def read(self, value: wire.Value, viewer: Viewer) -> dict[PieceId, int]:
        offered = viewer.handles(self.candidates)
        given = self._shaped(_SHARES, value, "a number of shots for each target")
        shares = {self._among(offered, handle): shots for handle, shots in given.items()}
        if any(shots < 0 for shots in shares.values()):
            raise Refusal(f"{self.label}: a number of shots cannot be negative.")
        if not 1 <= sum(shares.values()) <= self.total:
            raise Refusal(f"{self.label}: share out from 1 to {self.total} shots.")
        return {piece: shares[piece] for piece in offered.values() if shares.get(piece)}


class Place(Parameter[Point], frozen=True, eq=False):
    """A point. With `along`, the nearest of those stops. The option judges the `reach`."""

    default: Point
    origin: Point | None = None
    reach: int | None = None
    along: tuple[Point, ...] = ()
    radius: int = 0

    def show(self, viewer: Viewer) -> wire.PointParameter:
        return wire.PointParameter(
            name=self.name,
            label=self.label,
            origin=self.origin,
            reach=self.reach,
            along=self.along,
            radius=self.radius,
            default=self.default,
        )

    def read(self, value: wire.Value, viewer: Viewer) -> Point:
        point = self._shaped(_POINT, value, "a point")
        return min(self.along, key=lambda stop: math.dist(stop, point), default=point)


class Path(Parameter[V], frozen=True, eq=False):
    """A route. `find` proposes one through waypoints; `check` judges it, and gives the value."""

    piece: PieceId
    start: Point
    limit: int
    find: Callable[[Sequence[Point]], wire.Route]
    check: Callable[[tuple[Point, ...]], V]
    default: tuple[Point, ...] = ()

    def show(self, viewer: Viewer) -> wire.PathParameter:
        return wire.PathParameter(
            name=self.name,
            label=self.label,
            piece=viewer.handle(self.piece),
            start=self.start,
            limit=self.limit,
            default=self.default or (self.start,),
        )

    def read(self, value: wire.Value, viewer: Viewer) -> V:
        path = self._shaped(_PATH, value, "a list of points")
        if path[0] != self.start:
            raise Refusal(f"{self.label}: the route must start where the piece stands.")
        return self.check(path)


class Facing(Parameter[int], frozen=True, eq=False):
    piece: PieceId
    default: int

    def show(self, viewer: Viewer) -> wire.FacingParameter:
        return wire.FacingParameter(
            name=self.name, label=self.label, piece=viewer.handle(self.piece), default=self.default
        )

    def read(self, value: wire.Value, viewer: Viewer) -> int:
        return self._shaped(_DEGREES, value, "from 0 to 359 degrees")


class Template(Parameter[Point], frozen=True, eq=False):
    """Where a template is aimed. The option itself judges the `reach`."""

    origin: Point
    reach: int
    outline: Polygon
    anchor: Literal["aim", "origin"]
    default: Point

    def show(self, viewer: Viewer) -> wire.TemplateParameter:
        return wire.TemplateParameter(
            name=self.name,
            label=self.label,
            origin=self.origin,
            reach=self.reach,
            outline=self.outline,
            anchor=self.anchor,
            default=self.default,
        )

    def read(self, value: wire.Value, viewer: Viewer) -> Point:
        return self._shaped(_POINT, value, "a point")


@dataclass(frozen=True)
class Placed(Generic[V]):
    """A piece set down. `mode` is None for a piece that was offered no modes."""

    piece: PieceId
    at: Point
    facing: int = 0
    mode: V | None = None


@dataclass(frozen=True)
class Placeable(Generic[V]):
    """A piece to set down, and the spot suggested for it. Its first mode is the default."""

    piece: PieceId
    at: Point
    facing: int | None = None
    modes: Sequence[Alternative[V]] = ()


class Placement(Parameter[tuple[Placed[V], ...]], frozen=True, eq=False):
    """A spot for every piece. The option itself judges whether the spots are legal."""

    pieces: Sequence[Placeable[V]]
    zones: tuple[Polygon, ...]

    def show(self, viewer: Viewer) -> wire.PlacementParameter:
        pieces, spots = [], []
        for each in self.pieces:
            handle = viewer.handle(each.piece)
            modes = tuple(mode.show() for mode in each.modes)
            mode = modes[0].id if modes else None
            pieces.append(wire.Placeable(piece=handle, modes=modes, faces=each.facing is not None))
            spots.append(wire.Spot(piece=handle, at=each.at, facing=each.facing or 0, mode=mode))
        return wire.PlacementParameter(
            name=self.name,
            label=self.label,
            pieces=tuple(pieces),
            zones=self.zones,
            default=tuple(spots),
        )

    def read(self, value: wire.Value, viewer: Viewer) -> tuple[Placed[V], ...]:
        spots = self._shaped(_SPOTS, value, "a list of spots")
        offered = {viewer.handle(each.piece): each for each in self.pieces}
        if sorted(spot.piece for spot in spots) != sorted(offered):
            raise Refusal(f"{self.label}: every piece needs exactly one spot.")
        placed = (self._placed(offered[spot.piece], spot) for spot in spots)
        # By position, because any other order could tell which piece is which.
        return tuple(sorted(placed, key=lambda each: each.at))

    def _placed(self, piece: Placeable[V], spot: wire.Spot) -> Placed[V]:
        mode = piece.modes[0].value if piece.modes else None
        if spot.mode is not None:
            mode = self._among(_by_id(piece.modes), spot.mode)
        return Placed(piece.piece, spot.at, spot.facing, mode)


class Number(Parameter[int], frozen=True, eq=False):
    least: int
    most: int
    default: int

    def show(self, viewer: Viewer) -> wire.NumberParameter:
        return wire.NumberParameter(
            name=self.name, label=self.label, least=self.least, most=self.most, default=self.default
        )

    def read(self, value: wire.Value, viewer: Viewer) -> int:
        number = self._shaped(_INTEGER, value, "a whole number")
        if not self.least <= number <= self.most:
            raise Refusal(f"{self.label}: choose from {self.least} to {self.most}.")
        return number
