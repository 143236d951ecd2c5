import asyncio
import zlib

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed

from enfilade.api import websocket
from enfilade.engine.match_events import Answered
from enfilade.engine.projection import PROJECTION_VERSION
from enfilade.engine.referee import Referee
from enfilade.rooms import feed
from enfilade.store.interface import Unavailable
from enfilade_protocol.codec import decode_server_message, encode
from enfilade_protocol.messages import (
    Accepted,
    AskPreview,
    AskRoute,
    Hello,
    Paused,
    Ping,
    Resume,
    SetWaiting,
)
from enfilade_protocol.prompts import Pick, Preview
from enfilade_protocol.view import View
from tests.harness.served import bid, eventually, play_defaults, serving


def kinds(messages):
    return [message.type for message in messages]


def after(n):
    return Resume(n=n, projection=PROJECTION_VERSION)


async def answers_in(server, match):
    moments = (await server.history(match)).moments
    return [event.command for event, _ in moments if isinstance(event, Answered)]


async def test_the_credential_decides_the_seat_and_without_one_a_client_watches(server):
    match, (_, blue) = await server.seated()

    player, watcher = await server.enter(match, blue), await server.enter(match)

    assert kinds(player.greeting) == kinds(watcher.greeting) == ["welcome", "snapshot"]
    assert (player.greeting[0].seat, player.view.prompt.seat) == (1, 1)
    assert (watcher.greeting[0].seat, watcher.view.prompt) == (None, None)
    assert (await watcher.ask(bid())).code == "forbidden"


async def test_a_refused_hello_ends_the_socket(server, monkeypatch):
    (match, _), (_, (stranger, _)) = await server.seated(), await server.seated()
    cases = [
        (match, Hello(credential=stranger), "forbidden"),
        ("0" * 32, Hello(), "not_found"),
        (match, Hello(protocol=99), "malformed"),
        (match, bid(), "malformed"),
        (match, "hello", "malformed"),
    ]
    for target, hello, code in cases:
        wire = await server.dial(target)
        assert (await wire.ask(hello)).code == code
        with pytest.raises(ConnectionClosed):
            await wire.next()

    monkeypatch.setattr(websocket, "HELLO_SECONDS", 0.01)
    assert "No hello" in (await (await server.dial(match)).next()).reason


async def test_a_command_is_stored_then_shown_then_accepted(server, monkeypatch):
    match, (red, _) = await server.seated()
    player, watcher = await server.enter(match, red), await server.enter(match)
    append, reached, flushed = server.store.append, asyncio.Event(), asyncio.Event()

    async def slow_disk(row):
        reached.set()
        await flushed.wait()
        return await append(row)

    monkeypatch.setattr(server.store, "append", slow_disk)
    exchange = asyncio.create_task(player.exchange(bid(command="c")))
    await reached.wait()
    assert await watcher.drain() == []
    flushed.set()

    assert kinds(await exchange) == ["frame", "accepted"]
    assert kinds(await watcher.drain()) == ["frame"]


async def test_a_command_that_cannot_be_stored_shows_nothing_and_can_be_sent_again(
    server, monkeypatch
):
    match, (red, blue) = await server.seated()
    first, second = await server.enter(match, red), await server.enter(match, blue)
    await first.ask(bid())
    await second.drain()

    async def away(_):
        raise Unavailable

    with monkeypatch.context() as patch:
        patch.setattr(server.store, "append", away)
        (refusal,) = await second.exchange(bid(command="c"))
    assert (refusal.id, refusal.code) == ("c", "try_again")
    assert await first.drain() == []

    assert kinds(await second.exchange(bid(command="c"))) == ["frame", "accepted"]


