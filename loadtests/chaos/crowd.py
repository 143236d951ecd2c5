"""The clients: the random bot playing over real sockets, and keeping all that it is told."""

import asyncio
import secrets
from collections.abc import Coroutine, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import cycle
from random import Random
from typing import Any, TypeVar

from enfilade.bots.bot import Counsel
from enfilade.bots.random_bot import play_at_random
from enfilade_protocol.base import Point, Waiting
from enfilade_protocol.client import Connection, Declined, Lobby
from enfilade_protocol.codec import encode
from enfilade_protocol.lobby import BotSeat, GameInfo, Guest, NewMatch
from enfilade_protocol.messages import (
    Answer,
    Command,
    Frame,
    Refused,
    ServerMessage,
    SetWaiting,
    Snapshot,
)
from enfilade_protocol.prompts import Pick, Preview, Prompt, Route, default_picks
from enfilade_protocol.view import View
from enfilade_protocol.views import SeatView

PATIENCE = 2.0

R = TypeVar("R")


def fingerprint(message: Frame | Snapshot) -> tuple[str, int, bytes]:
    return message.type, message.n, sha256(encode(message)).digest()


class RemoteCounsel(Counsel):
    """What a bot may learn about its prompt, asked over its socket from the bot's own thread."""

    def __init__(self, line: Connection, prompt: Prompt) -> None:
        self.prompt = prompt
        self.view = replace(line.view, entities={**line.view.entities})
        self._line, self._loop = line, asyncio.get_running_loop()

    def preview(self, question: int, pick: Pick) -> Preview:
        return self._wait(self._line.preview(question, pick))

    def route(self, question: int, option: str, parameter: str, via: Sequence[Point]) -> Route:
        return self._wait(self._line.route(question, option, parameter, via))

    def _wait(self, request: Coroutine[Any, Any, R]) -> R:
        return asyncio.run_coroutine_threadsafe(request, self._loop).result(timeout=120)


class Client:
    """One seat or one spectator. It tries the nodes in an order of its own."""

    def __init__(self, crowd: "Crowd", match: str, credential: str | None) -> None:
        self.match = match
        self.acknowledged: list[str] = []
        self.seen: set[tuple[str, int, bytes]] = set()
        self.told_to_try_again = 0
        self.connected = asyncio.Event()
        self._crowd, self._credential = crowd, credential
        self._chance = Random(crowd.chance.random())
        self._urls = self._chance.sample(crowd.urls, len(crowd.urls))
        self._busy = asyncio.Lock()
        self.line = Connection(self._urls, match, credential, patience=PATIENCE, observe=self._note)

    @property
    def playing(self) -> bool:
        view = self.line.view
        return self.line.seat is not None and bool(view.entities) and view.match.stage != "over"

    async def attend(self) -> None:
        async with self.line:
            self.connected.set()
            while prompt := await self.line.next_prompt():
                if not self._crowd.hurried:
                    await asyncio.sleep(self._chance.uniform(0, 2 * self._crowd.thought))
                await self._decide(prompt)
            async with self._busy:
                return

    async def probe(self) -> bool:
        """Changes the seat's waiting mode, as it may at any time, and says whether it could."""
        async with self._busy:
            return await self._change_waiting()

    async def be_heard(self) -> bool:
        """A probe that lasts until the match's other client, on whatever node, has seen it."""
        async with self._busy:
            if not await self._change_waiting():
                return False
            waiting = self._waiting_in(self.line.view)
            for other in self._crowd.tables[self.match]:
                await other.line.until(lambda view: self._waiting_in(view) == waiting)
            return True

    async def _change_waiting(self) -> bool:
        if self.playing:
            always = self._waiting_in(self.line.view) == "always"
            waiting: Waiting = "when_possible" if always else "always"
            with suppress(Declined):
                await self._send(SetWaiting(id=secrets.token_hex(8), waiting=waiting))
                return True
        return False

    def _waiting_in(self, view: View) -> Waiting:
        return next(each.waiting for each in view.every(SeatView) if each.seat == self.line.seat)

    async def _decide(self, prompt: Prompt) -> None:
        counsel, loop = RemoteCounsel(self.line, prompt), asyncio.get_running_loop()
        picks = await loop.run_in_executor(self._crowd.minds, play_at_random, counsel, self._chance)
        nonce = secrets.token_hex(8)
        answer = Answer(id=nonce, prompt=prompt.id, picks=picks, nonce=nonce)
        try:
            await self._send(answer)
        except Declined:
            await self._send(answer.model_copy(update={"picks": default_picks(prompt)}))

    async def _send(self, command: Command) -> None:
        if self._crowd.duplicating:
            others = [url for url in self._urls if url != self.line.url]
            async with Connection(others, self.match, self._credential) as echo:
                await asyncio.gather(self.line.request(command), echo.request(command))
        await self.line.request(command)
        self.acknowledged.append(command.id)

    def _note(self, message: ServerMessage) -> None:
        match message:
            case Frame() | Snapshot():
                self.seen.add(fingerprint(message))
            case Refused(code="try_again"):
                self.told_to_try_again += 1


class Crowd:
    """Keeps a number of matches going, with a bot of the server's own in every second one."""

    def __init__(
        self, urls: list[str], games: Sequence[GameInfo], size: int, thought: float, chance: Random
    ) -> None:
        self.urls, self.thought, self.chance = urls, thought, chance
        self.tables: dict[str, list[Client]] = {}
        self.hurried = self.duplicating = False
        self.minds = ThreadPoolExecutor(2 * size)
        self._size = size
        self._wanted = cycle(list(_matches_of(games)))
        self._attending: dict[str, asyncio.Future[Any]] = {}

    @property
    def clients(self) -> list[Client]:
        return [client for clients in self.tables.values() for client in clients]

    @property
    def players(self) -> list[Client]:
        return [client for client in self.clients if client.playing]

    async def fill_tables(self) -> None:
        going = sum(not attending.done() for attending in self._attending.values())
        for _ in range(self._size - going):
            await self._start(next(self._wanted))

    async def finish(self, seconds: float) -> list[str]:
        """Plays every match out, and gives what went wrong for any client."""
        self.hurried = True
        _, stuck = await asyncio.wait(self._attending.values(), timeout=seconds)
        for attending in stuck:
            attending.cancel()
        outcomes = await asyncio.gather(*self._attending.values(), return_exceptions=True)
        self.minds.shutdown(wait=False, cancel_futures=True)
        return [repr(outcome) for outcome in outcomes if isinstance(outcome, BaseException)]

    async def _start(self, wanted: NewMatch) -> None:
        async with Lobby(self.chance.choice(self.urls)) as lobby:
            host = await lobby.create(wanted)
            guest = None
            if not wanted.bots:
                guest = (await lobby.join(host.match, host.invite, Guest(name="Blue"))).credential
        clients = [Client(self, host.match, credential) for credential in (host.credential, guest)]
        self.tables[host.match] = clients
        self._attending[host.match] = asyncio.gather(*(client.attend() for client in clients))
        for client in clients:
            await asyncio.wait_for(client.connected.wait(), 120)


def _matches_of(games: Sequence[GameInfo]) -> Iterator[NewMatch]:
    """Two clients to a match: two seats, or a seat and a spectator."""
    host = Guest(name="Red")
    for game in games:
        for scenario in (each for each in game.scenarios if 2 in each.players):
            for bots in (), (BotSeat(seat=1),):
                yield NewMatch(game=game.id, scenario=scenario.id, host=host, bots=bots)
