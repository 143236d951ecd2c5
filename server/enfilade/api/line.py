"""A websocket that rooms write to directly. Through ASGI, each would need a task and a queue."""

import asyncio
from functools import lru_cache
from typing import Any, cast

from fastapi import WebSocket, WebSocketDisconnect
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

from enfilade.rooms import metrics
from enfilade_protocol.codec import Malformed

MOST_UNSENT_BYTES = 2**20


class Line(WebSocketsSansIOProtocol):
    """Uvicorn's protocol, as an `Outbox`. What is put in one turn of the loop is one write."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.dismissed = False
        self._unsent: list[bytes] = []

    @staticmethod
    def of(websocket: WebSocket) -> "Line":
        return cast(Line, websocket.state.line)

    async def run_asgi(self) -> None:
        self.scope["state"]["line"] = self
        await super().run_asgi()

    async def next_message(self) -> bytes:
        if not self.queue.empty():
            await asyncio.sleep(0)  # Or a client that never pauses would keep the loop.
        event = await self.receive()
        if event["type"] != "websocket.receive":
            raise WebSocketDisconnect
        if (data := event.get("bytes")) is None:
            raise Malformed("Messages must be binary msgpack, not text.")
        return data

    def put(self, data: bytes) -> None:
        if self.dismissed:
            return
        if not self._unsent:
            self.loop.call_soon(self.flush)
        self._unsent += _header(len(data)), data

    def dismiss(self) -> None:
        self.dismissed = True
        self.queue.put_nowait({"type": "websocket.disconnect", "code": 1008})

    def flush(self) -> None:
        unsent, self._unsent = self._unsent, []
        if self.close_sent or self.transport.is_closing():
            return
        if self.transport.get_write_buffer_size() > MOST_UNSENT_BYTES:
            metrics.STALLED.inc()
            self.transport.abort()
        else:
            self.transport.write(b"".join(unsent))


@lru_cache(maxsize=4096)
def _header(length: int) -> bytes:
    """What comes before a binary message of this length."""
    return Frame(Opcode.BINARY, bytes(length)).serialize(mask=False)[:-length]
