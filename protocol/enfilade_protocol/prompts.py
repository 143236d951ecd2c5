"""How the server asks a seat to decide, and the shape of the answer.

A prompt holds questions, a question holds options, and an option holds typed parameters. The
answer picks one option for each question, with a value for each of its parameters.
"""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field, StrictInt

from enfilade_protocol.base import (
    Degrees,
    Length,
    Model,
    Modifier,
    Point,
    Polygon,
    Seat,
    Token,
    Told,
)
from enfilade_protocol.views import Mark

MOST_POINTS = 128
MOST_PIECES = 64

Path = Annotated[tuple[Point, ...], Field(min_length=1, max_length=MOST_POINTS)]


class Spot(Model):
    """Where one piece is set down. `mode` is one of the modes that it was offered."""

    piece: Token
    at: Point
    facing: Degrees = 0
    mode: Token | None = None


Value = Annotated[
    StrictInt
    | Token
    | Point
    | Path
    | Annotated[tuple[Token, ...], Field(max_length=MOST_PIECES)]
    | Annotated[tuple[Spot, ...], Field(max_length=MOST_PIECES)]
    | Annotated[dict[Token, StrictInt], Field(max_length=MOST_PIECES)],
    Field(union_mode="left_to_right"),
]
"""The first shape that fits is taken, which saves trying the rest."""


class Alternative(Told):
    """One answer to a choice. With a `polygon`, it is also a region of the table."""

    id: str
    label: str
    hint: str = ""
    polygon: Polygon | None = None


class Parameter(Told):
    """Each kind of parameter has a `default`, which has the shape of its value."""

    name: str
    label: str


class ChoiceParameter(Parameter):
    kind: Literal["choice"] = "choice"
    alternatives: tuple[Alternative, ...]
    default: str


class PiecesParameter(Parameter):
    kind: Literal["pieces"] = "pieces"
    candidates: tuple[str, ...]
    least: int
    most: int
    default: tuple[str, ...]


class SplitParameter(Parameter):
    """Up to `total` shots, shared among the candidates."""

    kind: Literal["split"] = "split"
    candidates: tuple[str, ...]
    total: int
    default: dict[str, int]


class PointParameter(Parameter):
    """A point: on the path `along` if there is one, and within `reach` of `origin` if given."""

    kind: Literal["point"] = "point"
    origin: Point | None = None
    reach: Length | None = None
    along: tuple[Point, ...] = ()
    radius: Length = 0
    default: Point


class PathParameter(Parameter):
    """A route for a piece, from `start`. The server finds one on request."""

    kind: Literal["path"] = "path"
    piece: str
    start: Point
    limit: Length
    default: tuple[Point, ...]


class FacingParameter(Parameter):
    kind: Literal["facing"] = "facing"
    piece: str
    default: Degrees


class TemplateParameter(Parameter):
    """A template, whose value is the point aimed at.

    `outline` is drawn with its x axis pointing from `origin` to the aim, and its zero on the
    `anchor`: the aim for a blast, the origin for a flame.
    """

    kind: Literal["template"] = "template"
    origin: Point
    reach: Length
    outline: Polygon
    anchor: Literal["aim", "origin"]
    default: Point


class Placeable(Told):
    piece: str
    modes: tuple[Alternative, ...] = ()
    faces: bool = False


class PlacementParameter(Parameter):
    """A spot for each of several pieces, inside the zones."""

    kind: Literal["placement"] = "placement"
    pieces: tuple[Placeable, ...]
    zones: tuple[Polygon, ...]
    default: tuple[Spot, ...]


class NumberParameter(Parameter):
    kind: Literal["number"] = "number"
    least: int
    most: int
    default: int


AnyParameter = Annotated[
    ChoiceParameter
    | PiecesParameter
    | SplitParameter
    | PointParameter
    | PathParameter
    | FacingParameter
    | TemplateParameter
    | PlacementParameter
    | NumberParameter,
    Field(discriminator="kind"),
]

Intent = Literal["attack", "move", "defend", "support", "pass"]
"""What sort of thing an option does: enough for an icon, or for a bot that knows no rules."""


class Option(Told):
    """Something a seat may do, by `piece` if one acts. `barred` says why it may not just now."""

    id: str
    label: str
    intent: Intent
    hint: str = ""
    piece: str | None = None
    parameters: tuple[AnyParameter, ...] = ()
    barred: str | None = None


class Question(Told):
    """One decision, about `piece` if it names one. `default` is the id of an option.

    The pieces in `folded` have further options, which are worked out only on request.
    """

    label: str
    piece: str | None = None
    options: tuple[Option, ...]
    default: str
    folded: tuple[str, ...] = ()

    def unfolded(self, options: tuple[Option, ...]) -> "Question":
        """The whole question, given the options of all its folded pieces."""
        return self.changed(options=options + self.options, folded=())


class Prompt(Told):
    """All that one seat must decide now. Ids count per seat.

    A reaction window in which nothing can react has no questions, and is still answered.
    """

    id: int
    seat: Seat
    title: str
    reaction: bool
    questions: tuple[Question, ...]

    @property
    def folded(self) -> list[int]:
        """The numbers of the questions that have folded pieces."""
        return [number for number, question in enumerate(self.questions) if question.folded]

    def unfolded(self, options: Mapping[int, tuple[Option, ...]]) -> "Prompt":
        """With all the options of each of those questions."""
        questions = (
            question.unfolded(options[number]) if question.folded else question
            for number, question in enumerate(self.questions)
        )
        return self.changed(questions=tuple(questions))


class Pick(Model):
    """The answer to one question. A parameter that is left out takes its default."""

    option: Token
    values: Annotated[dict[Token, Value], Field(max_length=16)] = Field(default_factory=dict)


def default_picks(prompt: Prompt) -> tuple[Pick, ...]:
    """The answer that is always legal."""
    return tuple(Pick(option=question.default) for question in prompt.questions)


class Forecast(Told):
    """A roll that a pick would lead to."""

    label: str
    terms: tuple[Modifier, ...] = ()
    goal: str = ""


Stake = Literal["health", "life", "action", "state"]
"""What a piece stands to lose or keep. With its `life` it is out of the fight."""


class Odds(Told):
    """The exact chance, from 0 to 1, of something that is `wanted` by the seat, or is not."""

    label: str
    chance: float
    wanted: bool
    piece: str | None = None
    stake: Stake | None = None
    health: float | None = None
    """The mean health that is lost or regained, misses included, where the game works it out."""
    avoidable: bool = False
    """Whether the piece may still give up its action to better its chances."""


class Band(Told):
    """A range band, which ends at `reach`."""

    reach: Length
    modifier: int


class Ranging(Told):
    """A weapon's range bands, nearest first, and how far off its target is."""

    label: str
    distance: Length
    bands: tuple[Band, ...]


class Preview(Told):
    """What a pick would do, by what the seat knows; or why it would be refused.

    `touched` lists the pieces that a template or an area would affect.
    """

    refusal: str | None = None
    forecasts: tuple[Forecast, ...] = ()
    odds: tuple[Odds, ...] = ()
    notes: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    ranges: tuple[Ranging, ...] = ()
    touched: tuple[str, ...] = ()


class Route(Told):
    """A legal path towards the last waypoint, what it costs, and whether it gets there."""

    path: tuple[Point, ...]
    length: Length
    arrives: bool
