"""Real processes: killed, drained and frozen, alone and behind nginx."""

import asyncio
import signal

import httpx
from websockets.asyncio.client import connect

from enfilade.engine.match_events import Answered
from enfilade.store.opening import open_store
from enfilade_protocol.client import Connection, Lobby
from enfilade_protocol.codec import encode
from enfilade_protocol.lobby import Guest, NewMatch
from enfilade_protocol.logfile import read_row
from enfilade_protocol.messages import Hello
from enfilade_protocol.prompts import Pick
from tests.harness.served import PATIENCE, bid, duel, play_defaults, seat_all, verified
from tests.harness.service_fixtures import running
from tests.harness.services import Nginx, NodeProcess


async def play_into_an_aro(players):
    """Takes defaults until somebody can Move, and moves. Gives the acknowledged commands."""
    acknowledged = []
    while True:
        await players[0].until(lambda view: view.match.deciding)
        player = players[players[0].view.match.deciding[0]]
        await player.until(lambda view: view.prompt)
        if player.view.prompt.reaction:
            return player, acknowledged
        picks = [
            next(
                (each.id for each in question.options if each.id.startswith("move:")),
                question.default,
            )
            for question in player.view.prompt.questions
        ]
        n = players[0].view.n
        acknowledged.append(await player.answer([Pick(option=option) for option in picks]))
        await players[0].until(lambda view, n=n: view.n > n)


async def test_after_kill_9_in_an_aro_window_the_same_prompt_is_open_and_nothing_is_lost(tmp_path):
    skirmish = NewMatch(game="infinity-n3", scenario="skirmish", host=Guest(name="Red"))
    with NodeProcess(data=tmp_path) as node:
        async with Lobby(node.url) as lobby, asyncio.timeout(240):
            match, credentials = await seat_all(lobby, skirmish)
            async with (
                Connection(node.url, match, credentials[0]) as red,
                Connection(node.url, match, credentials[1]) as blue,
            ):
                reactor, acknowledged = await play_into_an_aro([red, blue])
                await node.restart()

                async with Connection(node.url, match, credentials[reactor.seat]) as returned:
                    assert returned.view == reactor.view
                    assert returned.view.prompt.reaction
                window = reactor.view.prompt
                picks = [Pick(option=question.default) for question in window.questions]
                acknowledged.append(await reactor.answer(picks))
                assert reactor.view.prompt != window

    async with open_store(tmp_path, None) as store:
        entries = [entry for row in await store.rows(match) for entry in read_row(row.events)]
    assert [each.data["command"] for each in entries if each.type == "Answered"] == acknowledged


def sockets(node):
    lines = httpx.get(f"{node.url}/metrics").text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith("enfilade_sockets"))


async def test_behind_nginx_a_match_sits_on_one_node_and_moves_when_that_drains(database, redis):
    shared = {"database": database, "redis": redis.url}
    with (
        NodeProcess(**shared) as first,
        NodeProcess(**shared) as second,
        running(Nginx, first, second) as proxy,
    ):
        async with Lobby(proxy.url) as lobby, httpx.AsyncClient(base_url=proxy.url) as http:
            match, credentials = await seat_all(lobby, duel())
            assert (await lobby.info(match)).watch_url == f"{proxy.url}/m/{match}/watch"
            assert (await http.get("/metrics")).status_code == 404
            path = f"ws://127.0.0.1:{proxy.port}/api/matches/{match}/socket"
            async with (
                Connection(proxy.url, match, credentials[0]) as red,
                Connection(proxy.url, match, credentials[1]) as blue,
                connect(path, origin=proxy.url) as browser,
            ):
                await browser.send(encode(Hello()))
                await browser.recv()
                idle, busy = sorted([first, second], key=sockets)
                assert (sockets(idle), sockets(busy)) == (0, 3)
                early = (await red.request(bid())).id

                busy.process.terminate()
                await asyncio.wait_for(browser.wait_closed(), PATIENCE)
                assert browser.close_code == 1012
                assert await asyncio.to_thread(busy.process.wait, PATIENCE) == 0
                sent = await asyncio.gather(play_defaults(red), play_defaults(blue))

            history = await verified(lobby, match)
        logged = [event.command for event, _ in history.moments if isinstance(event, Answered)]
        assert sorted(logged) == sorted([early, *sent[0], *sent[1]])


async def test_behind_nginx_players_leave_a_node_that_has_frozen(database):
    with (
        NodeProcess(database=database) as first,
        NodeProcess(database=database) as second,
        running(Nginx, first, second, "4s") as proxy,
    ):
        async with Lobby(first.url) as lobby:
            match, (red, _) = await seat_all(lobby, duel())
        async with Connection(proxy.url, match, red, patience=1) as player:
            max(first, second, key=sockets).process.send_signal(signal.SIGSTOP)

            await asyncio.wait_for(player.request(bid()), PATIENCE)

            assert player.view.match.deciding == (1,)
