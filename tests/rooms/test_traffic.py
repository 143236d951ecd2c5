import asyncio

import pytest

from enfilade.rooms import traffic as module
from enfilade.rooms.traffic import Traffic


async def pass_time():
    for _ in range(50):
        await asyncio.sleep(0)


async def test_appends_go_first_then_all_the_commands_then_the_enquiries(monkeypatch):
    monkeypatch.setattr(module, "SLOW_SECONDS", 60)
    monkeypatch.setattr(module, "MOST_YIELDED_SECONDS", 60)
    traffic, disk, ran = Traffic(), asyncio.Event(), []

    async def command(name):
        await traffic.admit_command()
        ran.append(name)
        with traffic:
            await disk.wait()

    async def enquire(name):
        await traffic.admit_enquiry()
        ran.append(name)

    with traffic:
        waiting = asyncio.gather(enquire("odds"), command("move"), enquire("path"), command("fire"))
        await pass_time()
        assert ran == []
    await pass_time()
    assert ran == ["move", "fire"]
    disk.set()
    await waiting
    assert ran == ["move", "fire", "odds", "path"]


async def test_a_command_that_comes_during_an_enquiry_waits_for_no_other():
    traffic, message, ran = Traffic(), asyncio.Event(), []

    async def enquire(name):
        await traffic.admit_enquiry()
        ran.append(name)
        asyncio.get_running_loop().call_soon(message.set)

    async def command():
        await message.wait()
        await traffic.admit_command()
        ran.append("move")

    await asyncio.gather(enquire("odds"), enquire("path"), command())

    assert ran == ["odds", "move", "path"]


@pytest.mark.parametrize(("patience", "overdue"), [(0, True), (60, False)])
async def test_only_an_overdue_enquiry_goes_with_the_commands(monkeypatch, patience, overdue):
    monkeypatch.setattr(module, "MOST_YIELDED_SECONDS", patience)
    traffic = Traffic()
    enquiry, command = traffic.admit_enquiry(), traffic.admit_command()

    await asyncio.sleep(0)

    assert (command.done(), enquiry.done()) == (True, overdue)


async def test_a_store_that_hangs_holds_up_no_enquiry_and_those_who_left_hold_up_nobody():
    traffic = Traffic()
    with traffic:
        await traffic.admit_enquiry()
        traffic.admit_command().cancel()
        behind = traffic.admit_command()
        assert not behind.done()
    await behind
