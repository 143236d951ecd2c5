"""Two nodes on one Postgres, with the players of one match on both."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from structlog.testing import capture_logs

from enfilade.api.settings import Settings
from enfilade.engine.match_events import Answered
from enfilade.rooms.pace import Pace
from enfilade.store.interface import Unavailable
from enfilade_protocol.lobby import Guest
from enfilade_protocol.messages import Accepted
from tests.harness.served import PATIENCE, bid, duel, eventually, play_defaults, serving, verified


@pytest.fixture
def two_nodes(tmp_path, database):
    @asynccontextmanager
    async def start(**settings):
        async with (
            serving(tmp_path, database=database, **settings) as first,
            serving(tmp_path, database=database, **settings) as second,
        ):
            yield first, second

    return start


@pytest.fixture
def no_polling(monkeypatch):
    """A node learns of another's rows only by a notice, or by trying to write."""
    monkeypatch.setattr(Settings, "pace", replace(Pace(), poll=3600))


async def play_across(nodes):
    match, credentials = await nodes[0].seated(4)
    players = [await nodes[n % 2].connect(match, each) for n, each in enumerate(credentials)]

    sent = await asyncio.gather(*map(play_defaults, players))

    history = await verified(nodes[1].lobby, match)
    logged = [event.command for event, _ in history.moments if isinstance(event, Answered)]
    assert sorted(logged) == sorted(command for each in sent for command in each)
    for player in players:
        assert player.view == (await nodes[0].enter(match, credentials[player.seat])).view


async def test_redis_carries_a_match_between_nodes(two_nodes, redis, no_polling):
    async with two_nodes(redis=redis.url) as nodes:
        await eventually(lambda: all(server.node.bus.connected for server in nodes))
        await play_across(nodes)


async def test_redis_carries_chat_between_nodes(two_nodes, redis, no_polling):
    async with two_nodes(redis=redis.url) as (first, second):
        await eventually(lambda: first.node.bus.connected and second.node.bus.connected)
        match, (red, _) = await first.seated()
        watcher = await second.enter(match)

        await (await first.connect(match, red)).say("Good luck.")

        assert (await watcher.next()).lines[0].text == "Good luck."


async def test_play_goes_on_while_redis_is_down(two_nodes, redis, no_polling):
    redis.stop()
    async with two_nodes(redis=redis.url) as nodes:
        await play_across(nodes)


async def test_a_lost_notice_is_made_good_by_the_slow_timer(two_nodes):
    async with two_nodes() as (first, second):
        match, (red, _) = await first.seated()
        watcher = await second.enter(match)

        await (await first.enter(match, red)).ask(bid())

        assert (await watcher.next()).type == "frame"


async def test_a_node_that_is_behind_catches_up_and_judges_again(two_nodes, no_polling):
    async with two_nodes() as (first, second):
        match, (red, blue) = await first.seated()
        here, there = await first.enter(match, red), await second.enter(match, blue)
        await here.ask(bid(9))

        arrived = await there.exchange(bid())

        assert [message.type for message in arrived] == ["frame", "frame", "accepted"]
        assert there.view.prompt.reaction


async def test_a_node_that_is_behind_does_not_refuse_what_is_legal(two_nodes, no_polling):
    async with two_nodes() as (first, second):
        match, (red, blue) = await first.seated()
        behind = await second.enter(match, red)
        await (await first.enter(match, red)).ask(bid(9))
        await (await first.enter(match, blue)).ask(bid())
        await play_defaults(await first.connect(match, blue), until=lambda v: v.prompt.id == 3)

        assert (await behind.ask(bid(prompt=2))).type == "accepted"


async def test_a_command_id_applies_once_across_nodes(two_nodes, no_polling):
    async with two_nodes() as nodes:
        match, (red, _) = await nodes[0].seated()
        wires = [await server.enter(match, red) for server in nodes]

        replies = await asyncio.gather(*(wire.ask(bid(command="once")) for wire in wires))

        assert replies == [Accepted(id="once")] * 2
        assert [row.command for row in await nodes[0].store.rows(match, 3)] == ["once"]


async def test_guests_who_join_on_different_nodes_get_different_seats(two_nodes, no_polling):
    async with two_nodes() as nodes:
        host = await nodes[0].lobby.create(duel(5))
        joins = (each.lobby.join(host.match, host.invite, Guest(name="G")) for each in nodes * 2)

        assert sorted(guest.seat for guest in await asyncio.gather(*joins)) == [1, 2, 3, 4]


async def test_another_node_claims_the_bot_turns_of_one_that_is_gone(tmp_path, database):
    async with serving(tmp_path, database=database, bot_pause=0.3) as gone:
        match = (await gone.lobby.create(duel(bots=[0, 1], host=None))).match

    async with serving(tmp_path, database=database) as heir:
        rooms = heir.node.rooms
        await eventually(lambda: match in rooms and rooms[match].record.result)


async def test_an_outage_of_the_store_is_logged_once_and_so_is_its_end(tmp_path, monkeypatch):
    monkeypatch.setattr(Settings, "pace", replace(Pace(), tick=0.01, poll=0.01))
    failures = []

    async def fail(*_):
        failures.append(Unavailable("No answer."))
        raise failures[-1]

    async with serving(tmp_path) as server:
        with capture_logs() as logs:
            with monkeypatch.context() as outage:
                outage.setattr(server.store, "claim", fail)
                await eventually(lambda: len(failures) > 3)
            await eventually(lambda: logs[-1]["event"] == "store_regained")

    assert [line["event"] for line in logs] == ["store_lost", "store_regained"]


async def test_while_postgres_is_down_commands_are_told_to_try_again(tmp_path, postgres, database):
    async with serving(tmp_path, database=database) as server:
        match, (red, _) = await server.seated()
        wire, player = await server.enter(match, red), await server.connect(match, red)
        await asyncio.to_thread(postgres.stop)
        try:
            (refusal,) = await wire.exchange(bid(command="c"))
            patient = asyncio.create_task(player.request(bid(command="c")))
            paths = "/healthz", "/readyz", f"/api/matches/{match}"
            statuses = [(await server.http.get(path)).status_code for path in paths]
            assert (refusal.code, statuses, patient.done()) == ("try_again", [200, 503, 503], False)
        finally:
            await asyncio.to_thread(postgres.start)

        assert await asyncio.wait_for(patient, PATIENCE) == Accepted(id="c")
        assert (await server.http.get("/readyz")).status_code == 200
