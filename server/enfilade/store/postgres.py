"""The store that several nodes share.

Every call is a single statement in autocommit, so a node that freezes holds no lock. All times
are the database's, so the nodes' clocks need not agree.
"""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import astuple
from typing import Any

import asyncpg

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

MOST_CONNECTIONS = 4
"""One event loop can keep no more busy, and each costs Postgres some 25 ms to set up."""
PATIENCE_SECONDS = 5.0
MIGRATION_LOCK = int.from_bytes(b"enfilade")

_FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)

_GIVEN = """
given_rows (match_id, seq, events, seat, command, credential, written, deciding) AS (
    SELECT * FROM unnest(
        $1::text[], $2::int[], $3::bytea[], $4::int[],
        $5::text[], $6::bytea[], $7::int8[], $8::int[]
    )
), given_alarms (match_id, seat, prompt, seconds) AS (
    SELECT * FROM unnest($9::text[], $10::int[], $11::int[], $12::float8[])
), given_listings (match_id, stage, public, since, card) AS (
    SELECT * FROM unnest($13::text[], $14::text[], $15::int[], $16::int8[], $17::text[])
)"""
_SET_ALARMS_AND_LISTINGS = """
alarms_set AS (
    INSERT INTO alarms
    SELECT match_id, seat, prompt, now() + make_interval(secs => seconds)
    FROM given_alarms JOIN written USING (match_id)
    ON CONFLICT (match_id, seat, prompt) DO UPDATE SET due = excluded.due
    WHERE excluded.due < alarms.due
), listings_set AS (
    INSERT INTO listings SELECT * FROM given_listings JOIN written USING (match_id)
    ON CONFLICT (match_id) DO UPDATE
    SET stage = excluded.stage, since = excluded.since, card = excluded.card
)"""
_CREATE = f"""
WITH {_GIVEN}, written AS (
    INSERT INTO matches VALUES ($18, $19, $20, $21) ON CONFLICT DO NOTHING RETURNING id AS match_id
), rows_added AS (
    INSERT INTO commits SELECT * FROM given_rows JOIN written USING (match_id)
), {_SET_ALARMS_AND_LISTINGS}
SELECT match_id FROM written
"""
_APPEND = f"""
WITH {_GIVEN}, written AS (
    INSERT INTO commits
    SELECT * FROM given_rows given
    WHERE seq = (SELECT max(seq) + 1 FROM commits WHERE match_id = given.match_id)
    ORDER BY match_id
    ON CONFLICT DO NOTHING
    RETURNING match_id
), alarms_cleared AS (
    DELETE FROM alarms
    WHERE match_id IN (SELECT match_id FROM written)
    AND (match_id, seat, prompt) NOT IN (SELECT match_id, seat, prompt FROM given_alarms)
), {_SET_ALARMS_AND_LISTINGS}
SELECT match_id FROM written
"""
_LENGTHS = """
SELECT id, (SELECT coalesce(max(seq) + 1, 0) FROM {} WHERE match_id = id)
FROM unnest($1::text[]) id
"""
_CLAIM = """
WITH claimed AS MATERIALIZED (
    SELECT match_id, seat, prompt FROM alarms WHERE due <= now()
    ORDER BY due LIMIT $2 FOR UPDATE SKIP LOCKED
)
UPDATE alarms SET due = now() + make_interval(secs => $1)
WHERE (match_id, seat, prompt) IN (TABLE claimed)
RETURNING match_id, seat, prompt
"""
_POSTPONE = """
UPDATE alarms SET due = now() + make_interval(secs => $1)
WHERE (match_id, seat, prompt) IN (
    SELECT match_id, seat, prompt FROM alarms
    WHERE (match_id, seat, prompt) IN (SELECT * FROM unnest($2::text[], $3::int[], $4::int[]))
    FOR UPDATE SKIP LOCKED
)
"""


