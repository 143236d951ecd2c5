import asyncio
from dataclasses import replace

import pytest

from enfilade.engine.preferences import Preference
from enfilade_protocol.client import Connection, Declined
from enfilade_protocol.prompts import Pick
from enfilade_protocol.sight import Sight, Survey
from tests.harness.duel import DUEL
from tests.harness.served import PATIENCE, bid, serving
from tests.harness.services import free_port


async def test_a_connection_previews_answers_and_raises_refusals(tmp_path):
    high = Pick(option="bid", values={"amount": 10})
    async with serving(tmp_path) as server:
        match, (red, _) = await server.seated()
        player = await server.connect(match, red)

        preview = await player.preview(0, high)
        with pytest.raises(Declined) as declined:
            await player.answer([high])
        assert (declined.value.code, declined.value.reason) == ("illegal", preview.refusal)
        with pytest.raises(Declined, match="no path"):
            await player.route(0, "bid", "way", [(0, 0, 0)])

        await player.answer([Pick(option="bid")])
        assert player.view.match.deciding == (1,)
        with pytest.raises(Declined, match="no decision"):
            await player.answer([])


async def test_only_a_seat_surveys_and_as_itself(tmp_path):
    def survey(table, viewer, wanted):
        return Sight(watchers=(), field=wanted.path, step=viewer.audience)

    wanted = Survey(piece="p1", path=[(1, 2, 0)])
    async with serving(tmp_path, game=replace(DUEL, survey=survey)) as server:
        match, (_, blue) = await server.seated()
        player, spectator = await server.connect(match, blue), await server.connect(match)

        assert await player.survey(wanted) == Sight(watchers=(), field=((1, 2, 0),), step=1)
        with pytest.raises(Declined, match="only watch"):
            await spectator.survey(wanted)


async def test_a_connection_sets_a_preference(tmp_path):
    guard = Preference("guard", "Reactions", "Guard", {"low": "Low", "high": "High"})
    async with serving(tmp_path, game=replace(DUEL, preferences=lambda *_: [guard])) as server:
        match, (red, _) = await server.seated()
        player = await server.connect(match, red)

        await player.prefer(guard.id, "high")

        assert player.view.entities[guard.id].value == "high"


async def test_a_refused_hello_is_final(tmp_path):
    async with serving(tmp_path) as server:
        match, _ = await server.seated()

        with pytest.raises(Declined, match="holds no seat"):
            await server.connect(match, "guess")


async def test_a_command_sent_while_the_server_is_away_lands_when_it_returns(tmp_path):
    port = free_port()
    async with serving(tmp_path, port=port) as server:
        match, (red, _) = await server.seated()
        player = await Connection(server.url, match, red).__aenter__()
    try:
        sending = asyncio.create_task(player.request(bid(command="c")))
        async with serving(tmp_path, port=port) as server:
            assert (await asyncio.wait_for(sending, PATIENCE)).id == "c"
            assert player.view == (await server.enter(match, red)).view
    finally:
        await player.__aexit__()


async def test_a_connection_moves_on_from_a_server_that_never_answers(tmp_path):
    async def mute(reader, writer):
        await reader.read()
        writer.close()

    async with serving(tmp_path) as server, await asyncio.start_server(mute, "127.0.0.1") as dead:
        match, (red, _) = await server.seated()
        urls = [f"http://127.0.0.1:{dead.sockets[0].getsockname()[1]}", server.url]

        async with Connection(urls, match, red, patience=0.3) as player:
            assert player.seat == 0
