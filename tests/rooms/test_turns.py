import asyncio
import threading

import pytest

from enfilade import bots
from enfilade.bots.bot import default_picks
from enfilade.engine.match_events import Answered
from enfilade_protocol.messages import SetWaiting
from tests.harness.served import PATIENCE, bid, duel, eventually, serving


async def watch_to_the_end(server, match):
    watcher = await server.connect(match)
    await asyncio.wait_for(watcher.until(lambda view: view.match.result), PATIENCE)


async def test_six_bots_finish_a_match_by_themselves_and_leave_no_alarm(tmp_path):
    async with serving(tmp_path) as server:
        made = await server.lobby.create(duel(6, bots=range(6), host=None))
        assert (made.seat, made.credential) == (None, None)

        await watch_to_the_end(server, made.match)
        assert await server.store.alarms(made.match) == []


async def test_a_bot_waits_out_its_pause(tmp_path):
    async with serving(tmp_path, bot_pause=600) as server:
        host = await server.lobby.create(duel(bots=[1]))
        wire = await server.enter(host.match, host.credential)
        await wire.ask(bid())
        await asyncio.sleep(2 * server.node.pace.tick)

        assert await wire.drain() == []
        assert wire.view.match.deciding == (1,)


async def test_a_thinking_bot_holds_up_no_other_match_and_keeps_its_lease(tmp_path, monkeypatch):
    thinking, decided = threading.Event(), threading.Event()

    def ponder(counsel, _):
        thinking.set()
        assert decided.wait(PATIENCE)
        return default_picks(counsel.prompt)

    monkeypatch.setitem(bots.BOTS, "random", ponder)
    async with serving(tmp_path) as server:
        postponed, postpone = [], server.store.postpone
        server.store.postpone = lambda turns, lease: (
            postponed.extend(turns) or postpone(turns, lease)
        )
        slow = await server.lobby.create(duel(bots=[1]))
        await eventually(thinking.is_set)
        try:
            match, (red, _) = await server.seated()
            assert (await (await server.enter(match, red)).ask(bid())).type == "accepted"
            await eventually(lambda: postponed.count((slow.match, 1, 1)) >= 2)
        finally:
            decided.set()


async def test_bots_play_on_after_a_restart_with_nobody_watching(tmp_path):
    async with serving(tmp_path, bot_pause=0.2) as server:
        made = await server.lobby.create(duel(6, bots=range(6), host=None))

    async with serving(tmp_path) as server:
        rooms = server.node.rooms
        await eventually(lambda: made.match in rooms and rooms[made.match].record.result)


@pytest.mark.parametrize("players", [2, 6])
async def test_a_deadline_closes_every_window_with_its_default(tmp_path, players):
    async with serving(tmp_path, deadline=0.01) as server:
        match, _ = await server.seated(players)
        await watch_to_the_end(server, match)

        moments = (await server.history(match)).moments
        picks = [event.picks[0].option for event, _ in moments if isinstance(event, Answered)]
        assert picks == (["bid"] * players + ["stand"]) * 3


async def test_other_commands_do_not_put_a_deadline_off(tmp_path):
    async with serving(tmp_path, deadline=600) as server:
        match, (red, blue) = await server.seated()
        await server.store.postpone([(match, 0, 1)], 100)

        await (await server.enter(match, red)).ask(SetWaiting(id="w", waiting="never"))
        await (await server.enter(match, blue)).ask(bid())

        (alarm,) = await server.store.alarms(match)
        assert (alarm.seat, alarm.seconds <= 100) == (0, True)
