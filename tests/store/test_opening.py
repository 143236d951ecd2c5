import asyncio
import shutil
from pathlib import Path

import pytest

from enfilade.store.interface import Alarm, Append, Keys, Row, StoreError, Unavailable
from enfilade.store.opening import SQLITE_FILE, copy_match, open_store
from tests.harness.served import play_defaults, serving, verified

KEYS = Keys("seed", b"invite")

# Written by schema version 1, and never to be written again: one duel that is over, and one in
# which a person faces a bot.
SAMPLE = Path(__file__).parent / "samples" / "schema-1.sqlite3"
OVER = "5e162f9018686512bccb010f3b7d6a76"
LIVE = "2aadd67b0c50dcf1d74460ff6a107a8e"
CREDENTIAL = "c8b005f258259b2ef2af2f40c647a53f"


async def check_sample(server):
    async with asyncio.timeout(60):
        await play_defaults(await server.connect(LIVE, CREDENTIAL))
    for match in OVER, LIVE:
        history = await verified(server.lobby, match)
        assert history.state.record.result == (await server.lobby.info(match)).result


async def test_a_database_of_schema_version_1_is_played_on(tmp_path):
    shutil.copy(SAMPLE, tmp_path / SQLITE_FILE)

    async with serving(tmp_path) as server:
        await check_sample(server)


async def test_an_installation_copied_into_postgres_is_played_on_there(tmp_path, database):
    shutil.copy(SAMPLE, tmp_path / SQLITE_FILE)
    async with open_store(tmp_path, None) as source, open_store(tmp_path, database) as target:
        assert [await copy_match(match, source, target) for match in (OVER, LIVE)] == [True, True]
        assert await target.rows(LIVE) == await source.rows(LIVE)

    async with serving(tmp_path, database=database) as server:
        await check_sample(server)


async def test_copying_again_adds_only_what_is_missing_and_refuses_a_fork(tmp_path):
    async with open_store(tmp_path / "a", None) as a, open_store(tmp_path / "b", None) as b:
        await a.create("m", KEYS, [Row(0, b"0")])
        assert [await copy_match("m", a, b), await copy_match("m", a, b)] == [True, False]

        await a.append(Append("m", Row(1, b"1"), [Alarm(1, 4, 0)]))
        assert await copy_match("m", a, b)
        assert await b.claim(9, 9) == [("m", 1, 4)]

        await a.append(Append("m", Row(2, b"here")))
        await b.append(Append("m", Row(2, b"there")))
        with pytest.raises(StoreError, match="in both databases"):
            await copy_match("m", a, b)


async def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (tmp_path / SQLITE_FILE).write_text("shopping list " * 100)

    with pytest.raises(StoreError, match=r"enfilade\.sqlite3 cannot be opened"):
        await open_store(tmp_path, None).__aenter__()
    assert (tmp_path / SQLITE_FILE).read_text() == "shopping list " * 100


async def test_only_its_owner_may_read_the_file_of_secrets(tmp_path):
    async with open_store(tmp_path, None):
        assert (tmp_path / SQLITE_FILE).stat().st_mode & 0o077 == 0


async def test_postgres_is_unavailable_while_down_and_has_lost_nothing_after(postgres, database):
    async with open_store(Path(), database) as store:
        await store.create("m", KEYS, [Row(0, b"0")])
        await asyncio.to_thread(postgres.stop)
        try:
            with pytest.raises(Unavailable):
                await store.append(Append("m", Row(1, b"1")))
            with pytest.raises(StoreError, match="Postgres cannot be used"):
                await open_store(Path(), database).__aenter__()
        finally:
            await asyncio.to_thread(postgres.start)

        assert await store.rows("m") == [Row(0, b"0")]
