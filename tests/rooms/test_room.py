"""Rooms whose rules fail or change, and rooms that leave memory."""

import asyncio
from types import SimpleNamespace

from enfilade.engine.match_events import Noted, Rewound
from enfilade.rooms import room
from enfilade.rooms.room import FAULT
from enfilade.store.interface import Append, Row
from enfilade_protocol.messages import Hello, Paused
from tests.harness.duel import bout, with_bout
from tests.harness.served import bid, duel, eventually, serving


def announced_bout(match):
    match.emit(Noted("En garde."))
    yield from bout(match)


def broken_bout(match):
    step = bout(match)
    yield next(step)
    raise KeyError("the hidden trooper")


async def in_first_bout(tmp_path, **options):
    async with serving(tmp_path, **options) as server:
        match, credentials = await server.seated()
        await (await server.enter(match, credentials[0])).ask(bid())
        return match, credentials, await server.store.rows(match)


async def test_a_step_that_raises_pauses_its_match_and_a_mended_server_plays_on(tmp_path):
    match, (_, blue), rows = await in_first_bout(tmp_path)

    async with serving(tmp_path, game=with_bout(broken_bout)) as server:
        player, watcher = await server.enter(match, blue), await server.enter(match)
        paused, refusal = await player.exchange(bid())

        assert (paused.reason, refusal.reason) == (FAULT, FAULT)
        assert await watcher.drain() == [paused]
        assert (await server.enter(match)).greeting[-1] == paused
        assert await server.store.rows(match) == rows
        assert (await server.lobby.create(duel())).seat == 0

    async with serving(tmp_path) as server:
        assert (await (await server.enter(match, blue)).ask(bid())).type == "accepted"


async def test_a_step_that_raises_on_a_bot_s_answer_pauses_its_match_and_is_left_alone(tmp_path):
    async with serving(tmp_path, game=with_bout(broken_bout)) as server:
        host = await server.lobby.create(duel(bots=[0, 1], host=None))
        watcher = await server.connect(host.match)
        await watcher.until(lambda _: watcher.paused == FAULT)

        async with asyncio.timeout(20):
            while (await server.store.alarms(host.match))[0].seconds < 10:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        assert watcher.view.match.stage == "playing"
        assert len(watcher.view.match.deciding) == 1


async def test_a_step_that_diverges_pauses_its_match_and_is_never_rolled_again(tmp_path):
    match, (_, blue), rows = await in_first_bout(tmp_path)

    async with serving(tmp_path, game=with_bout(announced_bout)) as server:
        wire = await server.enter(match, blue)

        assert wire.greeting[-1] == Paused(reason=FAULT)
        assert (await wire.ask(bid())).reason == FAULT
        assert await server.store.rows(match) == rows


async def test_later_rules_play_the_open_step_again_and_earlier_ones_then_decline(tmp_path):
    match, (_, blue), _ = await in_first_bout(tmp_path)

    async with serving(tmp_path, game=with_bout(announced_bout, rules_version=2)) as server:
        wire = await server.enter(match, blue)
        events = [event for event, _ in (await server.history(match)).moments]
        assert sum(isinstance(event, Rewound) for event in events) == 1
        assert (await wire.ask(bid(prompt=wire.view.prompt.id))).type == "accepted"

    async with serving(tmp_path) as server:
        assert "later rules" in (await server.enter(match, blue)).greeting[-1].reason


async def test_a_log_that_cannot_be_read_turns_clients_away(tmp_path):
    match, _, rows = await in_first_bout(tmp_path)
    later = rows[-1].events.replace(b'"v":1', b'"v":99')

    for events in later, b"not json\n":
        async with serving(tmp_path) as server:
            length = len(await server.store.rows(match))
            await server.store.append(Append(match, Row(length, events)))
            refusal = await (await server.dial(match)).ask(Hello())
            assert refusal.reason == "This server cannot read the match."


async def test_a_match_leaves_memory_only_when_nobody_attends_it_and_returns_whole(tmp_path):
    async with serving(tmp_path, idle=0.05) as server:
        (attended, _), (left, (red, _)) = await server.seated(), await server.seated()
        await server.enter(attended)
        wire = await server.enter(left, red)
        await wire.ask(bid())
        await wire.socket.close()

        await eventually(lambda: list(server.node.rooms) == [attended])

        assert (await server.enter(left, red)).view == wire.view


async def test_clients_who_arrive_together_share_one_room(tmp_path):
    match, _, _ = await in_first_bout(tmp_path)

    async with serving(tmp_path) as server:
        rooms = await asyncio.gather(*(server.node.room(match) for _ in range(5)))

    assert len(set(rooms)) == 1


async def test_a_room_that_has_just_been_asked_for_is_not_idle(tmp_path, monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(room, "time", clock)
    async with serving(tmp_path) as server:
        match, _ = await server.seated()
        clock.now = 299

        assert (await server.node.room(match)).idle_seconds == 0
