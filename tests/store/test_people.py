"""All that is kept beside the logs outlives an upgrade and a move to Postgres."""

import shutil
from pathlib import Path

import pytest

from enfilade.store.opening import SQLITE_FILE, copy_match, copy_the_rest, open_store
from enfilade_protocol.lobby import Guest
from enfilade_protocol.people import Keepsake, Me, Shelf
from tests.harness.served import play_defaults, serving

# Written by schema version 2, and never to be written again: an account with a session, a webhook
# and a shelf, and its public duel with a bot, which has chat and an invite for a substitute.
SAMPLE = Path(__file__).parent / "samples" / "schema-2.sqlite3"
COOKIE = "222d762fe8798c156b506a2ffd86b6bc"
INVITE = "edf48b3d90c6be28b87e74d8c60a8e89"


@pytest.mark.parametrize("moved", [False, True], ids=["in place", "copied twice"])
async def test_people_find_their_things_in_a_database_of_schema_version_2(tmp_path, request, moved):
    shutil.copy(SAMPLE, tmp_path / SQLITE_FILE)
    url = request.getfixturevalue("database") if moved else None
    for _ in range(2 * moved):
        async with open_store(tmp_path, None) as source, open_store(tmp_path, url) as target:
            (match,) = await source.matches()
            await copy_match(match, source, target)
            await copy_the_rest(source, target, {match})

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
