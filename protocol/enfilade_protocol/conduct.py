"""All that players do beside playing: clocks, proposals, corrections and leaving."""

from typing import Annotated, Literal

from pydantic import Field

from enfilade_protocol.base import Model, Name, Point, Seat, Token, Told

Seconds = Annotated[int, Field(ge=5, le=14 * 24 * 3600)]


class Clock(Model):
    """A reaction is allowed `reaction` seconds. Any other decision, and a reaction without that
    limit, draws on the seat's `bank` or, with no bank, is allowed `move` seconds."""

    bank: Seconds | None = None
    increment: Annotated[int, Field(ge=0, le=600)] = 0
    reaction: Seconds | None = None
    move: Seconds | None = None


class Correction(Model):
    """A change to a piece on the table, or to its side's Orders. What is left out stays."""

    piece: Token
    at: Point | None = None
    health: Annotated[int, Field(ge=0, le=99)] | None = None
    gain: Name | None = None
    lose: Name | None = None
    orders: Annotated[int, Field(ge=-20, le=20)] = 0


MotionKind = Literal["takeback", "draw", "pause", "mind", "correct", "commentary"]


class Propose(Model):
    """Asks the others' consent, in place of the seat's earlier proposal.

    `mind` puts a bot in `seat`; `correct` needs a `correction`; `commentary` opens the delayed
    all-seeing view. A takeback that could have taught the seat nothing needs no consent.
    """

    type: Literal["propose"] = "propose"
    id: Token
    motion: MotionKind
    seat: Seat | None = None
    correction: Correction | None = None


class Vote(Model):
    """One refusal ends a proposal, and its proposer withdraws it in the same way."""

    type: Literal["vote"] = "vote"
    id: Token
    motion: Annotated[int, Field(ge=0, lt=2**31)]
    agree: bool


class Unpause(Model):
    type: Literal["unpause"] = "unpause"
    id: Token


class Resign(Model):
    type: Literal["resign"] = "resign"
    id: Token


class StepAway(Model):
    """Has a bot mind the seat or, with `away` false, takes the seat back."""

    type: Literal["step_away"] = "step_away"
    id: Token
    away: bool


Conduct = Propose | Vote | Unpause | Resign | StepAway


class Correct(Model):
    """A referee's correction, which needs no consent. It names the piece as spectators know it."""

    type: Literal["correct"] = "correct"
    id: Token
    correction: Correction


class MotionView(Told):
    kind: Literal["motion"] = "motion"
    id: str
    number: int
    seat: Seat
    text: str
    awaiting: tuple[Seat, ...]


class ClockView(Told):
    """In milliseconds: the `bank` as the clock last stopped, and the Unix time of a time-out."""

    kind: Literal["clock"] = "clock"
    id: str
    seat: Seat
    bank: int | None
    deadline: int | None
    paused: bool
