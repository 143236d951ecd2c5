"""What both stores promise. `store` and `rival` are two nodes' connections to one database."""

import asyncio
import sqlite3
from contextlib import closing
from functools import partial

import asyncpg
import pytest

from enfilade.store import lobby
from enfilade.store.interface import Alarm, Append, Keys, Listing, Row, StoreError, Turn
from enfilade.store.opening import SQLITE_FILE, open_store

KEYS = Keys("seed", b"invite")
OPENING = Row(0, b"opened\n")


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    return request.getfixturevalue("database") if request.param == "postgres" else None


@pytest.fixture
def connect(url, tmp_path):
    return partial(open_store, tmp_path, url)


@pytest.fixture
def execute(url, tmp_path):
    async def run(statement):
        if url is None:
            with closing(sqlite3.connect(tmp_path / SQLITE_FILE, isolation_level=None)) as db:
                db.execute(statement)
            return
        connection = await asyncpg.connect(url)
        try:
            await connection.execute(statement)
        finally:
            await connection.close()

    return run


@pytest.fixture
async def store(connect):
    async with connect() as opened:
        await opened.create("m", KEYS, [OPENING])
        yield opened


@pytest.fixture
async def rival(connect):
    async with connect() as opened:
        yield opened


async def test_a_match_is_read_back_byte_for_byte_by_another_node(store, rival):
    rows = [
        OPENING,
        Row(1, b"\x00\xff'\n", 0, None, b"hash"),
        Row(2, b"x", 0, "c'; --", None, 2**41, 5),
    ]

    assert await store.create("n", KEYS, rows[:2])
    assert await store.append(Append("n", rows[2]))

    assert await rival.rows("n") == rows
    assert await rival.rows("n", 2) == rows[2:]
    assert await rival.keys("n") == KEYS
    assert await rival.matches() == ["m", "n"]
    assert await rival.lengths(["m", "n", "none"]) == {"m": 1, "n": 3, "none": 0}


async def test_an_unknown_match_has_nothing(store):
    assert await store.keys("none") is None
    assert await store.rows("none") == []
    assert not await store.append(Append("none", Row(1, b"x")))


async def test_a_taken_id_changes_nothing(store):
    assert not await store.create("m", Keys("other", b""), [OPENING, Row(1, b"")], [Alarm(0, 1, 0)])

    assert (await store.keys("m"), await store.rows("m")) == (KEYS, [OPENING])
    assert await store.alarms("m") == []


@pytest.mark.parametrize("seq", [0, 2])
async def test_only_the_next_row_is_appended(store, seq):
    listing = Listing("over", True, 1, "card")
    assert not await store.append(Append("m", Row(seq, b"x"), [Alarm(0, 1, 0)], listing))

    assert await store.rows("m") == [OPENING]
    assert await lobby.public_matches(store, "over", 9, 9) == []
    assert await store.alarms("m") == []


async def test_a_seat_sends_each_command_id_once(store):
    assert await store.append(Append("m", Row(1, b"x", 0, "c")))
    assert not await store.append(Append("m", Row(2, b"x", 0, "c")))
    assert await store.append(Append("m", Row(2, b"x", 1, "c")))


async def test_a_pass_is_good_in_its_own_match_only(store):
    await store.create("n", KEYS, [OPENING])
    await lobby.add_pass(store, "m", "hash", None, "body")

    assert await lobby.find_pass(store, "m", "hash") == "body"
    assert await lobby.find_pass(store, "n", "hash") is None


async def test_of_racing_notes_one_gets_the_number(store, rival):
    outcomes = await asyncio.gather(*(lobby.add_note(node, "m", 0, "x") for node in (store, rival)))

    assert sorted(outcomes) == [False, True]
    assert await store.lengths(["m"], "notes") == {"m": 1}


