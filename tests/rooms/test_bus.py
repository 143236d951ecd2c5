"""What both buses promise, and how the Redis bus bears an outage."""

import asyncio
import signal

import pytest
from redis.asyncio import Redis

from enfilade.rooms import redis_bus
from enfilade.rooms.bus import Notice
from enfilade.rooms.redis_bus import CHANNEL, open_bus
from tests.harness.served import eventually


@pytest.fixture(params=["local", "redis"])
async def ends(request):
    """A publisher's bus and a subscriber's."""
    url = request.getfixturevalue("redis").url if request.param == "redis" else None
    async with open_bus(url) as near, open_bus(url) as far:
        await eventually(lambda: far.connected)
        yield near, far if url else near


async def test_every_subscriber_hears_the_latest_notice_of_each_match(ends):
    near, far = ends
    first, second = {}, {}
    for heard in first, second:
        far.subscribe(lambda notice, heard=heard: heard.update([notice[:2]]))

    for notice in Notice("a", 1), Notice("b", 7), Notice("a", 2):
        near.publish(notice)

    await eventually(lambda: first == second == {"a": 2, "b": 7})


async def hears_itself(bus, length):
    heard = []
    bus.subscribe(heard.append)
    await eventually(lambda: bus.connected)
    await eventually(lambda: bus.publish(Notice("a", length)) or Notice("a", length) in heard)


async def test_the_redis_bus_starts_without_redis_and_outlives_its_restarts(redis):
    redis.stop()
    async with open_bus(redis.url) as bus:
        for length in 1, 2:
            await eventually(lambda: not bus.connected)
            bus.publish(Notice("a", 0))
            await asyncio.to_thread(redis.start)
            await hears_itself(bus, length)
            redis.stop()


async def test_a_redis_that_hangs_is_known_to_be_down(redis, monkeypatch):
    monkeypatch.setattr(redis_bus, "PATIENCE_SECONDS", 0.2)
    async with open_bus(redis.url) as bus:
        await hears_itself(bus, 1)
        redis.process.send_signal(signal.SIGSTOP)
        await eventually(lambda: not bus.connected)
        redis.process.send_signal(signal.SIGCONT)
        await hears_itself(bus, 2)


async def test_noise_on_the_channel_is_ignored(redis):
    async with open_bus(redis.url) as bus, Redis.from_url(redis.url) as stranger:
        await hears_itself(bus, 1)
        await stranger.publish(CHANNEL, b"\xff[")
        await hears_itself(bus, 2)
