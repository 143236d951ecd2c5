"""The store in one file, for a club's laptop. One thread makes every call to it."""

import asyncio
import json
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import astuple
from pathlib import Path
from typing import Any, TypeVar

from enfilade.store.group_commit import GroupCommit
from enfilade.store.interface import (
    Alarm,
    Append,
    Keys,
    Listing,
    Row,
    Sequenced,
    Store,
    StoreError,
    Turn,
    Unavailable,
)
from enfilade.store.schema import migrations_after

R = TypeVar("R")

_ROW = "(?, ?, ?, ?, ?, ?, ?, ?)"
_APPEND = """
INSERT INTO commits SELECT * FROM (VALUES {})
WHERE EXISTS (SELECT 1 FROM commits WHERE match_id = column1 AND seq = column2 - 1)
ON CONFLICT DO NOTHING
"""
_JUST_WRITTEN = """
SELECT json_group_array(match_id) FROM (
    SELECT match_id FROM commits WHERE rowid <= last_insert_rowid() ORDER BY rowid DESC LIMIT ?
)
"""
_LENGTHS = """
SELECT value, (SELECT coalesce(max(seq) + 1, 0) FROM {} WHERE match_id = value)
FROM json_each(?)
"""
_CLAIM = """
UPDATE alarms SET due = ?1 + ?2
WHERE rowid IN (SELECT rowid FROM alarms WHERE due <= ?1 ORDER BY due LIMIT ?3)
RETURNING match_id, seat, prompt
"""
_CLEAR_ALARMS = """
DELETE FROM alarms WHERE match_id IN (SELECT value FROM json_each(?1))
AND json_array(match_id, seat, prompt) NOT IN (SELECT value FROM json_each(?2))
"""
_SET_ALARM = """
INSERT INTO alarms VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET due = min(due, excluded.due)
"""
_ONE_ALARM = "match_id = ? AND seat = ? AND prompt = ?"


@asynccontextmanager
async def open_sqlite(path: Path) -> AsyncIterator[Store]:
    with closing(_connect(path)) as db, ThreadPoolExecutor(1, "sqlite") as thread:
        yield SqliteStore(db, thread)


class SqliteStore(Store):
    def __init__(self, db: sqlite3.Connection, thread: ThreadPoolExecutor) -> None:
        self._db = db
        self._thread = thread
        self._appends = GroupCommit(self._write)

    async def create(
        self,
        match: str,
        keys: Keys,
        rows: Sequence[Row],
        alarms: Sequence[Alarm] = (),
        listing: Listing | None = None,
    ) -> bool:
        def create() -> bool:
            insert = "INSERT INTO matches VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
            if not self._db.execute(insert, (match, *astuple(keys))).rowcount:
                return False
            columns = ((match, *row.columns()) for row in rows)
            self._db.executemany(f"INSERT INTO commits VALUES {_ROW}", columns)
            self._set_alarms({match: alarms})
            self._set_listing(match, listing)
            return True

        return await self._transact(create)

    async def append(self, append: Append) -> bool:
        return await self._appends.append(append)

    async def lengths(self, matches: Collection[str], of: Sequenced = "commits") -> dict[str, int]:
        return dict(await self._fetch(_LENGTHS.format(of), json.dumps(list(matches))))

    async def query(self, query: str, *values: object) -> list[Any]:
        return await self._fetch(query.replace("$", "?"), *values)

    async def matches(self) -> list[str]:
        return [match for (match,) in await self._fetch("SELECT id FROM matches ORDER BY id")]

    async def alarms(self, match: str) -> list[Alarm]:
        query = "SELECT seat, prompt, due - ? FROM alarms WHERE match_id = ? ORDER BY seat"
        return [Alarm(*found) for found in await self._fetch(query, time.time(), match)]

    async def claim(self, most: int, lease: float) -> list[Turn]:
        return [Turn(*found) for found in await self._fetch(_CLAIM, time.time(), lease, most)]

    async def postpone(self, turns: Collection[Turn], seconds: float) -> None:
        changes = [(time.time() + seconds, *turn) for turn in turns]
        update = f"UPDATE alarms SET due = ? WHERE {_ONE_ALARM}"
        await self._transact(lambda: self._db.executemany(update, changes).close())

    async def _write(self, batch: Sequence[Append]) -> set[str]:
        def write() -> set[str]:
            written = self._insert(batch)
            self._set_alarms({each.match: each.alarms for each in batch if each.match in written})
            for each in batch:
                if each.match in written:
                    self._set_listing(each.match, each.listing)
            return written

        if any(each.alarms or each.had_alarms or each.listing for each in batch):
            return await self._transact(write)
        return await self._run(lambda: self._insert(batch))

    def _insert(self, batch: Sequence[Append]) -> set[str]:
        """One statement for all: each step of each would wait its turn at the GIL."""
        values = [value for each in batch for value in (each.match, *each.row.columns())]
        count = self._db.execute(_APPEND.format(",".join([_ROW] * len(batch))), values).rowcount
        if count == len(batch):
            return {each.match for each in batch}
        return set(json.loads(self._db.execute(_JUST_WRITTEN, [count]).fetchone()[0]))

    def _set_alarms(self, standing: Mapping[str, Sequence[Alarm]]) -> None:
        """Gives each of these matches just those alarms."""
        now = time.time()
        alarms = [
            (match, seat, prompt, now + seconds)
            for match, wanted in standing.items()
            for seat, prompt, seconds in wanted
        ]
        kept = json.dumps([alarm[:3] for alarm in alarms])
        self._db.execute(_CLEAR_ALARMS, (json.dumps(list(standing)), kept))
        self._db.executemany(_SET_ALARM, alarms)

    def _set_listing(self, match: str, listing: Listing | None) -> None:
        if listing:
            self._db.execute("REPLACE INTO listings VALUES (?, ?, ?, ?, ?)", (match, *listing))

    async def _fetch(self, query: str, *values: object) -> list[Any]:
        return await self._run(lambda: self._db.execute(query, values).fetchall())

    async def _transact(self, work: Callable[[], R]) -> R:
        return await self._run(_transaction(self._db)(work))

    async def _run(self, work: Callable[[], R]) -> R:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.OperationalError as error:
            raise Unavailable(f"SQLite failed: {error}.") from None


@contextmanager
def _transaction(db: sqlite3.Connection) -> Iterator[None]:
    with db:
        db.execute("BEGIN IMMEDIATE")
        yield


def _connect(path: Path) -> sqlite3.Connection:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
        db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        try:
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                db.execute(f"PRAGMA {pragma}")
            _migrate(db)
        except Exception:
            db.close()
            raise
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The database {path} cannot be opened: {error}.") from None
    return db


def _migrate(db: sqlite3.Connection) -> None:
    with _transaction(db):
        (version,) = db.execute("PRAGMA user_version").fetchone()
        for reached, script in migrations_after("sqlite", version).items():
            for statement in _statements(script):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {reached}")


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, and so give up the lock under which we migrate."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