@pytest.mark.parametrize("timed", [True, False])
async def test_of_racing_appends_exactly_one_wins_in_each_match(store, rival, timed):
    matches = [f"race{n}" for n in range(20)]
    for match in matches:
        await store.create(match, KEYS, [OPENING])
    racers = [(store, matches), (rival, matches[::-1]), (store, matches)]
    tries = [
        (node, Append(match, Row(1, b"%d" % racer), [Alarm(racer, 1, 60)] * timed, None, timed))
        for racer, (node, order) in enumerate(racers)
        for match in order
    ]

    outcomes = await asyncio.gather(*(node.append(append) for node, append in tries))

    winners = [append for (_, append), won in zip(tries, outcomes, strict=True) if won]
    assert sorted(append.match for append in winners) == sorted(matches)
    for match, row, alarms, *_ in winners:
        assert await store.rows(match, 1) == [row]
        assert [alarm.seat for alarm in await store.alarms(match)] == [a.seat for a in alarms]


@pytest.mark.parametrize("had_alarms", [True, False])
async def test_a_conflict_spoils_no_other_match_in_its_batch(store, rival, had_alarms):
    await store.create("n", KEYS, [OPENING])
    rows = {"m": Row(0, b"late"), "n": Row(1, b"x")}
    batch = (Append(*each, had_alarms=had_alarms) for each in rows.items())

    assert await asyncio.gather(*map(store.append, batch)) == [False, True]
    assert await rival.lengths(["m", "n"]) == {"m": 1, "n": 2}


async def test_a_batch_clears_the_alarms_of_those_that_had_any(store):
    await store.create("n", KEYS, [OPENING], [Alarm(0, 1, 600)])
    batch = Append("m", Row(1, b"x"), had_alarms=False), Append("n", Row(1, b"x"))

    await asyncio.gather(*map(store.append, batch))

    assert await store.alarms("n") == []


@pytest.mark.parametrize("change", ["UPDATE commits SET seat = 1", "DELETE FROM commits"])
async def test_the_database_itself_refuses_to_change_a_log(store, execute, change):
    with pytest.raises((sqlite3.Error, asyncpg.PostgresError), match="append-only"):
        await execute(change)

    assert await store.rows("m") == [OPENING]


async def test_a_due_alarm_goes_to_one_node_until_its_lease_ends(store, rival):
    await store.append(Append("m", Row(1, b"x"), [Alarm(0, 1, 0), Alarm(1, 1, 600)]))

    claims = await asyncio.gather(store.claim(10, 600), rival.claim(10, 600))
    assert sorted(claims) == [[], [Turn("m", 0, 1)]]

    await store.postpone([Turn("m", 0, 1)], 0)
    assert await rival.claim(10, 600) == [Turn("m", 0, 1)]


async def test_a_claim_takes_the_most_overdue_first(store):
    await store.append(Append("m", Row(1, b"x"), [Alarm(0, 1, -1), Alarm(1, 1, -9)]))

    assert await store.claim(1, 600) == [Turn("m", 1, 1)]


async def test_an_alarm_keeps_its_time_while_its_prompt_is_open_and_goes_with_it(store):
    await store.append(Append("m", Row(1, b"x"), [Alarm(0, 1, 600), Alarm(1, 1, 0)]))
    await store.append(Append("m", Row(2, b"x"), [Alarm(0, 1, 9000), Alarm(1, 2, 9000)]))

    kept, fresh = await store.alarms("m")
    assert (kept[:2], fresh[:2]) == ((0, 1), (1, 2))
    assert 300 < kept.seconds <= 600 < fresh.seconds

    await store.append(Append("m", Row(3, b"x")))
    assert await store.alarms("m") == []


async def test_an_alarm_can_be_brought_forward(store):
    await store.append(Append("m", Row(1, b"x"), [Alarm(0, 1, 9000)]))
    await store.append(Append("m", Row(2, b"x"), [Alarm(0, 1, 0)]))

    assert await store.claim(1, 600) == [Turn("m", 0, 1)]


async def test_nodes_that_start_together_migrate_once(connect):
    async def start(name):
        async with connect() as opened:
            return await opened.create(name, KEYS, [OPENING])

    started = (asyncio.to_thread(asyncio.run, start(f"m{n}")) for n in range(5))

    assert all(await asyncio.gather(*started))


async def test_a_schema_from_a_later_release_is_refused(store, connect, execute, url):
    later = "INSERT INTO migrations SELECT generate_series(90, 99)"
    await execute(later if url else "PRAGMA user_version = 99")

    with pytest.raises(StoreError, match="Upgrade Enfilade"):
        await connect().__aenter__()
