from dataclasses import replace

import pytest

from enfilade.rooms.archive import finished_matches, import_log
from enfilade_protocol.logfile import LogError, read_log
from tests.harness.duel import DUEL
from tests.harness.forgery import forged
from tests.harness.node import find_game
from tests.harness.served import serving
from tests.harness.sitting import Sitting


@pytest.fixture
def sitting():
    finished = Sitting(DUEL, paranoid=False)
    finished.play_out()
    return finished


async def test_an_imported_log_is_watched_replayed_and_exported_unchanged(tmp_path, sitting):
    saved = sitting.log.decode().replace("\n", "\r\n\r\n")
    async with serving(tmp_path) as server:
        await server.seated()
        match = await import_log(server.store, find_game, read_log(saved))

        assert await import_log(server.store, find_game, read_log(saved)) == match
        assert await finished_matches(server.store) == [match]
        assert await server.lobby.log(match) == sitting.log
        assert await server.lobby.replay(match, "seat:1") == sitting.frames[1]
        assert (await server.enter(match)).view == sitting.views["spectator"]


async def test_a_log_that_is_altered_or_unfinished_is_not_imported(tmp_path, sitting):
    async with serving(tmp_path) as server:
        for log in sitting.log.replace(b"Blue", b"Teal"), Sitting(DUEL).log:
            with pytest.raises(LogError, match=r"^Event \d+"):
                await import_log(server.store, find_game, read_log(log.decode()))

        assert await server.store.matches() == []


async def test_a_log_that_verifies_but_cannot_be_shown_is_not_imported(tmp_path, sitting):
    blind = replace(DUEL, view=lambda table: table.points[99])
    async with serving(tmp_path) as server:
        with pytest.raises(LogError, match="does not fit the match"):
            await import_log(server.store, lambda _: blind, read_log(sitting.log.decode()))

        assert await server.store.matches() == []


@pytest.mark.parametrize("lie", [{"seat": 9}, {"terms": [{"label": "Luck", "value": 10**30}]}])
async def test_a_log_whose_frames_break_the_protocol_is_not_imported(tmp_path, sitting, lie):
    log, _ = forged(sitting.log.decode(), "Rolled", lambda data: data.update(lie))
    async with serving(tmp_path) as server:
        with pytest.raises(LogError, match=r"Frame \d+ of the log cannot be sent"):
            await import_log(server.store, find_game, read_log(log))

        assert await server.store.matches() == []
