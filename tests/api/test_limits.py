import socket
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest
from prometheus_client import REGISTRY
from websockets.exceptions import ConnectionClosed, InvalidStatus

from enfilade.api import limits
from enfilade.api.limits import Rate, TooMuch, client_of
from enfilade.api.server import MOST_SOCKET_BYTES
from enfilade.engine.viewer import part
from enfilade_protocol.messages import Hello, SetWaiting
from enfilade_protocol.views import TurnView
from tests.harness.duel import DUEL
from tests.harness.served import bid, duel, eventually, serving


@pytest.fixture
def clock(monkeypatch):
    stopped = SimpleNamespace(now=0.0, monotonic=lambda: stopped.now)
    monkeypatch.setattr(limits, "time", stopped)
    return stopped


def test_a_rate_refills_evenly_for_each_client_and_saves_nothing_up(clock):
    def spendable(client):
        for spent in range(100):
            try:
                rate.spend(client)
            except TooMuch:
                return spent
        return None

    rate = Rate(4, 60, "things a minute")
    assert (spendable("a"), spendable("b")) == (4, 4)
    clock.now = 30
    assert spendable("a") == 2
    clock.now = 6000
    assert spendable("a") == 4


@pytest.mark.parametrize(
    ("host", "client"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8::1:2", "2001:db8::/64"),
    ],
)
def test_a_client_is_an_address_or_an_ipv6_network(host, client):
    assert client_of(SimpleNamespace(client=SimpleNamespace(host=host))) == client


async def test_a_flood_of_commands_is_told_to_try_again(tmp_path, clock):
    async with serving(tmp_path, messages_per_second=3) as server:
        match, (red, _) = await server.seated()
        wire = await server.enter(match, red)
        for n in range(2):
            await wire.ask(SetWaiting(id=f"w{n}", waiting="never"))

        refusal = await wire.ask(bid(command="c"))
        assert (refusal.id, refusal.code) == ("c", "try_again")
        assert "3 messages a second" in refusal.reason
        clock.now += 1
        assert (await wire.ask(bid(command="c"))).type == "accepted"


@pytest.mark.parametrize("limit", ["matches_per_hour", "requests_per_minute"])
async def test_one_client_s_requests_are_limited_and_another_s_are_not(tmp_path, clock, limit):
    async def create(client):
        headers = {"x-forwarded-for": client}
        response = await server.http.post("/api/matches", json=duel().model_dump(), headers=headers)
        return response.status_code

    async with serving(tmp_path, **{limit: 2}) as server:
        assert [await create("192.0.2.1") for _ in range(3)] == [201, 201, 429]
        assert await create("192.0.2.2") == 201


async def test_replays_and_logs_share_a_limit_of_their_own(tmp_path, clock):
    async with serving(tmp_path, replays_per_minute=2) as server:
        match, _ = await server.seated()
        paths = [f"/api/matches/{match}{route}" for route in ("/log", "/replay", "/replay", "")]

        assert [(await server.http.get(path)).status_code for path in paths] == [403, 403, 429, 200]


async def test_only_a_trusted_proxy_may_say_who_the_client_is(tmp_path, clock):
    async with serving(tmp_path, requests_per_minute=1, trusted_proxies="192.0.2.9") as server:
        claims = [{"x-forwarded-for": f"192.0.2.{n}"} for n in (1, 2)]
        statuses = [(await server.http.get("/api/games", headers=h)).status_code for h in claims]

    assert statuses == [200, 429]


async def test_a_client_has_only_so_many_sockets_at_once(tmp_path):
    async with serving(tmp_path, sockets_per_client=2) as server:
        match, _ = await server.seated()
        first, _ = await server.enter(match), await server.enter(match)
        assert "2 sockets" in (await (await server.dial(match)).next()).reason

        await first.socket.close()
        await eventually(lambda: server.site.limits.open_sockets == 1)
        assert (await server.enter(match)).greeting[0].type == "welcome"


async def test_a_huge_message_closes_its_socket_unread(server):
    match, (red, _) = await server.seated()
    wire = await server.enter(match, red)

    with pytest.raises(ConnectionClosed):
        await wire.ask(bytes(MOST_SOCKET_BYTES + 1))
    assert (await (await server.enter(match, red)).ask(bid())).type == "accepted"


async def test_only_our_own_pages_may_open_a_socket(tmp_path):
    async with serving(tmp_path, public_url="https://league.test") as server:
        match, _ = await server.seated()

        for origin in server.url, "https://league.test":
            assert (await server.enter(match, origin=origin)).greeting[0].type == "welcome"
        for origin in "https://league.test.evil.test", "http://127.0.0.1", "null":
            with pytest.raises(InvalidStatus, match="403"):
                await server.dial(match, origin=origin)


async def test_a_reader_that_stalls_is_dropped_while_its_room_plays_on(tmp_path):
    def bulky_view(viewer, table):
        """A spectator's frames are large even when deflated, so the kernel's buffers soon fill."""
        changing = noise.randbytes(200_000).hex() if viewer.audience == "spectator" else ""
        return [TurnView(round=changing, phase="")]

    def stalled():
        return REGISTRY.get_sample_value("enfilade_stalled_readers_total")

    noise, before = Random(0), stalled()
    async with serving(
        tmp_path, game=replace(DUEL, view=lambda _: [part(bulky_view, object())])
    ) as server:
        match, (red, _) = await server.seated()
        player, laggard = await server.enter(match, red), await server.dial(match)
        kernel = laggard.socket.transport.get_extra_info("socket")
        kernel.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        await laggard.send(Hello())
        await laggard.next()
        laggard.socket.transport.pause_reading()

        for n in range(90):
            reply = await player.ask(SetWaiting(id=f"w{n}", waiting=("never", "always")[n % 2]))
            assert reply.type == "accepted"
            if stalled() > before:
                break

        await eventually(lambda: server.site.limits.open_sockets == 1)
        assert stalled() == before + 1
        laggard.socket.transport.abort()
