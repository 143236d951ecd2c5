"""The messages of the websocket."""

from typing import Annotated, Any, Literal

import msgspec
from pydantic import Field

from enfilade_protocol.base import (
    PROTOCOL_VERSION,
    Model,
    Point,
    Role,
    Seat,
    Sent,
    Token,
    Told,
    Waiting,
)
from enfilade_protocol.conduct import Conduct, Correct
from enfilade_protocol.narration import Narration
from enfilade_protocol.prompts import MOST_PIECES, Option, Pick, Preview, Prompt, Route
from enfilade_protocol.sight import Sight, Survey
from enfilade_protocol.talk import Gesture, Gestured, Heard, Say
from enfilade_protocol.views import Entity

Count = Annotated[int, Field(ge=0, lt=2**31)]


class Resume(Model):
    """The last frame that a client has, and the version of the projection that made it."""

    n: Count
    projection: Count


class Hello(Sent):
    """A client's first message. The credential decides its place; without one, it watches.

    A `commentator` asks for the delayed view of everything, which the players must have allowed.
    """

    type: Literal["hello"] = "hello"
    protocol: Count = PROTOCOL_VERSION
    credential: Token | None = None
    resume: Resume | None = None
    commentator: bool = False


class Answer(Model):
    """One pick for each question of a prompt. The `nonce` is mixed into the dice that follow."""

    type: Literal["answer"] = "answer"
    id: Token
    prompt: Count
    picks: Annotated[tuple[Pick, ...], Field(max_length=MOST_PIECES)]
    nonce: Token


class SetWaiting(Model):
    type: Literal["set_waiting"] = "set_waiting"
    id: Token
    waiting: Waiting


class Prefer(Model):
    """Sets one of the seat's preferences, named by its entity's id, to one of its leanings."""

    type: Literal["prefer"] = "prefer"
    id: Token
    preference: Token
    value: Token


class AskOptions(Model):
    """Asks for the options of one of a question's folded pieces or, with none, of them all."""

    type: Literal["ask_options"] = "ask_options"
    id: Token
    prompt: Count
    question: Count
    piece: Token | None


class AskPreview(Model):
    type: Literal["ask_preview"] = "ask_preview"
    id: Token
    prompt: Count
    question: Count
    pick: Pick


class AskRoute(Model):
    """Asks for a value of a path parameter that passes through the waypoints."""

    type: Literal["ask_route"] = "ask_route"
    id: Token
    prompt: Count
    question: Count
    option: Token
    parameter: Token
    waypoints: Annotated[tuple[Point, ...], Field(min_length=1, max_length=16)]


class AskSight(Model):
    """Asks who would see a piece. A seat may ask at any time."""

    type: Literal["ask_sight"] = "ask_sight"
    id: Token
    survey: Survey


class Ping(Model):
    type: Literal["ping"] = "ping"
    id: Token


Command = Answer | SetWaiting | Prefer | Conduct
"""A message that changes the match. However often it is sent, its id applies once."""

Enquiry = AskOptions | AskPreview | AskRoute | AskSight
"""A seat's question, which changes nothing."""

Request = Command | Correct | Say | Gesture | Enquiry | Ping
"""A message that gets exactly one reply."""

ClientMessage = Annotated[Hello | Request, Field(discriminator="type")]


class Welcome(Told):
    """The reply to `hello`. A snapshot follows, or the frames that a resuming client missed.

    `now` is the server's Unix time in milliseconds, against which clocks' deadlines are set.
    `delay` is how many seconds this socket's frames are held back.
    """

    type: Literal["welcome"] = "welcome"
    protocol: int = PROTOCOL_VERSION
    projection: int
    seat: Seat | None
    role: Role = "spectator"
    now: int = 0
    delay: int = 0


class Patch(Told):
    """Entities that are new, the changed fields of others by id, and the ids of those now gone."""

    add: tuple[Entity, ...] = ()
    amend: dict[str, dict[str, Any]] = msgspec.field(default_factory=dict)
    remove: tuple[str, ...] = ()


class Frame(Told):
    """What one command changed for one audience. `n` counts that audience's frames from 1.

    `prompt` is the seat's open prompt after this frame, whether or not it is new.
    """

    type: Literal["frame"] = "frame"
    n: int
    events: tuple[Narration, ...]
    patch: Patch
    prompt: Prompt | None


class Snapshot(Told):
    """The whole view as of frame `n`, with the story so far."""

    type: Literal["snapshot"] = "snapshot"
    n: int
    events: tuple[Narration, ...]
    entities: tuple[Entity, ...]
    prompt: Prompt | None


class Accepted(Told):
    """The command is in the log for good. It also answers a ping."""

    type: Literal["accepted"] = "accepted"
    id: str


RefusalCode = Literal["malformed", "forbidden", "not_found", "stale", "illegal", "try_again"]


class Refused(Told):
    """Nothing changed, and `reason` says why. `id` is null where the message's was unreadable."""

    type: Literal["refused"] = "refused"
    id: str | None
    code: RefusalCode
    reason: str


class Offered(Told):
    type: Literal["offered"] = "offered"
    id: str
    options: tuple[Option, ...]


class Previewed(Told):
    type: Literal["previewed"] = "previewed"
    id: str
    preview: Preview


class Routed(Told):
    type: Literal["routed"] = "routed"
    id: str
    route: Route


class Sighted(Told):
    type: Literal["sighted"] = "sighted"
    id: str
    sight: Sight


class Paused(Told):
    """The server cannot go on with this match, and says why."""

    type: Literal["paused"] = "paused"
    reason: str


ServerMessage = Annotated[
    Welcome
    | Frame
    | Snapshot
    | Accepted
    | Refused
    | Offered
    | Previewed
    | Routed
    | Sighted
    | Paused
    | Heard
    | Gestured,
    Field(discriminator="type"),
]
