"""Clocks, proposals and leaving, through sockets."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from enfilade.engine.asking import Ask, Question, plain_option
from enfilade.engine.conduct.events import Reprieved, TimedOut
from enfilade.engine.match_events import Answered, Drawn
from enfilade.store.interface import Unavailable
from enfilade_protocol.conduct import Clock, ClockView, MotionView, Resign
from enfilade_protocol.lobby import Guest, NewInvite
from enfilade_protocol.messages import SetWaiting
from enfilade_protocol.prompts import Pick
from enfilade_protocol.views import SeatView
from tests.games.star_breach.skirmish import A, Skirmish, model, point
from tests.harness.duel import Struck, with_bout
from tests.harness.served import bid, eventually, play_defaults, refusal, serving, verified
from tests.harness.sitting import choose


def volley(match):
    """A bout in which every other seat reacts at once."""
    options = [plain_option("Duck", "defend", 1), plain_option("Stand", "pass", 0)]
    asks = [Ask(seat, "Duck?", [Question("Duck?", options)], True) for seat in match.seats[1:]]
    ducked = yield from match.ask_all(asks)
    match.emit(Struck(0, sum(choice for (choice,) in ducked.values())))


async def events(server, match, kind):
    return [event for event, _ in (await server.history(match)).moments if isinstance(event, kind)]


async def connect_all(nodes, match, credentials):
    return [await nodes[seat % 2].connect(match, each) for seat, each in enumerate(credentials)]


async def agree(player):
    await player.until(lambda view: view.every(MotionView))
    await player.vote(player.view.every(MotionView)[0].number, agree=True)


async def test_a_client_can_tell_how_long_is_left_whatever_its_own_clock_says(server, wall):
    match, (red, _) = await server.seated(clock=Clock(bank=60))
    wall.seconds += 20

    wire = await server.enter(match, red)

    assert wire.view.every(ClockView)[0].deadline - wire.greeting[0].now == 40_000


async def test_with_no_clock_a_match_of_two_finishes_although_one_has_gone(nodes, wall):
    here, there = nodes
    match, (red, _) = await here.seated()
    stayer = await here.connect(match, red)
    await stayer.propose("mind", 1)

    wall.seconds += 600
    await there.ring(match)
    await play_defaults(stayer)

    assert await events(here, match, TimedOut) == [TimedOut(1, 1)]


async def test_a_time_out_survives_a_restart(tmp_path, wall, brisk):
    async with serving(tmp_path) as server:
        match, (red, _) = await server.seated(clock=Clock(move=86_400))
        await (await server.enter(match, red)).ask(bid())
        assert [round(alarm.seconds, -2) for alarm in await server.store.alarms(match)] == [86_400]

    wall.seconds += 3_600
    async with serving(tmp_path) as server:
        await eventually(lambda: server.node._turns._serving_since)
        wall.seconds += 82_800
        await server.ring(match)
        rooms = server.node.rooms
        await eventually(lambda: match in rooms and rooms[match].record.chairs[1].timed_out)

        assert await events(server, match, TimedOut) == [TimedOut(1, 1)]


@pytest.mark.parametrize("outage", ["node", "database"])
async def test_nobody_times_out_by_an_outage_and_the_next_time_out_stands(
    tmp_path, wall, brisk, monkeypatch, outage
):
    async def away(*_):
        failures.append(1)
        raise Unavailable("The database is away.")

    failures = []
    async with AsyncExitStack() as running:
        server = await running.enter_async_context(serving(tmp_path))
        match, (red, _) = await server.seated(clock=Clock(move=600))
        await (await server.enter(match, red)).ask(bid())
        if outage == "node":
            await running.aclose()
            wall.seconds += 590
            server = await running.enter_async_context(serving(tmp_path))
        else:
            with monkeypatch.context() as patch:
                patch.setattr(server.store, "claim", away)
                await eventually(lambda: failures)
                server.node._turns._last_heard -= 590
                wall.seconds += 590
        await eventually(lambda: server.node._turns._serving_since == 1000 * wall.seconds)

        for seconds in 10, 600:
            watcher = await server.enter(match)
            wall.seconds += seconds
            await server.ring(match)
            await watcher.next()

        assert await events(server, match, Reprieved | TimedOut) == [Reprieved(1), TimedOut(1, 1)]


async def test_an_early_alarm_takes_no_time_from_a_player(server, wall):
    match, _ = await server.seated(clock=Clock(move=600))
    wall.seconds += 100
    await server.ring(match)

    while min(alarm.seconds for alarm in await server.store.alarms(match)) < 400:  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    assert await events(server, match, TimedOut) == []
    assert max(alarm.seconds for alarm in await server.store.alarms(match)) <= 500


async def test_other_commands_do_not_put_a_deadline_off(server, wall):
    match, (red, blue) = await server.seated(clock=Clock(move=600))
    wall.seconds += 500

    await (await server.enter(match, red)).ask(SetWaiting(id="w", waiting="never"))
    await (await server.enter(match, blue)).ask(bid())

    (alarm,) = await server.store.alarms(match)
    assert (alarm.seat, alarm.seconds <= 100) == (0, True)


async def test_a_pause_by_consent_stops_the_alarms_until_anyone_ends_it(nodes):
    match, credentials = await nodes[0].seated(clock=Clock(bank=600))
    red, blue = await connect_all(nodes, match, credentials)

    await red.propose("pause")
    await agree(blue)
    assert await nodes[0].store.alarms(match) == []

    await red.unpause()
    assert len(await nodes[0].store.alarms(match)) == 2


async def test_a_takeback_needs_consent_after_a_roll_and_gets_fresh_dice(nodes):
    match, credentials = await nodes[0].seated()
    red, blue = await connect_all(nodes, match, credentials)
    await red.request(bid(9))
    await blue.request(bid())

    await red.propose("takeback")
    assert red.view.prompt is None
    await agree(blue)
    await asyncio.gather(play_defaults(red), play_defaults(blue))

    drawn = [each.dice for each in await events(nodes[0], match, Drawn)]
    assert [dice.index for dice in drawn if dice.stream == "public"] == [0, 2, 4, 6]


async def test_whoever_has_resigned_plays_no_more_but_is_still_told_that_it_was_accepted(tmp_path):
    async with serving(tmp_path, bot_pause=600) as server:
        match, (red, *_) = await server.seated(3)
        wire = await server.enter(match, red)

        replies = [await wire.ask(Resign(id="once")) for _ in range(2)]

        assert [reply.type for reply in replies] == ["accepted"] * 2
        assert (await wire.ask(bid())).reason == "You have resigned."


async def test_a_spectator_has_no_vote(server):
    match, _ = await server.seated()

    assert "only watch" in await refusal((await server.connect(match)).propose("draw"))


@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("reply", ["duck", "stand", "time-out"])
async def test_any_reply_closes_a_window_with_one_reactor_or_five(
    tmp_path, wall, brisk, players, reply
):
    async with serving(tmp_path, game=with_bout(volley)) as server:
        match, credentials = await server.seated(players, clock=Clock(reaction=30))
        watcher = await server.connect(match, credentials[1])
        if reply == "time-out":
            wall.seconds += 30
            await server.ring(match)
        for credential in credentials[1:] if reply != "time-out" else ():
            await (await server.connect(match, credential)).answer([Pick(option=reply)])

        await watcher.until(lambda view: view.prompt and view.prompt.id == 2)
        assert len(await events(server, match, Answered)) == players - 1


@pytest.mark.parametrize("remedy", ["clock", "vote"])
async def test_six_seats_finish_although_two_players_walk_away_in_a_reaction(
    tmp_path, database, wall, brisk, remedy
):
    async with (
        serving(tmp_path, game=with_bout(volley), database=database) as here,
        serving(tmp_path, game=with_bout(volley), database=database) as there,
    ):
        clock = Clock(reaction=30) if remedy == "clock" else None
        match, credentials = await here.seated(6, clock=clock)
        for node, credential in zip((here, there), credentials[4:], strict=True):
            leaver = await node.enter(match, credential)
            assert leaver.view.prompt.reaction
            await leaver.socket.close()
        stayers = await connect_all((here, there), match, credentials[:4])
        playing = asyncio.gather(*map(play_defaults, stayers))
        host = stayers[0]

        for turn in range(2):
            if remedy == "clock":
                await host.until(lambda view: view.match.deciding == (4, 5))
                n = host.view.n
                wall.seconds += 30
                await there.ring(match)
                await host.until(lambda view, n=n: view.n >= n + 2)
            else:
                await host.propose("mind", 4 + turn)
                for voter in stayers[1:3]:
                    await voter.vote(turn + 1, agree=True)
        await playing

        assert [seat.away for seat in host.view.every(SeatView)] == [False] * 4 + [True] * 2
        assert await verified(there.lobby, match)


async def test_six_warbands_finish_although_two_players_walk_away_under_fire(nodes):
    places = (10, 20), (11.5, 20), (8.5, 20), (10, 21.5), (10, 18.5)
    targets = [[model(at, order=None)] for at in places]
    battle = Skirmish([model((10, 10), "Rocket Launcher")], *targets, scenario="free-for-all")
    battle.play(choose("Fire: Rocket Launcher", A, aim=point(10, 20)))
    match, credentials = await nodes[0].plant(battle)
    for node, credential in zip(nodes, credentials[4:], strict=True):
        leaver = await node.enter(match, credential)
        assert leaver.view.prompt.reaction
        leaver.socket.transport.abort()
    host, *others = stayers = await connect_all(nodes, match, credentials[:4])
    playing = asyncio.gather(*map(play_defaults, stayers))

    await host.until(lambda view: view.match.deciding == (4, 5))
    for motion, absentee in enumerate((4, 5), 1):
        await host.propose("mind", absentee)
        for voter in others[:2]:
            await voter.vote(motion, agree=True)
    await playing

    assert len(host.view.match.result.scores) == 6


async def test_any_of_six_seats_can_be_minded_and_replaced_at_every_prompt(tmp_path):
    async with serving(tmp_path, bot_pause=600) as server:
        match, credentials = await server.seated(6)
        room = await server.node.room(match)
        while waiting := [seat for seat, chair in enumerate(room.record.chairs) if chair.prompt]:
            seat = waiting[0]
            leaver = await server.connect(match, credentials[seat])
            await leaver.step_away()
            invitation = await server.lobby.invite(match, NewInvite(seat=seat))
            admission = await server.lobby.join(match, invitation.invite, Guest(name="Teal"))
            credentials[seat] = admission.credential
            substitute = await server.connect(match, admission.credential)

            assert substitute.view.prompt == leaver.view.prompt
            await substitute.answer([Pick(option=substitute.view.prompt.questions[0].default)])

        assert room.record.result
