"""Reading the files that users name."""

from collections.abc import Iterator
from pathlib import Path

from enfilade.engine.errors import Refusal
from enfilade_protocol.logfile import Entry, read_log

MOST_LOG_BYTES = 128 * 1024 * 1024


def read_entries(log: Path) -> Iterator[Entry]:
    return read_log(read_text(log, MOST_LOG_BYTES))


def read_text(path: Path, most_bytes: int) -> str:
    if path.stat().st_size > most_bytes:
        raise Refusal(f"{path} is larger than the limit of {most_bytes:,} bytes.", "malformed")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text: save it as UTF-8.", "malformed") from None
