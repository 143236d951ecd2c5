"""Standing orders must not leak by the time that it takes to judge them."""

import asyncio

import pytest

from enfilade.rooms.pace import Pace
from enfilade_protocol.messages import SetWaiting
from tests.harness.duel import DUEL
from tests.harness.served import bid, eventually
from tests.harness.sitting import Sitting, choose


def hush(duel, act, judged_in):
    before = duel.record
    act()
    return Pace(beat=0.25).hush(before, duel.record, judged_in)


@pytest.mark.parametrize("waiting", ["when_possible", "never"])
@pytest.mark.parametrize(("judged_in", "shown_at"), [(0.001, 0.25), (0.24, 0.25), (0.26, 0.5)])
def test_an_answer_is_shown_on_the_beat_while_another_seat_skips_windows(
    waiting, judged_in, shown_at
):
    duel = Sitting(DUEL)
    duel.set_waiting(1, waiting)

    held = hush(duel, lambda: duel.answer(0, choose("bid")), judged_in)

    assert judged_in + held == pytest.approx(shown_at)


def test_nothing_else_is_held_back():
    duel = Sitting(DUEL)

    assert hush(duel, lambda: duel.answer(0, choose("bid")), 0.01) == 0
    assert hush(duel, lambda: duel.set_waiting(1, "never"), 0.01) == 0
    assert hush(duel, lambda: duel.prefer(0, "parry", "always"), 0.01) == 0
    assert hush(duel, lambda: duel.answer(1, choose("bid")), 0.01) == 0


async def test_what_is_held_back_is_not_yet_in_the_store_for_another_node_to_show(
    nodes, monkeypatch
):
    server, other = nodes
    match, (red, blue) = await server.seated()
    await (await server.enter(match, blue)).ask(SetWaiting(id="w", waiting="never"))
    wire, rows = await server.enter(match, red), await server.store.rows(match)
    holding, beat, sleep = asyncio.Event(), asyncio.Event(), asyncio.sleep

    async def hold(seconds):
        if seconds != 600:
            return await sleep(seconds)
        holding.set()
        return await beat.wait()

    monkeypatch.setattr(Pace, "hush", lambda *_: 600)
    monkeypatch.setattr(asyncio, "sleep", hold)
    await wire.send(bid())
    await eventually(holding.is_set)
    stored = await other.store.rows(match)
    beat.set()

    assert stored == rows
    assert (await wire.next()).type == "frame"
