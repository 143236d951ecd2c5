"""The backups of `docs/operations.md`: each is taken during a match, restored, and played on."""

import asyncio
import sqlite3
from contextlib import closing

from enfilade.store.opening import SQLITE_FILE
from tests.harness.served import bid, play_defaults, serving, verified


async def back_up_in_play(server, back_up):
    """Seat 0 has bid when the backup is taken, and seat 1 bids after it."""
    match, credentials = await server.seated()
    red, blue = [await server.connect(match, credential) for credential in credentials]
    await red.request(bid())
    back_up()
    await blue.request(bid())
    return match, credentials


async def play_on(server, match, credentials):
    players = [await server.connect(match, credential) for credential in credentials]
    assert players[0].view.match.deciding == (1,)
    await asyncio.gather(*map(play_defaults, players))
    await verified(server.lobby, match)


async def test_sqlite_is_restored_from_a_copy_made_in_play(tmp_path):
    def back_up():
        (tmp_path / "restored").mkdir()
        with closing(sqlite3.connect(tmp_path / SQLITE_FILE)) as db:
            db.execute("VACUUM INTO ?", [str(tmp_path / "restored" / SQLITE_FILE)])

    async with serving(tmp_path) as server:
        seated = await back_up_in_play(server, back_up)
    async with serving(tmp_path / "restored") as server:
        await play_on(server, *seated)


async def test_postgres_is_restored_from_a_dump_made_in_play(tmp_path, postgres, database):
    dump, restored = tmp_path / "enfilade.dump", postgres.create_database()

    def back_up():
        postgres.run("pg_dump", "--format=custom", "--file", dump, database).check_returncode()

    async with serving(tmp_path, database=database) as server:
        seated = await back_up_in_play(server, back_up)
    options = "--single-transaction", "--no-owner", "--dbname", restored
    postgres.run("pg_restore", *options, dump).check_returncode()

    async with serving(tmp_path, database=restored) as server:
        await play_on(server, *seated)
    refusal = postgres.run("psql", "--command", "DELETE FROM commits", restored).stderr
    assert b"append-only" in refusal
