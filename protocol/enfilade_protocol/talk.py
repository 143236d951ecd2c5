"""Chat, pings and measurements. None of it is in the log, and no rule hears it."""

from typing import Annotated, Literal

from pydantic import Field

from enfilade_protocol.base import Model, Name, Point, Role, Seat, Token, Told, one_line

Channel = Literal["table", "team", "spectators"]
"""All hear the `table`, and one side its `team`. Players hear `spectators` once the match ends."""

Words = Annotated[str, one_line(500)]


class Say(Model):
    """Only a spectator's `name` is used: everyone else speaks under the name of their place."""

    type: Literal["say"] = "say"
    id: Token
    channel: Channel
    text: Words
    name: Name | None = None


class Gesture(Model):
    """Points at the table for a moment: one point is a ping, and more are a measurement."""

    type: Literal["gesture"] = "gesture"
    id: Token
    channel: Channel
    points: Annotated[tuple[Point, ...], Field(min_length=1, max_length=16)]
    name: Name | None = None


class Speaker(Model):
    role: Role
    seat: Seat | None
    name: str


class Line(Model):
    """Something said, at Unix time `at` in milliseconds. It may offer a `rematch`, by its id."""

    speaker: Speaker
    channel: Channel
    text: str
    at: int
    rematch: str | None = None


class Heard(Told):
    """New lines of chat or, if `afresh`, the latest lines in place of all that a client has."""

    type: Literal["heard"] = "heard"
    lines: tuple[Line, ...]
    afresh: bool = False


class Gestured(Told):
    type: Literal["gestured"] = "gestured"
    speaker: Speaker
    channel: Channel
    points: tuple[Point, ...]
