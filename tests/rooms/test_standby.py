"""Nodes that keep up with matches which are played elsewhere."""

from dataclasses import replace
from functools import partial

import pytest

from enfilade.api.settings import Settings
from enfilade.rooms.pace import Pace
from enfilade.store import lobby
from enfilade.store.interface import Append, Row
from tests.harness.served import bid, duel, eventually, serving


@pytest.fixture
def node(tmp_path, database, redis):
    return partial(serving, tmp_path, database=database, redis=redis.url)


async def test_a_node_starts_with_the_matches_in_play_and_serves_them_up_to_date(node):
    async with node() as first:
        match, (red, blue) = await first.seated()
        await first.lobby.create(duel())
        async with node() as second:
            assert list(second.node.rooms) == [match]

            await (await first.enter(match, red)).ask(bid())
            await eventually(lambda: second.node.rooms[match].length == 4)

            assert (await (await second.enter(match, blue)).ask(bid())).type == "accepted"


async def test_it_takes_up_later_matches_until_it_holds_enough(node, monkeypatch):
    monkeypatch.setattr(Settings, "pace", replace(Pace(), poll=0.01))
    async with node() as first, node(standby=2) as second:
        for _ in range(3):
            await first.seated()

        await eventually(lambda: len(second.node.rooms) == 2)
        async with node(standby=2) as third:
            assert len(third.node.rooms) == len(second.node.rooms) == 2


async def test_a_lone_node_or_a_match_at_rest_needs_no_standby(node):
    async with node() as first:
        match, _ = await first.seated()
        written = (await first.store.rows(match))[-1].written

        assert await lobby.played_since(first.store, written, 5) == [match]
        assert await lobby.played_since(first.store, written + 1, 5) == []
        async with node(redis=None) as lone:
            assert lone.node.rooms == {}


async def test_a_match_that_cannot_be_read_keeps_no_node_from_starting(node):
    async with node(standby=0) as first:
        (sound, _), (spoilt, _) = await first.seated(), await first.seated()
        await first.store.append(Append(spoilt, Row(3, b"nonsense\n", written=2**50)))

        async with node() as second:
            assert list(second.node.rooms) == [sound]
