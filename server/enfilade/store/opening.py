"""Choosing a store, and moving from one to another."""

from collections.abc import Collection
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from enfilade.store import lobby, people
from enfilade.store.interface import Append, Store, StoreError
from enfilade.store.postgres import open_postgres
from enfilade.store.sqlite import open_sqlite

SQLITE_FILE = "enfilade.sqlite3"

_BESIDE_THE_LOGS = {
    "listings": ("match_id", "stage, public, since, card"),
    "passes": ("secret", "match_id, person, body"),
    "notes": ("match_id, seq", "body"),
    "reminders": ("match_id, seat, prompt", "due"),
    "accounts": ("person", "handle, name, password"),
    "sessions": ("secret", "person"),
    "webhooks": ("person", "url"),
    "shelf": ("id", "kind, game, name, saved, person, content"),
}
"""Each table's key, and its other columns."""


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
    await lobby.set_charter(target, match, keys.charter)
    for row in rows[len(held) :]:
        if not await target.append(Append(match, row, alarms)):
            raise StoreError(f"Match {match} is being played in the target database.")
    return len(rows) > len(held)


async def copy_the_rest(source: Store, target: Store, matches: Collection[str]) -> None:
    """All that is not a log: people's things, and those of these matches, which are copied."""
    for (person,) in await source.query("SELECT person FROM accounts"):
        await people.end_sessions(target, person)  # Some may have ended since an earlier copy.
    for table, (key, others) in _BESIDE_THE_LOGS.items():
        columns = f"{key}, {others}".split(", ")
        values = ", ".join(f"${n}" for n, _ in enumerate(columns, 1))
        changes = ", ".join(f"{column} = excluded.{column}" for column in others.split(", "))
        upsert = f"""INSERT INTO {table} ({key}, {others}) VALUES ({values})
                     ON CONFLICT ({key}) DO UPDATE SET {changes}"""
        for record in await source.query(f"SELECT {key}, {others} FROM {table}"):
            if "match_id" not in columns or record[columns.index("match_id")] in matches:
                await target.query(upsert, *record)
