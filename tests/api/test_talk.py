from dataclasses import replace

from enfilade.rooms import chat
from enfilade_protocol.talk import Gesture, Say
from enfilade_protocol.views import ForceView
from tests.harness.duel import DUEL, in_one_part, view
from tests.harness.served import refusal, serving


def in_pairs(viewer, table):
    for entity in view(viewer, table):
        is_force = isinstance(entity, ForceView)
        yield entity.changed(team=entity.seat % 2) if is_force else entity


async def heard(listener, count):
    await listener.until(lambda _: len(listener.chat) >= count)
    return [(line.speaker.name, line.text) for line in listener.chat]


async def test_players_hear_spectators_only_once_the_match_is_over(nodes):
    here, there = nodes
    match, (red, _) = await here.seated()
    player, watcher = await here.connect(match, red), await there.connect(match)
    whole = [("Wes", "He has no parry left."), ("Red", "<b>Your go</b>")]

    await watcher.say(whole[0][1], "spectators", "Wes")
    await player.say(whole[1][1], name="Impostor")

    assert await heard(watcher, 2) == whole
    for each in player, await there.connect(match, red):
        assert await heard(each, 1) == whole[1:]
    assert "forbidden" in await refusal(watcher.say("Psst!", "table"))
    assert "forbidden" in await refusal(player.say("Any tips?", "spectators"))

    await player.resign()
    assert await heard(player, 2) == whole


async def test_a_team_s_talk_leaves_no_trace_for_anyone_else_even_afterwards(tmp_path):
    async with serving(tmp_path, game=replace(DUEL, view=in_one_part(in_pairs))) as server:
        match, credentials = await server.seated(4)
        red, blue, gold, watcher = [await server.enter(match, c) for c in (*credentials[:3], None)]

        await red.ask(Say(id="plan", channel="team", text="Go left."))
        await red.ask(Gesture(id="here", channel="team", points=[(1, 2, 0)]))

        assert [each.type for each in await gold.drain()] == ["heard", "gestured"]
        assert await blue.drain() == await watcher.drain() == []
        for credential in credentials[1::2]:
            await (await server.connect(match, credential)).resign()
        assert len((await server.enter(match, credentials[1])).greeting) == 2


async def test_a_line_is_said_once_and_outlives_a_restart_but_a_ping_does_not(tmp_path):
    say = Say(id="hello", channel="table", text="Hello")
    async with serving(tmp_path) as server:
        match, (red, _) = await server.seated()
        wire = await server.enter(match, red)
        await wire.ask(say)
        await wire.ask(Gesture(id="ping", channel="table", points=[(1, 2, 0)]))

    async with serving(tmp_path) as server:
        wire = await server.enter(match, red)
        assert [each.type for each in await wire.exchange(say)] == ["accepted"]
        (backlog,) = wire.greeting[2:]
        assert (backlog.afresh, [line.text for line in backlog.lines]) == (True, ["Hello"])


async def test_a_measurement_is_seen_across_nodes(nodes):
    match, (red, blue) = await nodes[0].seated()
    other, points = await nodes[1].enter(match, blue), ((0, 0, 0), (254, 0, 0))

    await (await nodes[0].connect(match, red)).gesture(points)

    seen = await other.next()
    assert (seen.speaker.seat, seen.points) == (0, points)


async def test_spectators_who_flood_are_limited_and_silence_no_player(tmp_path, monkeypatch):
    monkeypatch.setattr(chat, "MOST_NOTES", 1)
    async with serving(tmp_path, talk_per_minute=2) as server:
        match, (red, _) = await server.seated()
        lines = [Say(id=f"spam{n}", channel="spectators", text="Spam") for n in range(3)]

        replies = [await (await server.enter(match)).ask(line) for line in lines]

        assert [getattr(each, "code", None) for each in replies] == [None, "illegal", "try_again"]
        player = await server.connect(match, red)
        await player.say("Still here.")
        assert "not in a team" in await refusal(player.say("Anyone?", "team"))
