"""The entities that make up one audience's view of a match.

They are allow-lists: none has a field in which a secret could ride along.
"""

from typing import Annotated, Literal

from pydantic import Field

from enfilade_protocol.base import Degrees, Length, Point, Polygon, Seat, Stage, Told, Tone, Waiting
from enfilade_protocol.conduct import ClockView, MotionView


class ScoreLine(Told):
    label: str
    points: int


class Score(Told):
    seat: Seat
    total: int
    lines: tuple[ScoreLine, ...] = ()
    notes: tuple[str, ...] = ()


class Result(Told):
    """How a match ended. A draw has no winners."""

    winners: tuple[Seat, ...]
    verdict: str
    scores: tuple[Score, ...]


class MatchView(Told):
    """The match as a whole. `deciding` lists the seats that play waits for."""

    kind: Literal["match"] = "match"
    id: str = "match"
    game: str
    scenario: str
    stage: Stage
    deciding: tuple[Seat, ...]
    result: Result | None
    seed_hash: str
    seed: str | None


class SeatView(Told):
    """Who sits in a seat; `name` is null while it is empty."""

    kind: Literal["seat"] = "seat"
    id: str
    seat: Seat
    name: str | None
    bot: bool
    waiting: Waiting
    away: bool = False
    resigned: bool = False


class TurnView(Told):
    """Where the game stands: "Round 2 of 3", "Orders", whose turn, which pieces are acting."""

    kind: Literal["turn"] = "turn"
    id: str = "turn"
    round: str
    phase: str
    seat: Seat | None = None
    pieces: tuple[str, ...] = ()
    rounds_left: int | None = None
    """The most that can follow this one."""


class Counter(Told):
    """A number on the tracker. With `of`, it is drawn as that many pips, `value` of them lit."""

    label: str
    value: int
    of: int | None = None


class Note(Told):
    """A named fact with its explanation: a state, a rule, a weapon, an objective."""

    label: str
    detail: str = ""
    tone: Tone = "plain"


class ForceView(Told):
    """One seat's side: its Orders, its score, and whatever else the audience may know."""

    kind: Literal["force"] = "force"
    id: str
    seat: Seat
    name: str
    team: int | None = None
    counters: tuple[Counter, ...] = ()
    notes: tuple[Note, ...] = ()


class BagView(Told):
    """A bag of dice, each given as the seat that owns it."""

    kind: Literal["bag"] = "bag"
    id: str
    label: str
    dice: tuple[Seat, ...]
    next: bool = False


class PrismView(Told):
    polygon: Polygon
    base: Length
    height: Length
    style: str
    building: int | None = None


class LadderView(Told):
    foot: Point
    top: Point


class TableView(Told):
    kind: Literal["table"] = "table"
    id: str = "table"
    width: Length
    depth: Length
    prisms: tuple[PrismView, ...]
    ladders: tuple[LadderView, ...]


class ZoneView(Told):
    """A region: flat for a deployment zone or a sector, with a height for smoke or woods."""

    kind: Literal["zone"] = "zone"
    id: str
    label: str
    polygon: Polygon
    base: Length = 0
    height: Length = 0
    style: str = "plain"
    seat: Seat | None = None


Figure = Literal["light", "heavy", "leader", "mech", "remote", "beast", "marker", "device"]


class PieceView(Told):
    """A model or a marker. `at` is null off the table, and `facing` where it sees all round.

    A `concealed` piece is one that other seats see as a marker, or do not see at all. A `neutral`
    one is a civilian that its seat has deployed, and no part of its force.
    """

    kind: Literal["piece"] = "piece"
    id: str
    seat: Seat
    name: str
    figure: Figure
    at: Point | None
    facing: Degrees | None = None
    radius: Length
    height: Length
    posture: Literal["standing", "low", "fallen"] = "standing"
    health: Counter | None = None
    badges: tuple[Note, ...] = ()
    concealed: bool = False
    neutral: bool = False
    spent: bool = False
    bounty: int | None = None
    """The points that its enemies score if it falls, where all may know."""


class Stat(Told):
    label: str
    value: str


class Section(Told):
    heading: str
    notes: tuple[Note, ...]


class CardView(Told):
    """A piece's profile. It is apart from the piece so that a move does not send it again."""

    kind: Literal["card"] = "card"
    id: str
    piece: str
    title: str
    subtitle: str = ""
    stats: tuple[Stat, ...] = ()
    sections: tuple[Section, ...] = ()


class TokenView(Told):
    """Something on the table that is not a piece: a cache, an objective.

    `scenery` is a door or the like, which is no objective.
    """

    kind: Literal["token"] = "token"
    id: str
    label: str
    at: Point
    radius: Length
    seat: Seat | None = None
    scenery: bool = False


class Mark(Told):
    """A drawing on the table: a route, a line of fire, or the closed outline of an area."""

    style: Literal["path", "fire", "sight", "area"]
    points: tuple[Point, ...]
    seat: Seat | None = None
    label: str = ""


class MarksView(Told):
    """What has been declared and not yet resolved."""

    kind: Literal["marks"] = "marks"
    id: str = "marks"
    marks: tuple[Mark, ...]


class Ring(Told):
    """A distance that matters around every piece, from the edge of its base."""

    label: str
    reach: Length


class AidsView(Told):
    """The help that players get before they commit. A view without one allows measuring."""

    kind: Literal["aids"] = "aids"
    id: str = "aids"
    measuring: bool = True
    rings: tuple[Ring, ...] = ()


class Leaning(Told):
    id: str
    label: str


class PreferenceView(Told):
    """Something that the seat may settle beforehand, with `prefer`. Only that seat is sent it."""

    kind: Literal["preference"] = "preference"
    id: str
    group: str
    label: str
    hint: str = ""
    piece: str | None = None
    leanings: tuple[Leaning, ...]
    value: str


Entity = Annotated[
    MatchView
    | SeatView
    | TurnView
    | ForceView
    | BagView
    | TableView
    | ZoneView
    | PieceView
    | CardView
    | TokenView
    | MarksView
    | AidsView
    | ClockView
    | MotionView
    | PreferenceView,
    Field(discriminator="kind"),
]
