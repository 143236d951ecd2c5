"""A server inside the test's own event loop, and the ways in which a test talks to it."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count

import httpx
import pytest
from websockets.asyncio.client import connect

from enfilade.api.server import listen, open_server
from enfilade.api.settings import Settings
from enfilade.engine.history import History
from enfilade.engine.verify import verify
from enfilade.rooms.places import Charter, digest, fresh_secret
from enfilade.store.interface import Keys, Row
from enfilade_protocol.client import Connection, Declined, Lobby
from enfilade_protocol.codec import decode_server_message, encode, inflate
from enfilade_protocol.lobby import BotSeat, Guest, NewMatch
from enfilade_protocol.logfile import read_log, read_row
from enfilade_protocol.messages import Answer, Frame, Hello, Ping, Snapshot
from enfilade_protocol.prompts import Pick, default_picks
from enfilade_protocol.view import View
from tests.harness.duel import DUEL
from tests.harness.node import find_game

PATIENCE = 60

_ids = count()


def bid(amount=0, *, prompt=1, command=None):
    picks = [Pick(option="bid", values={"amount": amount})]
    return Answer(id=command or f"bid{next(_ids)}", prompt=prompt, picks=picks, nonce="nonce")


def duel(players=2, *, bots=(), host="Red", clock=None, **terms):
    seats = [BotSeat(seat=seat) for seat in bots]
    host = host and Guest(name=host)
    return NewMatch(
        game="duel",
        scenario="bout",
        players=players,
        host=host,
        bots=seats,
        clock=clock,
        terms=terms,
    )


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110 - what is awaited belongs to the server
            await asyncio.sleep(0.01)


async def refusal(request):
    with pytest.raises(Declined) as declined:
        await request
    return f"{declined.value.code}: {declined.value.reason}"


async def seat_all(lobby, wanted):
    """A match of people only: its id, and each seat's credential."""
    host = await lobby.create(wanted)
    guests = [Guest(name=f"Guest {seat}") for seat in range(1, wanted.players)]
    admitted = [host] + [await lobby.join(host.match, host.invite, guest) for guest in guests]
    return host.match, [admission.credential for admission in admitted]


async def verified(lobby, match):
    """The history of a finished match, from the log that its server gives out."""
    return verify(find_game, read_log((await lobby.log(match)).decode()))


async def play_defaults(connection, *, until=lambda view: view.match.result):
    """Takes every default, and gives the ids of the commands that were acknowledged."""
    acknowledged = []
    async with asyncio.timeout(PATIENCE):
        while True:
            await connection.until(lambda view: view.prompt or until(view))
            if until(connection.view):
                return acknowledged
            acknowledged.append(await connection.answer(default_picks(connection.view.prompt)))


class Wire:
    """A bare socket, which keeps every byte that it is sent."""

    def __init__(self, socket):
        self.socket = socket
        self.received = []
        self.view = View()

    async def send(self, message):
        await self.socket.send(message if isinstance(message, bytes | str) else encode(message))

    async def next(self):
        self.received.append(inflate(await asyncio.wait_for(self.socket.recv(), PATIENCE)))
        match message := decode_server_message(self.received[-1]):
            case Snapshot():
                self.view = View.of(message)
            case Frame() if message.n == self.view.n + 1:
                self.view.apply(message)
        return message

    async def exchange(self, message):
        """All that arrives, up to the first reply."""
        await self.send(message)
        arrived = [await self.next()]
        while not hasattr(arrived[-1], "id"):
            arrived.append(await self.next())
        return arrived

    async def ask(self, message):
        return (await self.exchange(message))[-1]

    async def drain(self):
        """All that the server has sent so far."""
        return (await self.exchange(Ping(id="drain")))[:-1]


class Served:
    def __init__(self, url, site, stack):
        self.url, self.site, self.node, self.store = url, site, site.node, site.node.store
        self._stack = stack

    async def seated(self, players=2, **options):
        return await seat_all(self.lobby, duel(players, **options))

    async def device(self):
        """Someone with a cookie of their own."""
        return await self._stack.enter_async_context(Lobby(self.url))

    async def ring(self, match):
        """Makes the match's alarms due."""
        alarms = await self.store.alarms(match)
        await self.store.postpone([(match, seat, prompt) for seat, prompt, _ in alarms], 0)

    async def plant(self, sitting, charter=None):
        """Stores a sitting as it stands, and gives the match's id and each seat's credential."""
        match, credentials = fresh_secret(), [fresh_secret() for _ in sitting.record.chairs]
        rows = [Row(seq, events) for seq, events in enumerate(sitting.rows)]
        for seat, credential in enumerate(credentials):
            rows[seat + 1] = Row(seat + 1, sitting.rows[seat + 1], seat, None, digest(credential))
        keys = Keys(sitting.seed, digest("invite"), (charter or Charter()).model_dump_json())
        await self.store.create(match, keys, rows)
        return match, credentials

    async def history(self, match):
        rows = await self.store.rows(match)
        return History(self.node.find_game, [each for row in rows for each in read_row(row.events)])

    async def dial(self, match, **options):
        url = f"{self.url.replace('http', 'ws')}/api/matches/{match}/socket"
        opened = connect(url, close_timeout=0.1, max_size=None, **{"max_queue": None, **options})
        return Wire(await self._stack.enter_async_context(opened))

    async def enter(self, match, credential=None, resume=None, *, commentator=False, **options):
        """A socket that has been welcomed. What it was sent on entering is its `greeting`."""
        wire = await self.dial(match, **options)
        await wire.send(Hello(credential=credential, resume=resume, commentator=commentator))
        wire.greeting = await wire.drain()
        return wire

    async def connect(self, match, credential=None, **options):
        connection = Connection(self.url, match, credential, **options)
        return await self._stack.enter_async_context(connection)


@asynccontextmanager
async def serving(data, *, game=None, client=None, **settings):
    """`game` stands in for every game."""
    settings = Settings(**{"data": data, "port": 0, "bot_pause": 0, "bot_processes": 0, **settings})
    finder = (lambda _: game) if game else find_game
    with listen("127.0.0.1", settings.port) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        async with open_server(settings, finder, [DUEL.info], client or data / "web") as server:
            task = asyncio.create_task(server.serve([listener]))
            try:
                await eventually(lambda: server.started)
                async with AsyncExitStack() as stack:
                    served = Served(url, server.config.app.state.site, stack)
                    served.lobby = await stack.enter_async_context(Lobby(url))
                    http = httpx.AsyncClient(base_url=url, timeout=PATIENCE)
                    served.http = await stack.enter_async_context(http)
                    yield served
            finally:
                server.should_exit = True
                await task
