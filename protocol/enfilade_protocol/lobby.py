"""The JSON bodies of the HTTP routes by which matches are found, made and joined."""

from typing import Annotated

from pydantic import Field

from enfilade_protocol.base import Document, Model, Name, Role, Seat, Sent, Stage, Token
from enfilade_protocol.conduct import Clock
from enfilade_protocol.maps import TableMap
from enfilade_protocol.messages import RefusalCode
from enfilade_protocol.prompts import Alternative
from enfilade_protocol.views import Result, SeatView

Force = Token | Document
"""The id of a ready-made force, or a roster in the game's own format."""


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
    force: Force | None = None


class BotSeat(Model):
    seat: Seat
    bot: Token = "random"
    force: Force | None = None


class Terms(Model):
    """Who may find a match, and what they see of it.

    A `public` match is in the lobby. Spectators see play `delay` seconds late. An `organiser`, by
    that name, seats the players, and may keep the log `sealed` after the match.
    """

    public: bool = False
    delay: Annotated[int, Field(ge=0, le=3600)] = 0
    organiser: Name | None = None
    sealed: bool = False


class NewMatch(Sent):
    """`POST /api/matches`. A `host` takes the first seat that no bot has."""

    game: Token
    scenario: Token
    players: Annotated[int, Field(ge=2, le=6)] = 2
    host: Guest | None = None
    bots: Annotated[tuple[BotSeat, ...], Field(max_length=6)] = ()
    settings: Annotated[dict[Token, Token], Field(max_length=16)] = Field(default_factory=dict)
    table_seed: Annotated[int, Field(ge=0, lt=2**31)] | None = None
    map: TableMap | None = None
    clock: Clock | None = None
    terms: Terms = Terms()


class Join(Sent):
    """`POST /api/matches/{id}/seats`: takes the place that a personal invite names or else `seat`,
    by default the first that is empty. An `open` match needs no invite."""

    invite: Token | None = None
    guest: Guest
    seat: Seat | None = None


class AddBot(Model):
    """`POST /api/matches/{id}/bots`: gives an empty seat to a bot."""

    invite: Token
    bot: BotSeat


class NewInvite(Sent):
    """`POST /api/matches/{id}/invites`: a personal invite to a `seat` or, with none, to referee.

    Whoever takes a seat that is in play is a substitute. A `name` or `force` that is given here
    is locked: the guest's own is not used.
    """

    seat: Seat | None = None
    name: Name | None = None
    force: Force | None = None


class Invitation(Model):
    invite: str
    invite_url: str


class ReadInvite(Model):
    """`POST /api/matches/{id}/invites/read`."""

    invite: Token


class InviteInfo(Model):
    """What an invite is for. A `name` is fixed, and so is the force if it is `locked`."""

    role: Role
    seat: Seat | None
    name: str | None
    locked: bool
    substitute: bool


class Reenter(Sent):
    """`POST /api/matches/{id}/admissions`. Name the `seat` if the caller has several."""

    seat: Seat | None = None


class Release(Sent):
    """`POST /api/matches/{id}/release`: the organiser unseals the log."""


class Rematch(Sent):
    """`POST /api/matches/{id}/rematch`. With no `force`, the player keeps the last one."""

    force: Force | None = None


class Fork(Sent):
    """`POST /api/matches/{id}/forks`: a new match from the start of the step that is open after
    `frame` of the `audience`'s replay. The host takes `seat`, and all seats keep their forces."""

    audience: Token = "all"
    frame: Annotated[int, Field(ge=1, lt=2**31)]
    name: Name
    seat: Seat = 0
    bots: Annotated[tuple[BotSeat, ...], Field(max_length=6)] = ()
    clock: Clock | None = None


class Admission(Model):
    """The way into a match. The credential is shown once, and never again.

    The `invite` fills any empty seat, so it is empty for those who may not hand seats out.
    """

    match: str
    role: Role
    seat: Seat | None
    credential: str | None
    invite: str
    invite_url: str
    watch_url: str


class MatchInfo(Model):
    """`GET /api/matches/{id}`: what anyone with the match's id may know.

    Anyone may take a seat in an `open` match. In a `forked` one, the forces are fixed.
    """

    match: str
    game: str
    scenario: str
    stage: Stage
    seats: tuple[SeatView, ...]
    result: Result | None
    watch_url: str
    settings: dict[str, str] = Field(default_factory=dict)
    clock: Clock | None = None
    terms: Terms = Terms()
    open: bool = False
    forked: bool = False
    commentary: bool = False


class Listed(Model):
    """A match in a list. `since` is when its seats or stage last changed, in Unix milliseconds.

    The other fields are the caller's own, and are filled only by `GET /api/me/matches`.
    """

    info: MatchInfo
    since: int
    role: Role = "spectator"
    seat: Seat | None = None
    your_move: bool = False


class Listing(Model):
    matches: tuple[Listed, ...]


class Problem(Model):
    """The body of every HTTP error."""

    code: RefusalCode
    reason: str
