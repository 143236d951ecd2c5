"""Choosing a store, and moving from one to another."""

from contextlib import AbstractAsyncContextManager
from pathlib import Path

from enfilade.store.interface import Append, Store, StoreError
from enfilade.store.postgres import open_postgres
from enfilade.store.sqlite import open_sqlite

SQLITE_FILE = "enfilade.sqlite3"


def open_store(data: Path, database: str | None) -> AbstractAsyncContextManager[Store]:
    """Postgres if there is a URL for it, or else SQLite in the data directory."""
    return open_postgres(database) if database else open_sqlite(data / SQLITE_FILE)


async def copy_match(match: str, source: Store, target: Store) -> bool:
    """Gives the target what it lacks of a match, and says whether it lacked anything."""
    keys = await source.keys(match)
    assert keys is not None, "no match is ever deleted"
    rows, alarms = await source.rows(match), await source.alarms(match)
    if await target.create(match, keys, rows, alarms):
        return True
    held = await target.rows(match)
    if any(ours != theirs for ours, theirs in zip(rows, held, strict=False)):
        raise StoreError(f"Match {match} has been played on in both databases, differently.")
    for row in rows[len(held) :]:
        if not await target.append(Append(match, row, alarms)):
            raise StoreError(f"Match {match} is being played in the target database.")
    return len(rows) > len(held)
