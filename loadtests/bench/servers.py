"""A server under test, and ours."""

import asyncio
import secrets
from collections.abc import Mapping, Sequence

from enfilade.rooms.places import digest
from enfilade.store.interface import Keys
from enfilade.store.opening import open_store
from enfilade_protocol.base import Audience
from enfilade_protocol.codec import decode_server_message, encode, pack
from enfilade_protocol.messages import Hello
from loadtests.bench.machine import ALLOCATOR, SERVER_CORE
from loadtests.bench.recording import Stretch, credential, record_trivial
from loadtests.bench.tables import Command, Failure, Socket, Table
from loadtests.bench.trivial import Move
from tests.harness.services import ONE_BIG_CLIENT, Argument, NodeProcess, Postgres, WebService

SPECTATORS = 2
MOST_ARRIVING = 16

_REFUSED = pack("type") + pack("refused")


class Server(WebService):
    """It has one core to itself."""

    name: str
    postgres: Postgres | None = None

    def command(self) -> list[Argument]:
        return ["taskset", "--cpu-list", str(SERVER_CORE), *self.program()]

    def program(self) -> list[Argument]:
        raise NotImplementedError

    async def set_trivial(self, scripts: Sequence[Sequence[Move]]) -> list[Table]:
        """A new match of the trivial game for each script, with everyone connected."""
        raise NotImplementedError


def audiences(players: int = 2, spectators: int = SPECTATORS) -> list[Audience]:
    return [*range(players), *["spectator"] * spectators]  # type: ignore[list-item]


def trivial_commands(moves: Sequence[Move]) -> list[Command]:
    return [Command(move.seat, encode(move.answer())) for move in moves]


class EnfiladeSocket(Socket):
    replies = 1

    def counts(self, message: bytes) -> bool:
        if _REFUSED in message:
            raise Failure(f"The server refused: {decode_server_message(message)!r}")
        return True


class Enfilade(Server):
    """Matches are put into its store, as another node would leave them, with the seeds they had."""

    def __init__(self, postgres: Postgres | None = None) -> None:
        super().__init__()
        self.name = f"Enfilade, {'Postgres' if postgres else 'SQLite'}"
        self.postgres = postgres
        self._database = postgres.create_database() if postgres else None
        self._arriving = asyncio.Semaphore(MOST_ARRIVING)
        self._node = NodeProcess(
            "loadtests.bench.node",
            data="data",
            database=self._database or "",
            idle=1,
            messages_per_second=10**6,
            **ONE_BIG_CLIENT,
        )
        self.port = self._node.port

    def program(self) -> list[Argument]:
        return self._node.command()

    def environment(self) -> Mapping[str, str]:
        return {**self._node.environment(), **ALLOCATOR}

    def answers(self) -> bool:
        return self._node.answers()

    async def set_trivial(self, scripts: Sequence[Sequence[Move]], played: int = 0) -> list[Table]:
        log = record_trivial(played)
        return await self.set_tables(
            [Stretch(log.seed, 2, log.rows, trivial_commands(moves)) for moves in scripts]
        )

    async def set_tables(
        self, stretches: Sequence[Stretch], spectators: int = SPECTATORS
    ) -> list[Table]:
        async def gather_round(match: str, stretch: Stretch) -> Table:
            arrivals = (self.enter(match, each) for each in audiences(stretch.players, spectators))
            return Table(await asyncio.gather(*arrivals), stretch.commands)

        return await asyncio.gather(*map(gather_round, await self.store(stretches), stretches))

    async def store(self, stretches: Sequence[Stretch]) -> list[str]:
        matches = [secrets.token_hex(16) for _ in stretches]
        async with open_store(self.folder / "data", self._database) as store:
            for match, stretch in zip(matches, stretches, strict=True):
                await store.create(match, Keys(stretch.seed, digest(match)), stretch.rows)
        return matches

    async def enter(self, match: str, audience: Audience) -> Socket:
        """A socket that has had its welcome and its snapshot."""
        url = f"ws://127.0.0.1:{self.port}/api/matches/{match}/socket"
        hello = Hello(credential=credential(audience) if isinstance(audience, int) else None)
        async with self._arriving:
            socket = await EnfiladeSocket.dial(url, audience)
            socket.send(encode(hello))
            for _ in "welcome", "snapshot":
                socket.counts(await socket.expect())
        return socket
