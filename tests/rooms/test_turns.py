import asyncio
import multiprocessing
import os
import threading

from structlog.testing import capture_logs

from enfilade import bots
from enfilade.engine.conduct.leaving import MINDER
from enfilade.engine.match_events import Answered
from enfilade.rooms import thinking
from enfilade.rooms.thinking import BOTS_NICENESS
from enfilade_protocol.prompts import default_picks
from tests.harness.served import PATIENCE, bid, duel, eventually, play_defaults, serving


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
    pondering, decided = threading.Event(), threading.Event()

    def ponder(counsel, _):
        pondering.set()
        assert decided.wait(PATIENCE)
        return default_picks(counsel.prompt)

    monkeypatch.setitem(bots.BOTS, "random", ponder)
    async with serving(tmp_path) as server:
        postponed, postpone = [], server.store.postpone
        server.store.postpone = lambda turns, lease: (
            postponed.extend(turns) or postpone(turns, lease)
        )
        slow = await server.lobby.create(duel(bots=[1]))
        await eventually(pondering.is_set)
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


async def test_a_bot_that_fails_takes_the_default(tmp_path, monkeypatch):
    monkeypatch.setitem(bots.BOTS, "random", lambda counsel, _: 1 / 0)
    async with serving(tmp_path) as server:
        with capture_logs() as logs:
            made = await server.lobby.create(duel(bots=[0, 1], host=None))
            await watch_to_the_end(server, made.match)

        assert "bot_failed" in [line["event"] for line in logs]
        moments = (await server.history(made.match)).moments
        picks = [event.picks[0].option for event, _ in moments if isinstance(event, Answered)]
        assert picks == ["bid", "bid", "stand"] * 3


async def test_a_thinker_reads_again_a_match_that_it_has_forgotten(tmp_path, monkeypatch):
    decisions = []
    monkeypatch.setattr(thinking, "MATCHES_REMEMBERED", 1)
    monkeypatch.setattr(thinking, "THREADS", 1)
    monkeypatch.setitem(bots.BOTS, "random", lambda counsel, _: decisions.append(counsel))
    async with serving(tmp_path) as server:
        made = [await server.lobby.create(duel(bots=[0, 1], host=None)) for _ in range(3)]
        for each in made:
            await watch_to_the_end(server, each.match)

    assert len(decisions) == 3 * 9


async def test_a_seat_that_is_taken_back_while_its_minder_thinks_is_left_to_its_player(
    tmp_path, monkeypatch
):
    pondering, returned = threading.Event(), threading.Event()
    monkeypatch.setitem(bots.BOTS, MINDER, lambda *_: (pondering.set(), returned.wait())[0])
    async with serving(tmp_path) as server:
        match, (red, _) = await server.seated()
        player = await server.connect(match, red)
        try:
            await player.step_away()
            await eventually(pondering.is_set)
            await player.step_away(away=False)
        finally:
            returned.set()
        await eventually(lambda: not server.node._turns._held)

        assert (await server.node.room(match)).record.chairs[0].prompt.id == 1


async def test_bots_think_in_another_process_and_outlive_its_death(tmp_path, monkeypatch):
    thought_here = []
    monkeypatch.setitem(bots.BOTS, "random", lambda counsel, _: thought_here.append(counsel))
    async with serving(tmp_path, bot_processes=1) as server:
        before = set(multiprocessing.active_children())
        host = await server.lobby.create(duel(bots=[1]))
        player = await server.connect(host.match, host.credential)
        await player.until(lambda view: view.match.deciding == (0,))
        (thinker,) = set(multiprocessing.active_children()) - before
        assert os.getpriority(os.PRIO_PROCESS, thinker.pid) == min(19, os.nice(0) + BOTS_NICENESS)
        thinker.kill()
        await play_defaults(player)

        moments = (await server.history(host.match)).moments
    answers = [event for event, _ in moments if isinstance(event, Answered)]
    assert "amount" in answers[0].picks[0].values
    assert thought_here == []
