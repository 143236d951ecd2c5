"""boardgame.io and Colyseus, and as little of their clients' protocols as a match needs."""

import asyncio
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import httpx
import msgpack
from picows import WSMsgType

from enfilade_protocol.base import Audience
from loadtests.bench.servers import Server, audiences
from loadtests.bench.tables import HANDSHAKE_SECONDS, Command, Failure, Socket, Table
from loadtests.bench.trivial import Move
from tests.harness.services import Argument, NotInstalled, Postgres, find_program

PEERS = Path(__file__).parent / "peers"


def require_peers() -> None:
    if not (PEERS / "node_modules").exists():
        raise NotInstalled(f"The peers are missing. Run `npm ci` in {PEERS}.")


class Peer(Server):
    script: str
    variables: Mapping[str, str] = {}

    def program(self) -> list[Argument]:
        return [find_program("node", "nodejs"), PEERS / self.script]

    def environment(self) -> Mapping[str, str]:
        port = str(self.port)
        return {
            "PATH": os.environ["PATH"],
            "NODE_ENV": "production",
            "PORT": port,
            **self.variables,
        }

    async def set_trivial(self, scripts: Sequence[Sequence[Move]]) -> list[Table]:
        async with httpx.AsyncClient(base_url=self.url, timeout=HANDSHAKE_SECONDS) as self._http:
            return await asyncio.gather(*map(self.set_table, scripts))

    async def set_table(self, moves: Sequence[Move]) -> Table:
        raise NotImplementedError

    async def post(self, path: str, **body: object) -> Any:
        return (await self._http.post(path, json=body)).raise_for_status().json()


class SocketIo(Socket):
    """Socket.IO's packets are text: 0 opens, 2 and 3 ping and pong, 40 joins, 42 is an event."""

    opcode = WSMsgType.TEXT

    @staticmethod
    def event(*parts: object) -> bytes:
        return b"42/trivial," + json.dumps(parts, separators=(",", ":")).encode()

    def counts(self, message: bytes) -> bool:
        if message == b"2":
            self.send(b"3")
        return message.startswith((b'42/trivial,["update"', b'42/trivial,["patch"'))


class BoardgameIo(Peer):
    """With `patches`, it sends what changed and not, as it does by default, the whole state."""

    script = "boardgame.js"

    def __init__(self, postgres: Postgres | None = None, patches: bool = False) -> None:
        super().__init__()
        self.name = f"boardgame.io, {'Postgres' if postgres else 'memory'}{', patches' * patches}"
        self.postgres = postgres
        database = postgres.create_database() if postgres else ""
        self.variables = {"DATABASE": database, "PATCHES": "yes" * patches}

    async def set_table(self, moves: Sequence[Move]) -> Table:
        match = (await self.post("/games/trivial/create", numPlayers=2))["matchID"]
        keys: dict[Audience, str] = {}
        for seat in 0, 1:
            player = {"playerID": str(seat), "playerName": f"Player {seat + 1}"}
            joined = await self.post(f"/games/trivial/{match}/join", **player)
            keys[seat] = joined["playerCredentials"]

        def command(move: Move) -> Command:
            player = str(move.seat)
            made = {"type": "move", "args": [move.unit, move.x, move.y], "playerID": player}
            action = {"type": "MAKE_MOVE", "payload": {**made, "credentials": keys[move.seat]}}
            return Command(move.seat, SocketIo.event("update", action, move.turn, match, player))

        sockets = [await self._enter(match, each, keys.get(each)) for each in audiences()]
        return Table(sockets, map(command, moves))

    async def _enter(self, match: str, audience: Audience, key: str | None) -> Socket:
        url = f"ws://127.0.0.1:{self.port}/socket.io/?EIO=4&transport=websocket"
        socket = await SocketIo.dial(url, audience)
        await socket.expect(b"0")
        socket.send(b"40/trivial,")
        await socket.expect(b"40")
        socket.send(SocketIo.event("sync", match, str(audience) if key else None, key, 2))
        await socket.expect(b'42/trivial,["sync"')
        return socket


JOIN_ROOM, ERROR, ROOM_DATA, ROOM_STATE, STATE_PATCH = (bytes([n]) for n in (10, 11, 13, 14, 15))
"""The first byte of a Colyseus message."""


class ColyseusSocket(Socket):
    def counts(self, message: bytes) -> bool:
        if message.startswith(ERROR):
            raise Failure(f"Colyseus refused: {message!r}")
        return message.startswith(STATE_PATCH)


class Colyseus(Peer):
    name = "Colyseus, memory"
    script = "colyseus.js"

    async def set_table(self, moves: Sequence[Move]) -> Table:
        sockets, path = [], "/matchmake/create/trivial"
        for audience in audiences():
            place = await self.post(path)
            path = f"/matchmake/joinById/{place['roomId']}"
            room = "{processId}/{roomId}?sessionId={sessionId}".format_map(place)
            socket = await ColyseusSocket.dial(f"ws://127.0.0.1:{self.port}/{room}", audience)
            await socket.expect(JOIN_ROOM)
            socket.send(JOIN_ROOM)
            await socket.expect(ROOM_STATE)
            sockets.append(socket)
        head = ROOM_DATA + msgpack.packb("move")
        script = (Command(m.seat, head + msgpack.packb([m.unit, m.x, m.y])) for m in moves)
        return Table(sockets, script)
