"""The log file: a header, then one event a line, each chained to the line before by a hash."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any, Literal, TypeVar

from msgspec import DecodeError, Raw, Struct, json
from pydantic import TypeAdapter, ValidationError

from enfilade_protocol.base import Model, Told, explain

LOG_VERSION = 1

E = TypeVar("E")


class LogError(Exception):
    """A log cannot be read or trusted; the message says where and why."""


class Header(Model):
    format: Literal["enfilade-log"]
    version: int


class Entry(Told):
    """Event number `n`, of the given type and version, written by command number `seq`."""

    n: int
    seq: int
    type: str
    v: int
    data: dict[str, Any]
    hash: str

    def follows(self, previous: str) -> bool:
        """Whether this entry is unaltered, and comes straight after the given hash."""
        return self.hash == write_entry(previous, self.n, self.seq, self.type, self.v, self.data)[1]


class Skimmed(Struct, gc=False):
    """An entry whose data is still JSON."""

    n: int
    seq: int
    type: str
    v: int
    data: Raw
    hash: str


AnyEntry = Entry | Skimmed

_encode = json.Encoder(enc_hook=vars).encode
_STORED = json.Decoder(Entry)
_SKIMMED = json.Decoder(Skimmed)
_UPLOADED = TypeAdapter(Entry)

HEADER = _encode(Header(format="enfilade-log", version=LOG_VERSION)) + b"\n"
FIRST_LINK = sha256(b"enfilade-log").hexdigest()


def write_entry(
    previous: str, n: int, seq: int, name: str, version: int, data: object
) -> tuple[bytes, str]:
    """An entry's line and its hash: SHA-256 of the previous hash and the line without its own."""
    body = _encode({"n": n, "seq": seq, "type": name, "v": version, "data": data})
    link = sha256(previous.encode() + body).hexdigest()
    return b'%s,"hash":"%s"}\n' % (body[:-1], link.encode()), link


def write_log(rows: Iterable[bytes]) -> bytes:
    """A log file from a match's stored rows, each of which holds one command's lines."""
    return HEADER + b"".join(rows)


def read_row(row: bytes) -> list[Entry]:
    return _decode_row(_STORED, row)


def skim_row(row: bytes) -> list[Skimmed]:
    return _decode_row(_SKIMMED, row)


def _decode_row(decoder: json.Decoder[E], row: bytes) -> list[E]:
    try:
        return decoder.decode_lines(row)
    except DecodeError as error:
        raise LogError(f"A stored row is unreadable: {error}") from None


def read_log(text: str) -> Iterator[Entry]:
    """The entries of a log file. Blank lines and the style of line ends do not matter."""
    lines = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())
    _, first = next(lines, (1, ""))
    try:
        header = Header.model_validate_json(first)
    except ValidationError:
        raise LogError("This is not an Enfilade log: it does not start with the header.") from None
    if header.version != LOG_VERSION:
        raise LogError(f"The log has version {header.version}; this program reads {LOG_VERSION}.")
    for n, (number, line) in enumerate(lines):
        try:
            yield _UPLOADED.validate_json(line)
        except ValidationError as error:
            raise LogError(f"Event {n} (line {number}) is unreadable: {explain(error)}") from None