async def test_bad_messages_are_each_answered_and_change_nothing(server):
    match, (red, _) = await server.seated()
    wire, rows = await server.enter(match, red), await server.store.rows(match)
    cases = [
        (b"\xc1", None, "malformed"),
        ("text", None, "malformed"),
        (b"\x91" * 20_000 + b"\x00", None, "malformed"),
        (msgpack.packb({"type": "ping", "id": "x" * 40_000}), None, "malformed"),
        (msgpack.packb(bid(command="a").model_dump() | {"seat": 1}), "a", "malformed"),
        (Hello(), None, "malformed"),
        (bid(10, command="b"), "b", "illegal"),
        (bid(prompt=2, command="c"), "c", "stale"),
    ]
    for message, command, code in cases:
        (refusal,) = await wire.exchange(message)
        assert (refusal.id, refusal.code) == (command, code)

    assert await server.store.rows(match) == rows
    assert await wire.ask(Ping(id="p")) == Accepted(id="p")


async def test_previews_and_routes_are_answered_even_while_another_seat_commits(server):
    match, (red, blue) = await server.seated()
    first, second = await server.enter(match, red), await server.enter(match, blue)
    high = AskPreview(id="p", prompt=1, question=0, pick=Pick(option="bid", values={"amount": 10}))
    route = AskRoute(
        id="r", prompt=1, question=0, option="bid", parameter="way", waypoints=[(0, 0, 0)]
    )

    accepted, previewed = await asyncio.gather(second.ask(bid()), first.ask(high))

    assert accepted.type == "accepted"
    assert previewed.preview.refusal == (await first.ask(bid(10))).reason
    assert "no path called 'way'" in (await first.ask(route)).reason


async def test_a_reply_that_cannot_be_encoded_is_refused_and_the_socket_lives(server, monkeypatch):
    monkeypatch.setattr(Referee, "preview", lambda *_: Preview(refusal=object()))
    match, (red, _) = await server.seated()
    wire = await server.enter(match, red)

    reply = await wire.ask(AskPreview(id="p", prompt=1, question=0, pick=Pick(option="bid")))

    assert (reply.id, reply.reason) == ("p", "The server met a fault, and did nothing.")
    assert (await wire.ask(bid())).type == "accepted"


async def test_concurrent_answers_all_land(server):
    match, credentials = await server.seated(6)
    wires = [await server.enter(match, credential) for credential in credentials]

    replies = await asyncio.gather(*(w.ask(bid(command=f"c{n}")) for n, w in enumerate(wires)))

    assert kinds(replies) == ["accepted"] * 6
    assert sorted(await answers_in(server, match)) == [f"c{n}" for n in range(6)]


async def test_an_answer_to_an_old_prompt_is_refused_though_it_would_be_legal_now(server):
    match, (red, blue) = await server.seated()
    first, second = await server.enter(match, red), await server.enter(match, blue)
    await second.ask(SetWaiting(id="w", waiting="never"))
    await first.ask(bid(9))
    await second.ask(bid())

    assert (await first.ask(bid(prompt=1))).code == "stale"
    assert (await first.ask(bid(prompt=2))).type == "accepted"


async def test_a_command_id_applies_once_across_sockets_and_restarts(tmp_path):
    async with serving(tmp_path) as server:
        match, (red, _) = await server.seated()
        tabs = [await server.enter(match, red) for _ in range(3)]
        replies = await asyncio.gather(*(tab.ask(bid(command="once")) for tab in tabs))
        assert replies == [Accepted(id="once")] * 3

    async with serving(tmp_path) as server:
        wire = await server.enter(match, red)
        assert await wire.exchange(bid(command="once")) == [Accepted(id="once")]
        assert await answers_in(server, match) == ["once"]


async def test_the_late_close_of_an_old_socket_does_not_harm_its_successor(server):
    match, (red, blue) = await server.seated()
    old, other = await server.enter(match, red), await server.enter(match, blue)
    old.socket.transport.pause_reading()
    successor = await server.enter(match, red, after(old.view.n))

    old.socket.transport.abort()
    await eventually(lambda: server.site.limits.open_sockets == 2)
    await other.ask(bid())

    assert kinds(await successor.exchange(bid())) == ["frame", "frame", "accepted"]


