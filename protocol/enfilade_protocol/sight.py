"""What a piece would see, and who would see it, by what the asker knows."""

from enfilade_protocol.base import Length, Model, Point, Token
from enfilade_protocol.prompts import Path


class Survey(Model):
    """Imagines a piece moved along a path, legal or not. A path of one point stands it there."""

    piece: Token
    path: Path
    field: bool = False
    """Whether to work out the field of view from the path's end."""


class Watcher(Model):
    """An enemy that has a line to the piece, first at `first`, `after` so much of the path."""

    piece: str
    first: Point
    after: Length
    at_end: bool


class Sight(Model):
    """`field` holds the centres of the squares, `step` wide, on which a like model is in sight."""

    watchers: tuple[Watcher, ...]
    field: tuple[Point, ...] = ()
    step: Length = 0
