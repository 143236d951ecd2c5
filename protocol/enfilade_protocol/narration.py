"""Events as an audience hears of them: a line for the log, and what to animate."""

from typing import Annotated, Literal

from pydantic import Field

from enfilade_protocol.base import Modifier, Point, Seat, Told, Tone


class Heading(Told):
    """The start of a round, a turn or a phase."""

    kind: Literal["heading"] = "heading"
    text: str
    seat: Seat | None = None


class Remark(Told):
    kind: Literal["remark"] = "remark"
    text: str
    seat: Seat | None = None
    piece: str | None = None
    tone: Tone = "plain"


class Movement(Told):
    kind: Literal["movement"] = "movement"
    text: str
    seat: Seat
    piece: str
    path: tuple[Point, ...]


class Strike(Told):
    """A shot or a blow, from one point to another."""

    kind: Literal["strike"] = "strike"
    text: str
    seat: Seat
    origin: Point
    target: Point


Verdict = Literal["plain", "failure", "success", "critical", "cancelled"]


class Die(Told):
    """`cancelled_by` is the face of the opposing die that beat this one."""

    face: int
    verdict: Verdict = "plain"
    cancelled_by: int | None = None


class Roll(Told):
    """Dice with their arithmetic: `terms` add up to what `goal` states.

    `draw` is the index of the first die in its stream, by which a receipt finds it in the log.
    """

    kind: Literal["roll"] = "roll"
    text: str
    seat: Seat | None
    piece: str | None
    sides: int
    dice: tuple[Die, ...]
    terms: tuple[Modifier, ...]
    goal: str
    outcome: str
    draw: int


Narration = Annotated[Heading | Remark | Movement | Strike | Roll, Field(discriminator="kind")]
