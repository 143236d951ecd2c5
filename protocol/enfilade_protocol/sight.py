"""What a piece would see, and who would see it, by what the asker knows."""

from typing import Literal

from enfilade_protocol.base import Length, Model, Point, Token, Told
from enfilade_protocol.prompts import Path


class Survey(Model):
    """Imagines a piece moved along a path, legal or not. A path of one point stands it there."""

    piece: Token
    path: Path
    field: bool = False
    """Whether to work out the field of view from the path's end."""
    prospects: bool = False
    """Whether to size up the piece against each enemy, and list where it could score."""


class Watcher(Told):
    """An enemy that has a line to the piece, first at `first`, `after` so much of the path."""

    piece: str
    first: Point
    after: Length
    at_end: bool


class Threat(Told):
    """One way to attack, and roughly the health that it takes from a target in the open."""

    label: str
    reach: Length
    wounds: float
    after_moving: float = 0
    """The wounds once the piece has moved; none if it cannot then attack."""
    area: bool = False
    charge: bool = False
    """Whether it means closing in, for a whole fight in which the target strikes back."""


class Tempo(Told):
    """How far a piece may move and still attack, and how often it may attack in a round."""

    stride: Length
    attacks: int


class Matchup(Told):
    """What a piece `deals` to an enemy `piece` that it can see, and `takes` from it."""

    piece: str
    tempo: Tempo
    deals: tuple[Threat, ...]
    takes: tuple[Threat, ...]
    behind: int = 0
    """By how many points the enemy's side trails the foremost rival."""


class Goal(Told):
    """A place that is worth `points`, for a piece whose centre is `within` so much of it.

    A `race` goes to the first piece there, an `errand` is this piece's alone, and a `post` counts
    when the match ends. `deed` is the label of an option that must then be taken.
    """

    label: str
    kind: Literal["race", "errand", "post"]
    at: Point
    within: Length
    points: int
    deed: str | None = None
    due: int | None = None
    """The rounds before it may count, if that can be sooner than the last."""
    onward: Length = 0
    """How far what is won there must then be taken."""


class Prize(Told):
    """Points beyond its bounty that hang on a piece's `life`, or on its ending at full `health`."""

    piece: str
    stake: Literal["life", "health"]
    points: int


class Prospects(Told):
    """These hold wherever the piece stands."""

    tempo: Tempo
    matchups: tuple[Matchup, ...]
    goals: tuple[Goal, ...]
    prizes: tuple[Prize, ...] = ()
    lead: int | None = None
    """By how much the piece's side is past the margin of victory, in points that its seat knows."""


class Sight(Told):
    """`field` holds the centres of the squares, `step` wide, on which a like model is in sight."""

    watchers: tuple[Watcher, ...]
    field: tuple[Point, ...] = ()
    step: Length = 0
    prospects: Prospects | None = None
    """If they were asked for, and the game has them."""
