"""Watching late, and watching a file."""

from dataclasses import replace
from functools import partial

import pytest

from enfilade.api import replays
from enfilade_protocol.lobby import BotSeat, Fork
from enfilade_protocol.messages import Resume
from enfilade_protocol.views import ForceView
from tests.harness.duel import DUEL, bout
from tests.harness.served import bid, play_defaults, refusal, serving
from tests.harness.sitting import Sitting


async def test_spectators_get_the_same_frames_late_however_they_come_in(nodes, wall):
    here, there = nodes
    match, (red, blue) = await here.seated(delay=60)
    wall.seconds += 60
    early, player = await there.enter(match), await here.connect(match, red)
    await player.request(bid(9))
    await player.say("I bid nine.")
    wall.seconds += 30
    await (await here.enter(match, blue)).ask(bid())
    wall.seconds += 29

    late = await here.enter(match, resume=Resume(n=early.view.n, projection=1))
    assert [each.type for each in late.greeting] == ["welcome", "snapshot"]
    assert (late.greeting[0].delay, late.view, await early.drain()) == (60, early.view, [])
    assert late.view.match.deciding == (0, 1)

    wall.seconds += 1
    first = await early.next()
    assert (await late.next(), await early.drain()) == (first, [])
    wall.seconds += 30
    second = await early.next()
    await player.resign()
    assert (await here.lobby.replay(match, "spectator"))[-3:-1] == [first, second]


async def test_commentators_see_everything_late_and_only_if_all_agree(nodes, wall):
    here, there = nodes
    match, credentials = await here.seated()
    red, blue = [await here.connect(match, each) for each in credentials]
    await red.propose("commentary")
    assert "not allowed" in await refusal(there.connect(match, commentator=True))

    await blue.vote(1, agree=True)
    wall.seconds += 299
    commentator = await there.connect(match, commentator=True)
    assert commentator.view.every(ForceView) == []

    wall.seconds += 1
    await commentator.until(lambda view: view.every(ForceView))
    own = [player.view.every(ForceView)[player.seat] for player in (red, blue)]
    assert commentator.view.every(ForceView) == own
    assert commentator.view.prompt is None


@pytest.fixture(scope="module")
def finished():
    sitting = Sitting(DUEL, paranoid=False)
    sitting.play_out()
    return sitting


async def upload(server, content):
    return await server.http.post(
        "/api/logs", content=content, headers={"content-type": "application/jsonl"}
    )


async def test_an_uploaded_log_replays_anywhere_and_is_in_no_lobby(nodes, finished):
    here, there = nodes
    saved = b"\xef\xbb\xbf" + finished.log.replace(b"\n", b"\r\n\r\n")

    match = (await upload(here, saved)).json()["match"]

    assert (await upload(there, finished.log)).json()["match"] == match
    assert await there.lobby.replay(match, "seat:1") == finished.frames[1]
    assert await there.lobby.public_matches("over") == ()


async def test_an_uploaded_log_is_forked_and_played_on_with_new_dice(nodes, finished):
    here, there = nodes
    match = (await upload(here, finished.log)).json()["match"]

    forked = await there.lobby.fork(match, Fork(frame=7, name="Teal", bots=[BotSeat(seat=1)]))

    player = await here.connect(forked.match, forked.credential)
    await play_defaults(player)
    assert (await here.history(forked.match)).state.checkpoints[0].round == 2
    assert player.view.match.seed != finished.seed


async def test_a_log_that_verifies_is_not_forked_where_our_rules_do_not_lead(server):
    def next_step(table):
        return partial(bout, bonus=100) if table.round == 2 else DUEL.next_step(table)

    invented = Sitting(replace(DUEL, next_step=next_step), paranoid=False)
    invented.play_out()
    match = (await upload(server, invented.log)).json()["match"]

    assert await server.lobby.fork(match, Fork(frame=7, name="Teal"))
    assert "do not lead" in await refusal(server.lobby.fork(match, Fork(frame=10, name="Teal")))


async def test_a_bad_upload_is_told_why_and_stores_nothing(tmp_path, finished, monkeypatch):
    monkeypatch.setattr(replays, "MOST_UPLOAD_BYTES", 3 * len(finished.log))
    causes = {
        b"": "not an Enfilade log",
        finished.log.replace(b"Blue", b"Teal"): "has been altered",
        finished.log.decode().encode("utf-16"): "not UTF-8",
        finished.log * 4: "may hold",
        finished.log: "4 uploaded logs an hour",
    }
    async with serving(tmp_path, uploads_per_hour=4) as server:
        for content, cause in causes.items():
            assert cause in (await upload(server, content)).json()["reason"]

        assert await server.store.matches() == []
