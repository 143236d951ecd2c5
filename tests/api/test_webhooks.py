"""Webhooks, against mocks on loopback. A URL that must be refused is only ever parsed."""

import asyncio
import json
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from structlog.testing import capture_logs

from enfilade.engine.errors import Refusal
from enfilade.rooms.webhooks import WebhookPolicy
from enfilade.store import reminders
from enfilade_protocol.lobby import Guest
from enfilade_protocol.messages import SetWaiting
from enfilade_protocol.people import Me, Webhook
from tests.harness.served import PATIENCE, bid, duel, eventually, refusal, serving

pytestmark = pytest.mark.usefixtures("brisk")


@asynccontextmanager
async def mock(status=b"204 No Content"):
    posts = []

    async def answer(reader, writer):
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        length = int(head.partition("content-length: ")[2].split()[0])
        posts.append((head.split()[1], json.loads(await reader.readexactly(length))))
        writer.write(b"HTTP/1.1 %s\r\nContent-Length: 0\r\n\r\n" % status)
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        yield SimpleNamespace(url=f"http://127.0.0.1:{port}", posts=posts)


async def hook(device, url):
    return await device.call("PUT /me/webhook", Me, Webhook(url=url))


async def against_a_stranger(server, url):
    """A match in which only the host has a webhook."""
    await hook(server.lobby, url)
    host, stranger = await server.lobby.create(duel()), await server.device()
    return host, await stranger.join(host.match, host.invite, Guest(name="@everyone"))


async def reminders_left(server, count):
    async with asyncio.timeout(PATIENCE):
        while len(await reminders.due(server.store, 2**62)) != count:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_an_absent_player_is_told_once_of_each_decision_and_nobody_is_mentioned(tmp_path):
    settings = {"webhook_wait": 0, "public_url": "https://club.test"}
    async with mock() as chat, serving(tmp_path, webhook_hosts=chat.url, **settings) as server:
        host, guest = await against_a_stranger(server, f"{chat.url}/hook/token")
        await eventually(lambda: chat.posts)
        red = await server.enter(host.match, host.credential)
        blue = await server.enter(host.match, guest.credential)
        await blue.ask(SetWaiting(id="w", waiting="never"))
        await red.ask(bid(9))
        await red.socket.close()
        await eventually(lambda: not server.node.rooms[host.match].is_attended(0))
        await blue.ask(bid())
        await eventually(lambda: len(chat.posts) > 1)
        await reminders_left(server, 0)

    content = f"Your move in Duel. https://club.test/m/{host.match}"
    message = {"content": content, "allowed_mentions": {"parse": []}}
    assert chat.posts == [("/hook/token", message)] * 2


async def test_a_reminder_outlives_a_restart(tmp_path, wall):
    async with mock() as chat:
        async with serving(tmp_path, webhook_hosts=chat.url) as server:
            await against_a_stranger(server, chat.url)
            await reminders_left(server, 1)
        assert chat.posts == []

        wall.seconds += 90
        async with serving(tmp_path, webhook_hosts=chat.url) as server:
            await eventually(lambda: chat.posts)
            await reminders_left(server, 0)

    assert len(chat.posts) == 1


async def test_a_player_who_sits_at_another_node_is_not_reminded(tmp_path, database, wall):
    async with (
        mock() as chat,
        serving(tmp_path, database=database, webhook_hosts=chat.url) as here,
        serving(tmp_path, database=database, webhook_hosts=chat.url) as there,
    ):
        host, _ = await against_a_stranger(here, chat.url)
        await there.enter(host.match, host.credential)
        await reminders_left(here, 1)

        wall.seconds += 60
        await reminders_left(here, 0)

    assert chat.posts == []


async def test_a_redirect_is_not_followed_and_the_url_is_not_logged(tmp_path):
    async with (
        mock() as elsewhere,
        mock(b"307 Moved\r\nLocation: %s/" % elsewhere.url.encode()) as chat,
        serving(tmp_path, webhook_hosts=f"{chat.url}, {elsewhere.url}", webhook_wait=0) as server,
    ):
        with capture_logs() as logs:
            await against_a_stranger(server, f"{chat.url}/secret-token")
            await eventually(lambda: any(line["event"] == "webhook_failed" for line in logs))

    assert (len(chat.posts), elsewhere.posts) == (1, [])
    assert "secret-token" not in str(logs)


async def test_webhooks_are_off_until_hosts_are_listed_and_stop_when_one_is_struck_off(tmp_path):
    async with mock() as chat, mock() as other:
        async with serving(tmp_path) as server:
            assert "sends no webhooks" in await refusal(hook(server.lobby, chat.url))
        async with serving(tmp_path, webhook_hosts=chat.url) as server:
            assert (await hook(server.lobby, chat.url)).webhook
            host = await server.lobby.create(duel())
        async with serving(tmp_path, webhook_hosts=other.url, webhook_wait=0) as server:
            await hook(server.lobby, other.url)
            await server.lobby.join(host.match, host.invite, Guest(name="Blue"))
            await eventually(lambda: other.posts)

    assert chat.posts == []


@pytest.mark.parametrize(
    "url",
    [
        "http://chat.test/hook",
        "https://chat.test:8443/hook",
        "https://chat.test.other.test/hook",
        "https://chat.test@other.test/hook",
        "https://me:secret@chat.test/hook",
        "https://other.test/#https://chat.test/",
        "https://chat.test/\0",
        "chat.test",
    ],
)
def test_only_the_listed_origin_is_allowed(url):
    policy = WebhookPolicy(["chat.test"])
    policy.check("https://Chat.test:443/api/webhooks/1/token")

    with pytest.raises(Refusal, match=r"URL at chat\.test"):
        policy.check(url)