@asynccontextmanager
async def open_postgres(url: str) -> AsyncIterator[Store]:
    try:
        await _migrate(url)
    except (*_FAILURES, ValueError) as error:
        raise StoreError(f"Postgres cannot be used: {_describe(error)}.") from None
    pool = await asyncpg.create_pool(
        url,
        min_size=0,
        max_size=MOST_CONNECTIONS,
        reset=_nothing_to_reset,
        server_settings={"application_name": "enfilade", "synchronous_commit": "on"},
    )
    try:
        yield PostgresStore(pool)
    finally:
        pool.terminate()


class PostgresStore(Store):
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool
        self._appends = GroupCommit(self._write)

    async def create(
        self,
        match: str,
        keys: Keys,
        rows: Sequence[Row],
        alarms: Sequence[Alarm] = (),
        listing: Listing | None = None,
    ) -> bool:
        given = _given(
            [Append(match, rows[0], alarms, listing), *(Append(match, row) for row in rows[1:])]
        )
        return bool(await self.query(_CREATE, *given, match, *astuple(keys)))

    async def append(self, append: Append) -> bool:
        return await self._appends.append(append)

    async def lengths(self, matches: Collection[str], of: Sequenced = "commits") -> dict[str, int]:
        return dict(await self.query(_LENGTHS.format(of), list(matches)))

    async def matches(self) -> list[str]:
        query = 'SELECT id FROM matches ORDER BY id COLLATE "C"'
        return [match for (match,) in await self.query(query)]

    async def alarms(self, match: str) -> list[Alarm]:
        query = """SELECT seat, prompt, extract(epoch FROM due - now())::float8 FROM alarms
                   WHERE match_id = $1 ORDER BY seat"""
        return [Alarm(*found) for found in await self.query(query, match)]

    async def claim(self, most: int, lease: float) -> list[Turn]:
        return [Turn(*found) for found in await self.query(_CLAIM, lease, most)]

    async def postpone(self, turns: Collection[Turn], seconds: float) -> None:
        await self.query(_POSTPONE, seconds, *_columns(turns, 3))

    async def _write(self, batch: Sequence[Append]) -> set[str]:
        return {match for (match,) in await self.query(_APPEND, *_given(batch))}

    async def query(self, query: str, *values: object) -> list[Any]:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS), self._pool.acquire() as connection:
                try:
                    return await connection.fetch(query, *values)
                except asyncio.CancelledError:
                    # Handing it back would wait for a reply from a server that gives none.
                    connection.terminate()
                    raise
        except _FAILURES as error:
            raise Unavailable(f"Postgres failed: {_describe(error)}.") from None


def _given(batch: Sequence[Append]) -> list[list[object]]:
    """The arrays that `_GIVEN` reads."""
    return [
        *_columns([(each.match, *each.row.columns()) for each in batch], 8),
        *_columns([(each.match, *alarm) for each in batch for alarm in each.alarms], 4),
        *_columns([(each.match, *each.listing) for each in batch if each.listing], 5),
    ]


def _columns(records: Collection[Sequence[object]], width: int) -> list[list[object]]:
    return [[record[column] for record in records] for column in range(width)]


def _describe(error: Exception) -> str:
    """Only the first line: the detail of an error can quote a row, and so a secret."""
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__


async def _nothing_to_reset(_: object) -> None:
    """No statement changes its session, so the pool's usual round trip is saved."""


async def _migrate(url: str) -> None:
    """Nodes that start together take turns, and all but the first find nothing to do."""
    connection = await asyncpg.connect(url, timeout=PATIENCE_SECONDS)
    try:
        async with connection.transaction():
            await connection.execute(f"""
                SET LOCAL idle_in_transaction_session_timeout = '10s';
                SELECT pg_advisory_xact_lock({MIGRATION_LOCK});
                CREATE TABLE IF NOT EXISTS migrations (version integer PRIMARY KEY)""")
            version = await connection.fetchval("SELECT count(*) FROM migrations")
            for reached, script in migrations_after("postgres", version).items():
                await connection.execute(script)
                await connection.execute("INSERT INTO migrations VALUES ($1)", reached)
    finally:
        await connection.close()
