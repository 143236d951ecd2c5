"""All that is kept beside the logs outlives an upgrade and a move to Postgres."""

import shutil
from pathlib import Path

import pytest

from enfilade.rooms import accounts
from enfilade.store.opening import SQLITE_FILE, copy_match, copy_the_rest, open_store
from enfilade.store.schema import migrations_after
from enfilade_protocol.lobby import Guest
from enfilade_protocol.people import Keepsake, Me, Shelf
from tests.harness.served import play_defaults, serving

# Written by their schema versions, and never to be written again: an account with a session, a
# webhook and a shelf, and its public duel with a bot, which has chat, an invite for a substitute
# and, from version 3, a reminder.
SAMPLES = Path(__file__).parent / "samples"
LATEST = max(migrations_after("sqlite", 0))
COOKIE = "222d762fe8798c156b506a2ffd86b6bc"
INVITE = "edf48b3d90c6be28b87e74d8c60a8e89"


def install(version, folder):
    shutil.copy(SAMPLES / f"schema-{version}.sqlite3", folder / SQLITE_FILE)


async def copy(folder, url):
    async with open_store(folder, None) as source, open_store(folder, url) as target:
        (match,) = await source.matches()
        await copy_match(match, source, target)
        await copy_the_rest(source, target, {match})


async def test_a_copy_has_every_row_of_every_table(tmp_path, database):
    install(LATEST, tmp_path)
    await copy(tmp_path, database)

    async with open_store(tmp_path, None) as source, open_store(tmp_path, database) as target:
        # An alarm's time is written differently in each, and `test_opening.py` follows one over.
        named = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'alarms'"
        for (table,) in await source.query(named):
            ours, theirs = [await each.query(f"SELECT * FROM {table}") for each in (source, target)]
            assert ours, f"the sample has no {table}"
            assert set(map(tuple, theirs)) == set(ours), table


async def test_whoever_signs_out_between_two_copies_stays_signed_out(tmp_path, database):
    install(LATEST, tmp_path)
    await copy(tmp_path, database)
    async with open_store(tmp_path, None) as source:
        await accounts.sign_out(source, COOKIE)

    await copy(tmp_path, database)

    async with open_store(tmp_path, database) as target:
        assert (await accounts.identify(target, COOKIE)).account is None


@pytest.mark.parametrize("version", range(2, LATEST + 1))
@pytest.mark.parametrize("moved", [False, True], ids=["in place", "copied twice"])
async def test_people_find_their_things_in_a_frozen_database(tmp_path, request, version, moved):
    install(version, tmp_path)
    url = request.getfixturevalue("database") if moved else None
    for _ in range(2 * moved):
        await copy(tmp_path, url)

    async with serving(tmp_path, database=url) as server:
        laptop, phone = await server.device(), await server.device()
        laptop.http.cookies.set("enfilade", COOKIE)
        assert await phone.sign_in("red", "open sesame") == await laptop.call("GET /me", Me)
        assert (await laptop.call("GET /me", Me)).webhook
        (entry,) = (await phone.call("GET /shelf", Shelf)).entries
        assert (await phone.call(f"GET /shelf/{entry.id}", Keepsake)).content == {"luck": 6}
        (mine,), (public,) = await phone.my_matches(), await phone.public_matches("playing")
        assert (mine.your_move, mine.info, mine.info.terms.delay) == (True, public.info, 5)

        admission = await server.lobby.join(mine.info.match, INVITE, Guest(name="Teal"))
        substitute = await server.connect(admission.match, admission.credential)
        await play_defaults(substitute)
        assert [line.text for line in substitute.chat] == ["Good luck."]
