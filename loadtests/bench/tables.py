"""The driver's side of a match. It counts messages and their bytes, and decodes none."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Self

from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from enfilade_protocol.base import Audience

EVERYONE: Collection[Audience] = frozenset([0, 1, "spectator"])
HANDSHAKE_SECONDS = 120


class Failure(Exception):
    """A server did not do what the driver expected, so nothing that was measured counts."""


class Command(NamedTuple):
    """A seat's message, who is `told` of it, and what the seat might ask before sending it."""

    seat: int
    message: bytes
    told: Collection[Audience] = EVERYONE
    enquiries: Sequence[bytes] = ()


class Socket(WSListener):
    """One client. Until it is at a table, its messages wait for `expect`."""

    opcode = WSMsgType.BINARY
    replies = 0
    """How many messages the sender of a command gets that the others do not."""

    def __init__(self, audience: Audience) -> None:
        super().__init__()
        self.audience = audience
        self.table: Table | None = None
        self.owed = 0
        self.heard_at = 0.0
        self._inbox: asyncio.Queue[bytes] = asyncio.Queue()

    @classmethod
    async def dial(cls, url: str, audience: Audience) -> Self:
        socket = cls(audience)
        await ws_connect(lambda: socket, url, websocket_handshake_timeout=HANDSHAKE_SECONDS)
        return socket

    def send(self, message: bytes) -> None:
        self.transport.send(self.opcode, message)

    async def expect(self, prefix: bytes = b"") -> bytes:
        """The next message that starts so."""
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            while not (message := await self._inbox.get()).startswith(prefix):
                pass
        return message

    def counts(self, message: bytes) -> bool:
        """Whether the message comes of a command. Raises `Failure` if it tells of an error."""
        raise NotImplementedError

    def on_ws_connected(self, transport: WSTransport) -> None:
        self.transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type != self.opcode:
            return
        message = frame.get_payload_as_bytes()
        if self.table:
            self.table.hear(self, message)
        else:
            self._inbox.put_nowait(message)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        if self.table:
            self.table.fail(Failure("The server closed a socket."))


class Table:
    """A match's sockets, the players' first, and the commands that are still to be sent."""

    def __init__(self, sockets: Sequence[Socket], script: Iterable[Command]) -> None:
        self.sockets = sockets
        self.script = deque(script)
        self.bytes = 0
        self._waits: list[float] = []
        self._owed = 0
        self._paid: asyncio.Future[None] = asyncio.Future()
        self._failure: Failure | None = None
        for socket in sockets:
            socket.table = self

    def take_share(self, shares: int) -> list[Command]:
        """The first of so many equal parts of what is left of the script."""
        return [self.script.popleft() for _ in range(math.ceil(len(self.script) / shares))]

    def take_waits(self) -> list[float]:
        """The seconds that each enquiry has taken, since the last call."""
        waits, self._waits = self._waits, []
        return waits

    async def play(self, command: Command) -> float:
        """The seconds until every socket that is told of the command has it."""
        for socket in self.sockets:
            socket.owed = socket.audience in command.told
        sender = self.sockets[command.seat]
        sender.owed += sender.replies
        return await self._exchange(sender, command.message)

    async def ask(self, seat: int, enquiry: bytes) -> None:
        self.sockets[seat].owed = 1
        self._waits.append(await self._exchange(self.sockets[seat], enquiry))

    def hear(self, socket: Socket, message: bytes) -> None:
        try:
            if not socket.counts(message):
                return
            if not socket.owed:
                raise Failure(f"A socket got a message too many: {message[:200]!r}")
        except Failure as failure:
            self.fail(failure)
            return
        socket.owed -= 1
        socket.heard_at = time.perf_counter()
        self.bytes += len(message)
        self._owed -= 1
        if not self._owed:
            self._wake()

    def fail(self, failure: Failure) -> None:
        self._failure = self._failure or failure
        self._wake()

    def leave(self) -> None:
        for socket in self.sockets:
            socket.table = None
            socket.transport.send_close()
            socket.transport.disconnect()

    async def _exchange(self, sender: Socket, message: bytes) -> float:
        self._owed, self._paid = sum(socket.owed for socket in self.sockets), asyncio.Future()
        sent = time.perf_counter()
        if not self._failure:
            sender.send(message)
            await self._paid
        if self._failure:
            raise self._failure
        return time.perf_counter() - sent

    def _wake(self) -> None:
        if not self._paid.done():
            self._paid.set_result(None)
