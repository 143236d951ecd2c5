"""The JSON bodies of the HTTP routes by which matches are found, made and joined."""

from typing import Annotated, Literal

from pydantic import Field

from enfilade_protocol.base import Model, Name, Seat, Token
from enfilade_protocol.messages import RefusalCode
from enfilade_protocol.prompts import Alternative
from enfilade_protocol.views import Result, SeatView


class ForceInfo(Model):
    """A ready-made force, and the numbers of players that it is sized for."""

    id: str
    name: str
    summary: str
    players: tuple[int, ...]


class SettingInfo(Model):
    """A choice that the host makes for the whole match. The first alternative is the default."""

    id: str
    label: str
    alternatives: tuple[Alternative, ...]


class ScenarioInfo(Model):
    id: str
    title: str
    summary: str
    players: tuple[int, ...]
    forces: tuple[ForceInfo, ...]
    settings: tuple[SettingInfo, ...] = ()


class GameInfo(Model):
    id: str
    title: str
    summary: str
    scenarios: tuple[ScenarioInfo, ...]


class Offering(Model):
    """`GET /api/games`."""

    games: tuple[GameInfo, ...]
    bots: tuple[str, ...]


class Guest(Model):
    """A person who takes a seat. With no `force`, the server picks one and tells nobody else."""

    name: Name
    force: Token | None = None


class BotSeat(Model):
    seat: Seat
    bot: Token = "random"
    force: Token | None = None


class NewMatch(Model):
    """`POST /api/matches`. A `host` takes the first seat that no bot has."""

    game: Token
    scenario: Token
    players: Annotated[int, Field(ge=2, le=6)] = 2
    host: Guest | None = None
    bots: Annotated[tuple[BotSeat, ...], Field(max_length=6)] = ()
    settings: Annotated[dict[Token, Token], Field(max_length=16)] = Field(default_factory=dict)
    table_seed: Annotated[int, Field(ge=0, lt=2**31)] | None = None


class Join(Model):
    """`POST /api/matches/{id}/seats`: takes the first empty seat."""

    invite: Token
    guest: Guest


class AddBot(Model):
    """`POST /api/matches/{id}/bots`: gives an empty seat to a bot."""

    invite: Token
    bot: BotSeat


class Admission(Model):
    """The way into a match. The credential is the seat: it is shown once, and never again."""

    match: str
    seat: Seat | None
    credential: str | None
    invite: str
    invite_url: str
    watch_url: str


class MatchInfo(Model):
    """`GET /api/matches/{id}`: what anyone with the match's id may know."""

    match: str
    game: str
    scenario: str
    stage: Literal["seating", "playing", "over"]
    seats: tuple[SeatView, ...]
    result: Result | None
    watch_url: str


class Problem(Model):
    """The body of every HTTP error."""

    code: RefusalCode
    reason: str
