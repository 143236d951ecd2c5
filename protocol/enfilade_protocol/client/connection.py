"""A websocket to a match, which mends itself."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import cycle
from typing import Self

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from enfilade_protocol import conduct, messages
from enfilade_protocol.base import Point, Waiting
from enfilade_protocol.client.declined import Declined
from enfilade_protocol.codec import decode_server_message, encode
from enfilade_protocol.messages import Request, ServerMessage
from enfilade_protocol.prompts import Option, Pick, Preview, Prompt, Route
from enfilade_protocol.sight import Sight, Survey
from enfilade_protocol.talk import Channel, Gesture, Heard, Line, Say
from enfilade_protocol.view import View

RETRY_SECONDS = 0.1
LONGEST_BACKOFF_SECONDS = 1.0

Reply = (
    messages.Accepted | messages.Offered | messages.Previewed | messages.Routed | messages.Sighted
)


class Connection:
    """A seat's or a spectator's line to a match, and its `view`. Use it with `async with`.

    It dials the `urls` in turn for as long as it takes, resumes where it left off, and sends each
    request again under the same id until it is answered. A server that is silent for twice
    `patience` seconds is given up. `observe` is shown every message, once the view has taken it in.
    """

    def __init__(
        self,
        urls: str | Sequence[str],
        match: str,
        credential: str | None = None,
        *,
        commentator: bool = False,
        patience: float = 10,
        observe: Callable[[ServerMessage], None] = lambda _: None,
    ) -> None:
        self.view = View()
        self.seat: int | None = None
        self.paused: str | None = None
        self.chat: list[Line] = []
        self.url: str | None = None
        self._urls = [urls] if isinstance(urls, str) else urls
        self._match, self._credential, self._commentator = match, credential, commentator
        self._patience, self._observe = patience, observe
        self._socket: ClientConnection | None = None
        self._offered = 0
        self._projection: int | None = None
        self._unanswered: dict[str, tuple[bytes, asyncio.Future[Reply | messages.Refused]]] = {}
        self._changed = asyncio.Event()

    async def __aenter__(self) -> Self:
        self._line = asyncio.create_task(self._keep_dialling())
        try:
            await self.until(lambda view: bool(view.entities))
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._line.cancel()
        await asyncio.gather(self._line, return_exceptions=True)

    async def until(self, condition: Callable[[View], object]) -> None:
        while not condition(self.view):
            if self._line.done():
                self._line.result()
            self._changed.clear()
            await self._changed.wait()

    async def next_prompt(self) -> Prompt | None:
        """Waits for a decision to make, and gives it with nothing folded; None at the end."""
        while True:
            await self.until(lambda view: view.prompt or view.match.result)
            if (prompt := self.view.prompt) is None:
                return None
            try:
                return prompt.unfolded({n: await self.options(n) for n in prompt.folded})
            except Declined as refusal:
                if refusal.code != "stale":
                    raise
                await asyncio.sleep(RETRY_SECONDS)

    async def answer(self, picks: Sequence[Pick]) -> str:
        """Answers the open prompt, and gives the command's id once it is in the log."""
        command = messages.Answer(id=_token(), prompt=self._prompt, picks=picks, nonce=_token())
        return (await self.request(command)).id

    async def set_waiting(self, waiting: Waiting) -> None:
        await self.request(messages.SetWaiting(id=_token(), waiting=waiting))

    async def prefer(self, preference: str, value: str) -> None:
        await self.request(messages.Prefer(id=_token(), preference=preference, value=value))

    async def propose(
        self,
        motion: conduct.MotionKind,
        seat: int | None = None,
        correction: conduct.Correction | None = None,
    ) -> None:
        proposal = conduct.Propose(id=_token(), motion=motion, seat=seat, correction=correction)
        await self.request(proposal)

    async def vote(self, motion: int, *, agree: bool) -> None:
        await self.request(conduct.Vote(id=_token(), motion=motion, agree=agree))

    async def unpause(self) -> None:
        await self.request(conduct.Unpause(id=_token()))

    async def resign(self) -> None:
        await self.request(conduct.Resign(id=_token()))

    async def step_away(self, *, away: bool = True) -> None:
        await self.request(conduct.StepAway(id=_token(), away=away))

    async def correct(self, correction: conduct.Correction) -> None:
        """For a referee. A player proposes a correction instead."""
        await self.request(conduct.Correct(id=_token(), correction=correction))

    async def say(self, text: str, channel: Channel = "table", name: str | None = None) -> None:
        await self.request(Say(id=_token(), channel=channel, text=text, name=name))

    async def gesture(self, points: Sequence[Point], channel: Channel = "table") -> None:
        await self.request(Gesture(id=_token(), channel=channel, points=points))

    async def options(self, question: int, piece: str | None = None) -> tuple[Option, ...]:
        """The options of one folded piece, or of them all."""
        ask = messages.AskOptions(id=_token(), prompt=self._prompt, question=question, piece=piece)
        reply = await self.request(ask)
        assert isinstance(reply, messages.Offered)
        return reply.options

    async def preview(self, question: int, pick: Pick) -> Preview:
        ask = messages.AskPreview(id=_token(), prompt=self._prompt, question=question, pick=pick)
        reply = await self.request(ask)
        assert isinstance(reply, messages.Previewed)
        return reply.preview

    async def route(
        self, question: int, option: str, parameter: str, via: Sequence[Point]
    ) -> Route:
        ask = messages.AskRoute(
            id=_token(),
            prompt=self._prompt,
            question=question,
            option=option,
            parameter=parameter,
            waypoints=via,
        )
        reply = await self.request(ask)
        assert isinstance(reply, messages.Routed)
        return reply.route

    async def survey(self, survey: Survey) -> Sight:
        reply = await self.request(messages.AskSight(id=_token(), survey=survey))
        assert isinstance(reply, messages.Sighted)
        return reply.sight

    async def request(self, request: Request) -> Reply:
        """The server's reply. Raises `Declined` for any refusal but `try_again`."""
        while isinstance(reply := await self._exchange(request), messages.Refused):
            if reply.code != "try_again":
                raise Declined(reply.code, reply.reason)
            await asyncio.sleep(RETRY_SECONDS)
        return reply

    @property
    def _prompt(self) -> int:
        if self.view.prompt is None:
            raise Declined("stale", "There is no decision to make just now.")
        return self.view.prompt.id

    async def _exchange(self, request: Request) -> Reply | messages.Refused:
        data, reply = encode(request), asyncio.Future[Reply | messages.Refused]()
        self._unanswered[request.id] = data, reply
        try:
            if self._socket:
                with suppress(ConnectionClosed):
                    await self._socket.send(data)
            await self.until(lambda _: reply.done())
            return reply.result()
        finally:
            self._unanswered.pop(request.id, None)

    async def _keep_dialling(self) -> None:
        backoff = RETRY_SECONDS
        try:
            for url in cycle(self._urls):
                with suppress(OSError, EOFError, WebSocketException):
                    await self._converse(url)
                backoff = RETRY_SECONDS if self._socket else backoff * 1.5
                backoff, self._socket = min(backoff, LONGEST_BACKOFF_SECONDS), None
                await asyncio.sleep(backoff * secrets.SystemRandom().uniform(0.5, 1))
        finally:
            self._changed.set()

    async def _converse(self, url: str) -> None:
        async with connect(
            f"{url.rstrip('/').replace('http', 'ws', 1)}/api/matches/{self._match}/socket",
            open_timeout=2 * self._patience,
            ping_interval=self._patience,
            ping_timeout=self._patience,
            close_timeout=RETRY_SECONDS,
            compression=None,
            max_size=None,
        ) as socket:
            resume = None
            if self._projection is not None:
                resume = messages.Resume(n=self.view.n, projection=self._projection)
            hello = messages.Hello(
                credential=self._credential, resume=resume, commentator=self._commentator
            )
            await socket.send(encode(hello))
            while True:
                message = decode_server_message(await socket.recv(decode=False))
                if not self._take_in(message):
                    return
                self._observe(message)
                self._changed.set()
                if isinstance(message, messages.Welcome):
                    self.url, self._socket = url, socket
                    for data, _ in list(self._unanswered.values()):
                        await socket.send(data)

    def _take_in(self, message: ServerMessage) -> bool:
        """Says whether the socket is still of use."""
        match message:
            case messages.Welcome():
                self.seat, self._offered, self.paused = message.seat, message.projection, None
            case messages.Snapshot():
                self.view, self._projection = View.of(message), self._offered
            case messages.Frame() if message.n == self.view.n + 1:
                self.view.apply(message)
                self.paused = None
            case messages.Frame():
                return message.n <= self.view.n
            case Heard():
                self.chat = [*([] if message.afresh else self.chat), *message.lines]
            case messages.Paused():
                self.paused = message.reason
            case messages.Refused() if self._socket is None:
                if message.code != "try_again":
                    raise Declined(message.code, message.reason)
            case _ if isinstance(message, Reply | messages.Refused):
                self._settle(message)
        return True

    def _settle(self, reply: Reply | messages.Refused) -> None:
        waiting = self._unanswered.get(reply.id or "")
        if waiting and not waiting[1].done():
            waiting[1].set_result(reply)


def _token() -> str:
    return secrets.token_hex(12)
