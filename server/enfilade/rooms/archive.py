"""Finished matches, out of a store and into one. A live match's log holds secrets, and stays."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from enfilade.engine.errors import Refusal
from enfilade.engine.game import GameFinder
from enfilade.engine.match_events import Closed
from enfilade.engine.verify import verify
from enfilade.rooms.node import find_keys
from enfilade.rooms.places import Charter, digest, fresh_secret
from enfilade.rooms.rows import read_history
from enfilade.store.interface import Keys, Row, Store
from enfilade_protocol.base import Audience
from enfilade_protocol.codec import Malformed, decode_server_message, pack
from enfilade_protocol.logfile import (
    FIRST_LINK,
    AnyEntry,
    Entry,
    LogError,
    read_row,
    write_entry,
    write_log,
)
from enfilade_protocol.messages import Frame


async def export_log(store: Store, match: str) -> bytes:
    return write_log(row.events for row in await finished_rows(store, match))


async def replay(store: Store, find_game: GameFinder, match: str, audience: Audience) -> bytes:
    """The audience's frames, as one array."""
    rows = await finished_rows(store, match)
    return await asyncio.to_thread(
        lambda: pack(list(read_history(find_game, rows).frames(audience)))
    )


async def import_log(
    store: Store, find_game: GameFinder, entries: Iterable[Entry], *, uploaded: bool = False
) -> str:
    """Stores a log that verifies and replays. Its id is from its hash, so twice is as once."""

    def check() -> tuple[str, str, list[Row]]:
        history = verify(find_game, entries)
        record = history.state.record
        if record.result is None or record.seed is None:
            raise LogError("The log is closed, but its match has no result.")
        for audience in record.audiences:
            _require_sendable(history.frames(audience))
        _require_sendable(history.frames("all"))
        return history.entries[-1].hash[:32], record.seed, list(_rows_of(history.entries))

    match, seed, rows = await asyncio.to_thread(check)
    charter = Charter(uploaded=uploaded).model_dump_json()
    await store.create(match, Keys(seed, digest(fresh_secret()), charter), rows)
    return match


async def finished_matches(store: Store) -> list[str]:
    return [match for match in await store.matches() if await _is_over(store, match)]


async def _is_over(store: Store, match: str) -> bool:
    lengths = await store.lengths([match])
    *_, last = await store.rows(match, lengths[match] - 1)
    return any(entry.type == Closed.__name__ for entry in read_row(last.events))


async def finished_rows(store: Store, match: str) -> list[Row]:
    await find_keys(store, match)
    if not await _is_over(store, match):
        raise Refusal("The match is not over, so its log is still secret.", "forbidden")
    return await store.rows(match)


def _require_sendable(frames: Iterable[Frame]) -> None:
    """A sound chain can still hold nonsense, and building a frame validates nothing."""
    for frame in frames:
        try:
            decode_server_message(pack(frame))
        except (Malformed, OverflowError) as error:
            raise LogError(f"Frame {frame.n} of the log cannot be sent: {error}") from None


def _rows_of(entries: Sequence[AnyEntry]) -> Iterator[Row]:
    link = FIRST_LINK
    for expected, (seq, command) in enumerate(groupby(entries, key=lambda entry: entry.seq)):
        lines = []
        for entry in command:
            if seq != expected:
                raise LogError(f"Event {entry.n} belongs to command {seq}, not {expected}.")
            line, link = write_entry(link, entry.n, seq, entry.type, entry.v, entry.data)
            lines.append(line)
        yield Row(seq, b"".join(lines))
