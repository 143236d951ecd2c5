"""Messages to msgpack and back."""

from functools import lru_cache
from typing import TypeVar

from isal import isal_zlib as zlib
from msgspec import msgpack
from pydantic import TypeAdapter, ValidationError

from enfilade_protocol.base import Model, Told, explain
from enfilade_protocol.messages import ClientMessage, ServerMessage

MOST_CLIENT_BYTES = 32 * 1024
MOST_PLAIN_BYTES = 700
"""Deflating a shorter message costs more time than its bytes are worth."""

M = TypeVar("M")

pack = msgpack.Encoder(enc_hook=vars).encode
unpack = msgpack.Decoder().decode

_BINARY = b"\xc4", b"\xc5", b"\xc6"
_CLIENT: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)
_SERVER: TypeAdapter[ServerMessage] = TypeAdapter(ServerMessage)


class Malformed(Exception):
    """Bytes that are no message. `id` is the message's own, where that much could be read."""

    def __init__(self, reason: str, message_id: str | None = None) -> None:
        super().__init__(reason)
        self.id = message_id


def encode(message: Model | Told) -> bytes:
    """A long message of the server's travels deflated, as a msgpack binary in place of a map."""
    data = pack(message)
    return _deflate(data) if len(data) > MOST_PLAIN_BYTES and isinstance(message, Told) else data


@lru_cache(maxsize=8)
def _deflate(data: bytes) -> bytes:
    """Most of a match's audiences are sent the very same frame."""
    return pack(zlib.compress(data, level=1))


def inflate(data: bytes) -> bytes:
    """A message of the server's as a plain msgpack map."""
    return zlib.decompress(unpack(data)) if data.startswith(_BINARY) else data


def decode_client_message(data: bytes) -> ClientMessage:
    if len(data) > MOST_CLIENT_BYTES:
        raise Malformed(f"A message may hold {MOST_CLIENT_BYTES} bytes; this has {len(data)}.")
    return _decode(_CLIENT, data)


def decode_server_message(data: bytes) -> ServerMessage:
    return _decode(_SERVER, inflate(data))


def _decode(adapter: TypeAdapter[M], data: bytes) -> M:
    try:
        fields = unpack(data)
    except (ValueError, TypeError, OverflowError, RecursionError):
        raise Malformed("The message is not valid msgpack.") from None
    try:
        return adapter.validate_python(fields)
    except ValidationError as error:
        claimed = fields.get("id") if isinstance(fields, dict) else None
        raise Malformed(
            explain(error), claimed[:64] if isinstance(claimed, str) else None
        ) from None