async def test_resuming_sends_the_very_frames_that_were_missed(server):
    match, (red, blue) = await server.seated()
    stayed, other = await server.enter(match, red), await server.enter(match, blue)
    n = stayed.view.n
    await other.ask(bid())
    await other.ask(SetWaiting(id="w", waiting="never"))
    missed = await stayed.drain()

    assert len(missed) == 2
    assert (await server.enter(match, red, after(n))).greeting[1:] == missed
    assert kinds((await server.enter(match, red, after(n + 2))).greeting) == ["welcome"]


async def test_a_resume_that_cannot_be_met_gets_a_snapshot(server, monkeypatch):
    monkeypatch.setattr(feed, "FRAMES_KEPT", 1)
    match, (red, _) = await server.seated()
    wire = await server.enter(match, red)
    await wire.ask(bid())
    n = wire.view.n

    for resume in after(n - 2), after(n + 1), Resume(n=n, projection=PROJECTION_VERSION + 1):
        returned = await server.enter(match, red, resume)
        assert kinds(returned.greeting) == ["welcome", "snapshot"]
        assert returned.view == wire.view


@pytest.mark.parametrize("chapter", [1, 3, feed.CHAPTER])
async def test_a_reload_tells_the_story_so_far_before_and_after_a_restart(
    tmp_path, monkeypatch, chapter
):
    monkeypatch.setattr(feed, "CHAPTER", chapter)
    async with serving(tmp_path) as server:
        match, credentials = await server.seated()
        players = [await server.connect(match, credential) for credential in credentials]
        await asyncio.gather(*map(play_defaults, players))
        _, snapshot = (await server.enter(match, credentials[0])).greeting
        assert snapshot.events == (await server.history(match)).story(0)
        assert View.of(snapshot) == players[0].view

    async with serving(tmp_path) as server:
        assert (await server.enter(match, credentials[0])).greeting[1] == snapshot


async def test_any_of_six_seats_can_leave_and_rejoin_at_every_prompt(server):
    match, credentials = await server.seated(6)
    watcher = await server.enter(match)

    while watcher.view.match.stage != "over":
        wire = await server.enter(match, credentials[watcher.view.match.deciding[-1]])
        prompt = wire.view.prompt
        picks = [Pick(option=prompt.questions[0].default)]
        reply = await wire.ask(bid(prompt=prompt.id).model_copy(update={"picks": tuple(picks)}))
        assert reply.type == "accepted"
        wire.socket.transport.abort()
        await watcher.drain()


async def test_a_frame_is_encoded_once_for_an_audience(server, monkeypatch):
    match, (red, _) = await server.seated()
    watchers = [await server.enter(match) for _ in range(5)]
    encoded, encode = [], feed.encode
    monkeypatch.setattr(feed, "encode", lambda frame: encoded.append(frame) or encode(frame))

    await (await server.enter(match, red)).ask(bid())

    assert [each.type for each in encoded].count("frame") == 3
    assert [kinds(await watcher.drain()) for watcher in watchers] == [["frame"]] * 5


def test_a_long_message_travels_deflated_and_a_short_one_plain():
    short, long = Paused(reason="Wait."), Paused(reason="Wait. " * 200)

    assert msgpack.unpackb(encode(short)) == {"type": "paused", "reason": "Wait."}
    assert msgpack.unpackb(zlib.decompress(msgpack.unpackb(encode(long))))["reason"] == long.reason
    assert decode_server_message(encode(long)) == long


async def test_messages_of_every_size_of_header_arrive_whole_and_in_order(server):
    match, _ = await server.seated()
    watcher = await server.enter(match)
    (line,) = server.node.rooms[match].chat.listeners
    messages = [bytes([n]) * size for n, size in enumerate([1, 125, 126, 65_535, 65_536])]

    for message in messages:
        line.put(message)

    assert [await watcher.socket.recv() for _ in messages] == messages
